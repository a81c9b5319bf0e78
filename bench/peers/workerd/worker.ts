// A Durable Object for each table, with hibernatable WebSockets. A move writes one SQLite row and
// sends each seat what changed. The runtime holds those messages back until the row is stored.

import { DurableObject } from "cloudflare:workers";

import { BUY_IN, call, type Dealer, playerAt, SEATS, start, type Table } from "../holdem.ts";

interface Env {
  TABLES: DurableObjectNamespace<TableObject>;
}

interface Game {
  table: Table;
  dealer: Dealer;
}

function newGame(): Game {
  const player = () => ({ stack: BUY_IN, bet: 0, last: "", holeCards: [], shown: [] });
  const players = Array.from({ length: SEATS }, player);
  return {
    table: { seq: 0, toAct: SEATS, button: 0, pot: 0, currentBet: 0, deadline: 0, board: [], players },
    dealer: { deck: [], movesLeft: 0 },
  };
}

export class TableObject extends DurableObject<Env> {
  private readonly game: Game;

  // This also runs after each hibernation, so a row holds the game as its move left it.
  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    const { sql } = ctx.storage;
    sql.exec("CREATE TABLE IF NOT EXISTS moves (seq INTEGER PRIMARY KEY, game TEXT)");
    const [row] = sql.exec<{ game: string }>("SELECT game FROM moves ORDER BY seq DESC LIMIT 1");
    this.game = row ? JSON.parse(row.game) : newGame();
  }

  override fetch(): Response {
    const seat = this.ctx.getWebSockets().length;
    if (seat === SEATS) return new Response("The table is full.", { status: 409 });
    const { 0: client, 1: server } = new WebSocketPair();
    this.ctx.acceptWebSocket(server);
    server.serializeAttachment(seat);
    if (seat === SEATS - 1) {
      start(this.game.table, this.game.dealer);
      this.store();
      this.sendHand();
    }
    return new Response(null, { status: 101, webSocket: client });
  }

  override webSocketMessage(socket: WebSocket, message: string): void {
    const { table, dealer } = this.game;
    const seat = table.toAct;
    if (socket.deserializeAttachment() !== seat || JSON.parse(message).type !== "call") return;
    const began = call(table, dealer);
    this.store();
    if (began === "hand") this.sendHand();
    else this.sendMove(seat, began === "street" ? table.board : undefined);
  }

  private store(): void {
    const row = [this.game.table.seq, JSON.stringify(this.game)];
    this.ctx.storage.sql.exec("INSERT INTO moves VALUES (?, ?)", ...row);
  }

  private sendMove(seat: number, board?: number[]): void {
    const { seq, toAct, pot, deadline } = this.game.table;
    const { stack, bet } = playerAt(this.game.table, seat);
    const update = JSON.stringify({ seq, toAct, pot, deadline, seat, stack, bet, board });
    for (const socket of this.ctx.getWebSockets()) socket.send(update);
  }

  private sendHand(): void {
    const { table } = this.game;
    const players = Array.from(table.players, ({ stack, bet, shown }) => ({ stack, bet, shown }));
    for (const socket of this.ctx.getWebSockets()) {
      const { holeCards } = playerAt(table, socket.deserializeAttachment());
      socket.send(JSON.stringify({ ...table, players, holeCards }));
    }
  }
}

export default {
  fetch: (request, env) => env.TABLES.getByName(new URL(request.url).pathname).fetch(request),
} satisfies ExportedHandler<Env>;
