// The game that both peers play: six seats check and call to a showdown, as Parlour's do in the
// benchmark. It changes the fields that real hold'em would, but ranks no hands.

export const SEATS = 6;
export const BUY_IN = 400;
const BIG_BLIND = 2;
const FULL_BOARD = 5;

export interface Player {
  stack: number;
  bet: number;
  last: string;
  holeCards: number[];
  shown: number[];
}

export interface Table {
  seq: number;
  toAct: number;
  button: number;
  pot: number;
  currentBet: number;
  deadline: number;
  board: number[];
  players: ArrayLike<Player> & Iterable<Player>;
}

/** What no player may see. */
export interface Dealer {
  deck: number[];
  movesLeft: number;
}

export function start(table: Table, dealer: Dealer): void {
  table.seq += 1;
  dealHand(table, dealer);
}

/** Checks or calls for the seat to act, and returns the largest thing that began as a result. */
export function call(table: Table, dealer: Dealer): "turn" | "street" | "hand" {
  table.seq += 1;
  const player = playerAt(table, table.toAct);
  player.last = player.bet < table.currentBet ? "call" : "check";
  betUpTo(table, player, table.currentBet);
  dealer.movesLeft -= 1;
  if (dealer.movesLeft > 0) {
    giveTurn(table, table.toAct + 1);
    return "turn";
  }
  if (table.board.length < FULL_BOARD) {
    table.board.push(...dealer.deck.splice(0, table.board.length === 0 ? 3 : 1));
    openBetting(table, dealer, table.button + 1);
    return "street";
  }
  showDown(table);
  dealHand(table, dealer);
  return "hand";
}

export function playerAt(table: Table, seat: number): Player {
  const player = table.players[seat % SEATS];
  if (!player) throw new Error(`seat ${seat} is empty`);
  return player;
}

function dealHand(table: Table, dealer: Dealer): void {
  const cards = Array.from({ length: 52 }, (_, card) => card);
  const draw = () => cards.splice(Math.floor(Math.random() * cards.length), 1);
  dealer.deck = Array.from({ length: 2 * SEATS + FULL_BOARD }, draw).flat();
  table.button = (table.button + 1) % SEATS;
  table.board.splice(0, table.board.length);
  for (const player of table.players) replace(player.holeCards, dealer.deck.splice(0, 2));
  openBetting(table, dealer, table.button + 3);
  table.currentBet = BIG_BLIND;
  betUpTo(table, playerAt(table, table.button + 1), BIG_BLIND / 2);
  betUpTo(table, playerAt(table, table.button + 2), BIG_BLIND);
}

function showDown(table: Table): void {
  for (const player of table.players) replace(player.shown, [...player.holeCards]);
  playerAt(table, table.button).stack += table.pot;
  table.pot = 0;
}

function openBetting(table: Table, dealer: Dealer, firstSeat: number): void {
  for (const player of table.players) {
    player.bet = 0;
    player.last = "";
  }
  table.currentBet = 0;
  dealer.movesLeft = SEATS;
  giveTurn(table, firstSeat);
}

function giveTurn(table: Table, seat: number): void {
  table.toAct = seat % SEATS;
  table.deadline = Date.now() + 30_000;
}

function betUpTo(table: Table, player: Player, total: number): void {
  player.stack -= total - player.bet;
  table.pot += total - player.bet;
  player.bet = total;
}

function replace(cards: number[], others: number[]): void {
  others.forEach((card, index) => (cards[index] = card));
}
