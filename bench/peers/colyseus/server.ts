// A Colyseus room as its manual teaches: a schema for the state, a StateView for each seat's hole
// cards, and a patch after each move. It stores nothing.

import { type Client, Room, Server } from "@colyseus/core";
import { schema, StateView, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { BUY_IN, call, type Dealer, SEATS, start } from "../holdem.ts";

const Player = schema(
  {
    id: t.string(),
    stack: t.uint32().default(BUY_IN),
    bet: t.uint32().default(0),
    folded: t.boolean().default(false),
    allIn: t.boolean().default(false),
    last: t.string().default(""),
    holeCards: t.array("uint8").view(),
    shown: t.array("uint8"),
  },
  "Player",
);

const State = schema(
  {
    // The driver reads these two from the start of each patch, so they must stay first.
    seq: t.uint32().default(0),
    toAct: t.uint8().default(SEATS),
    button: t.uint8().default(0),
    pot: t.uint32().default(0),
    currentBet: t.uint32().default(0),
    deadline: t.float64().default(0),
    board: t.array("uint8"),
    players: t.array(Player),
  },
  "State",
);

class Table extends Room {
  override maxClients = SEATS;
  override state = new State();
  // Each move sends its own patch, so the timer has nothing to send. A slow one costs the least,
  // because a room without one ticks its clock sixty times a second instead.
  override patchRate = 1000;
  private readonly dealer: Dealer = { deck: [], movesLeft: 0 };

  override onCreate(): void {
    this.onMessage("call", (client: Client) => {
      if (this.state.players[this.state.toAct]?.id !== client.sessionId) return;
      call(this.state, this.dealer);
      this.broadcastPatch();
    });
  }

  override onJoin(client: Client): void {
    const player = new Player({ id: client.sessionId });
    this.state.players.push(player);
    client.view = new StateView();
    client.view.add(player);
    this.broadcastPatch();
    if (this.state.players.length === SEATS) {
      start(this.state, this.dealer);
      this.broadcastPatch();
    }
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("table", Table);
await server.listen(Number(process.argv[2]), "127.0.0.1");
