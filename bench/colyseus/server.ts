// The benchmark's peer: a Colyseus room with no rules and no storage. Each move sends every seat its
// own view, padded to the size that Parlour's views had.

import { type Client, Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

const SEATS = 6;

interface Seat {
  id: string;
  stack: number;
  bet: number;
  folded: boolean;
  allIn: boolean;
}

class Table extends Room {
  override maxClients = SEATS;
  private seq = 0;
  private pot = 0;
  private padding = "";
  private readonly seats: Seat[] = [];

  override onCreate(options: { paddingBytes: number }): void {
    this.padding = "x".repeat(options.paddingBytes);
    this.onMessage("move", (client: Client, move: { amount: number }) => {
      const seat = this.seats[this.seq % SEATS];
      if (seat?.id !== client.sessionId) return;
      seat.stack -= move.amount;
      seat.bet += move.amount;
      this.pot += move.amount;
      this.seq += 1;
      this.sendViews();
    });
  }

  override onJoin(client: Client): void {
    this.seats.push({ id: client.sessionId, stack: 400, bet: 0, folded: false, allIn: false });
    if (this.seats.length === SEATS) this.sendViews();
  }

  private sendViews(): void {
    const toAct = this.seats[this.seq % SEATS]?.id;
    for (const client of this.clients) {
      client.send("view", {
        seq: this.seq,
        yourTurn: client.sessionId === toAct,
        holeCards: ["As", "Kd"],
        pot: this.pot,
        players: this.seats,
        padding: this.padding,
      });
    }
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("table", Table);
await server.listen(Number(process.argv[2]), "127.0.0.1");
