// Bingo night: a caller's desk, a TV, phones and paper.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import type { Page } from "@playwright/test";

import { button } from "../support/bingo";
import { DESKTOP, SMALL_PHONE, TV, expect, expectAccessible, test, visit } from "../support/fixtures";
import { BINARY } from "../support/hall";
import { seatGuests } from "../support/quiz";

test.use({ config: "[limits]\nactions_per_10s = 1000\nsignups_per_minute = 1000\n" });

const PHONE = { viewport: { width: 390, height: 720 } };

interface Card {
  serial: string;
  rows: (number | null)[][];
}

interface View {
  called: number[];
  cards: Card[];
}

const roomOf = (page: Page): string => `/api/rooms/${new URL(page.url()).pathname.split("/")[2]}`;
const read = async <T>(page: Page, path: string): Promise<T> => (await (await page.request.get(path)).json()) as T;
const viewOf = (page: Page): Promise<View> => read(page, roomOf(page));
const fullRows = (card: Card, called: number[]): number =>
  card.rows.filter((row) => row.every((number) => number === null || called.includes(number))).length;

async function act(page: Page, data: object): Promise<void> {
  await expect(await page.request.post(`${roomOf(page)}/actions`, { data })).toBeOK();
}

/** Calls through the API, which is quicker than the desk, until enough balls are out. */
async function callUntil(host: Page, isEnough: (called: number[]) => boolean): Promise<number[]> {
  for (;;) {
    const { called } = await viewOf(host);
    if (isEnough(called)) return called;
    await act(host, { type: "call" });
  }
}

async function openRoom(host: Page, choices: string[], price = ""): Promise<string> {
  const form = host.locator("form", { hasText: "Host a game" });
  for (const name of choices) await form.getByRole("radio", { name, exact: true }).check();
  await form.getByLabel("Ticket price").fill(price);
  await form.getByLabel("Your name").fill("Hal");
  await button(host, "Open a room").click();
  return host.locator(".room-code").innerText();
}

async function join(page: Page, code: string, name: string): Promise<void> {
  await visit(page, `/join/${code}`);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Join the game").click();
  await expect(button(page, "Join the game")).toBeHidden();
}

async function enter(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label).fill(text);
  await page.keyboard.press("Enter");
}

async function turnOn(phone: Page, option: string): Promise<void> {
  await button(phone, "Options").click();
  await phone.getByLabel(option).check();
  await button(phone, "Close").click();
}

test("three prizes, with a TV, two phones and a paper card", async ({ newVisitor, expectedErrors }, info) => {
  test.slow();
  expectedErrors.push(/status of 40[04] .*room\/act/);
  const [host, tv] = [await newVisitor(DESKTOP), await newVisitor(TV)];
  const [ada, ben] = [await newVisitor(PHONE), await newVisitor(SMALL_PHONE)];
  await tv.addInitScript(() => {
    speechSynthesis.speak = (line) => void (document.documentElement.dataset.spoken = line.text);
  });
  await visit(host, "/");
  await host.getByRole("link", { name: /Bingo night/ }).click();
  const code = await openRoom(host, ["90", "3"]);
  await host.getByRole("group", { name: "Prize 3" }).getByLabel("What it is").fill("A bottle of <b>wine</b>");
  await enter(host, "Deck", "Village Hall");
  await enter(host, "Cards in play", "1-6");
  await expect(host.getByText("6 paper cards are in play")).toBeVisible();
  await host.getByLabel("Traditional calls").check();
  await visit(tv, `/tv/${code}`);
  await tv.locator("body").click();
  await join(ada, code, "Ada");
  await expect(tv.getByText("A bottle of <b>wine</b>")).toBeVisible();
  await expect(button(ada, "Start")).toBeHidden();
  await expectAccessible(host, "night-lobby-host");
  await expectAccessible(tv, "night-lobby-tv");

  await button(host, "Start").click();
  await button(host, "Next ball").click();
  await expect(host.locator(".night-board .called")).toHaveCount(1);
  await host.getByRole("heading", { name: "Called numbers" }).click();
  await host.keyboard.press("Space");
  await expect(tv.locator(".night-board .called")).toHaveCount(2);
  const second = (await viewOf(host)).called[1]!;
  await expect(tv.locator(".night-ball")).toHaveText(String(second));
  await expect(tv.locator("html")).toHaveAttribute("data-spoken", new RegExp(`^[A-Z].+: ${second}$`));

  // A latecomer, whose false claim costs him only this call.
  await join(ben, code, "Ben");
  await button(ben, "Bingo!").click();
  await expect(ben.getByText("no harm done")).toBeVisible();
  await expect(button(ben, "Not yet")).toBeDisabled();

  const deck = (await read<View>(host, "/api/decks/village hall/cards?balls=90&count=7")).cards;
  const paper = deck[0]!;
  const verdict = host.locator(".night-check").getByRole("status");
  for (const [typed, answer] of [
    [paper.serial.replace("1", "2"), "mistyped"],
    [deck[6]!.serial, "not in play"],
    [paper.serial.toLowerCase(), "Not yet. It still needs"],
  ] as const) {
    await enter(host, "Check a paper card", typed);
    await expect(verdict).toContainText(answer);
  }
  await expectAccessible(host, "night-desk-not-yet");

  // Both phones wait until each has a line, and share it. Ada marks hers by hand.
  const [adas, bens] = [(await viewOf(ada)).cards, (await viewOf(ben)).cards];
  const has = (cards: Card[], rows: number) => (called: number[]) => cards.some((it) => fullRows(it, called) >= rows);
  const called = await callUntil(host, (balls) => has(adas, 1)(balls) && has(bens, 1)(balls));
  const line = adas.flatMap((card) => card.rows).find((row) => row.every((it) => !it || called.includes(it)))!;
  for (const number of line) if (number) await button(ada, String(number)).click();
  await ada.reload();
  await expect(ada.locator(".night-hand .winning")).toHaveCount(5);
  await turnOn(ben, "Mark my cards for me");
  await expectAccessible(tv, "night-tv-90");
  await expectAccessible(ada, "night-phone-90");
  await expectAccessible(ben, "night-phone-90");
  for (const phone of [ada, ben]) {
    await expect(button(phone, "Bingo!")).toBeInViewport({ ratio: 1 });
    await button(phone, "Bingo!").click();
    await expect(button(phone, "You won!")).toBeVisible();
  }
  await expect(tv.locator(".night-winners")).toContainText("Ben");
  await expect(tv.locator(".night-news")).toHaveText(/Ada and Ben won|\d cards won/);
  await expectAccessible(tv, "night-tv-90-shared");
  await button(host, "Next prize").click();
  await expect(tv.locator(".night-prize")).toHaveText("Two lines");

  // The host scans the paper card's code, which opens the desk with its serial filled in.
  await callUntil(host, has([paper], 2));
  await visit(host, `/classic_bingo/card/${paper.serial}`);
  await button(host, "Check").click();
  await expect(verdict).toContainText("A winner: Two lines");
  await expect(tv.locator(".night-winners .serial")).toHaveText(paper.serial);
  await expectAccessible(host, "night-desk-won");
  await expectAccessible(tv, "night-tv-90-paper");
  await button(host, "Next prize").click();
  await expect(ben.locator(".night-stage")).toContainText("Full house");

  await callUntil(host, has(bens, 3));
  await turnOn(ben, "Large print");
  await expectAccessible(ben, "night-phone-90-large");
  await button(ben, "Bingo!").click();
  await button(host, "Finish").click();
  for (const page of [host, ada, ben]) await expect(page.getByText("Your browser checked this draw")).toBeVisible();
  await expect(ada.getByText("This browser’s random bytes were part of the draw")).toBeVisible();
  await expect(tv.locator(".night-verdict")).toHaveText([/won/, new RegExp(`Card ${paper.serial} won`), /Ben won/]);
  await expect(ben.getByText("You won: A line, Full house")).toBeVisible();
  await expectAccessible(tv, "night-tv-finish");
  await expectAccessible(ben, "night-finish");
  writeFileSync(info.outputPath("record.json"), JSON.stringify(await read(host, `${roomOf(host)}/record`)));
  expect(execFileSync(BINARY, ["verify", info.outputPath("record.json")]).toString()).toContain("1 on paper");

  await button(host, "Next game").click();
  await expect(host.getByText("Phones: 2 · Paper cards: 6")).toBeVisible();
  await expect(tv.locator(".room-code")).toHaveText(code);
  for (const phone of [ada, ben]) await expect(phone).toHaveURL(host.url());
  await expectAccessible(ben, "night-lobby-guest");
});

test("a host plays for a drawn pattern from a real cage, and takes a ball back", async ({ hall, newVisitor, expectedErrors }) => {
  expectedErrors.push(/status of 40[49]/, /WebSocket connection/);
  const [host, ada, tv] = [await newVisitor(SMALL_PHONE), await newVisitor(SMALL_PHONE), await newVisitor(TV)];
  await visit(host, "/classic_bingo");
  await expectAccessible(host, "night-entrance");
  const code = await openRoom(host, ["My cage", "Call and play"], "150");
  await host.getByRole("group", { name: "Prize 2" }).getByRole("button", { name: "Remove this prize" }).click();
  await host.getByLabel("Pattern").selectOption("Drawn pattern");
  for (const row of [2, 4, 5]) await button(host, `Row ${row}, column 3`).click();
  await host.getByLabel("Allow automatic marking").uncheck();
  await expectAccessible(host, "night-lobby-host");
  await join(ada, code, "Ada");
  await visit(tv, `/tv/${code}`);
  await button(host, "Start").click();
  await button(ada, "Options").click();
  await expect(ada.getByLabel("Large print")).toBeVisible();
  await expect(ada.getByLabel("Mark my cards for me")).toBeHidden();
  await button(ada, "Close").click();

  const top = (await viewOf(ada)).cards[0]!.rows[0]!.map(String);
  for (const ball of top) {
    if (ball === top[4]) await expect(host.getByText(/^(1 card is|2 cards are) one away/)).toBeVisible();
    await enter(host, "Ball from the cage", ball);
    await expect(host.locator(".night-board .latest")).toHaveText(ball);
  }
  await enter(host, "Ball from the cage", top[0]!);
  await expect(host.getByText(`${top[0]} has been called already`)).toBeVisible();
  await button(ada, top[0]!).click();
  await expectAccessible(ada, "night-phone-75");
  await button(ada, "Board").click();
  await expectAccessible(ada, "night-phone-board");
  await button(ada, "Close").click();
  await button(ada, "Bingo!").click();
  await expect(tv.locator(".night-winners")).toContainText("Ada");
  await expectAccessible(tv, "night-tv-75-won");
  await button(host, "Undo").click();
  await button(host, "Take it back").click();
  await expect(tv.locator(".night-winners")).toBeHidden();
  await expectAccessible(tv, "night-tv-75");
  await expectAccessible(host, "night-desk-cage");
  await enter(host, "Ball from the cage", top[4]!);
  await expect(ada.locator(".night-ball")).toContainText(top[4]!);
  await button(ada, "Bingo!").click();
  await button(host, "Finish").click();
  await expect(ada.getByText("The draw was not the hall’s")).toBeVisible();
  await expect(ada.locator(".night-winners")).toContainText("300");

  // A phone is offered a game with a price, and does not pay unasked.
  const first = ada.url();
  await button(host, "Next game").click();
  await expect(button(ada, "Join the rematch")).toContainText("150 coins");
  await hall.expireRoom(first.split("/").pop()!);
  await visit(tv, first);
  await expect(tv.getByText("Ada won, on call 5")).toBeVisible();
});

test("timed calling goes on by itself, and a pause holds it", async ({ hall, newVisitor, expectedErrors }) => {
  expectedErrors.push(/ERR_INTERNET_DISCONNECTED|WebSocket connection|status of 404/);
  const [host, ada, tv] = [await newVisitor(PHONE), await newVisitor(PHONE), await newVisitor(TV)];
  await visit(host, "/classic_bingo");
  const code = await openRoom(host, ["30, gentle", "By timer"]);
  await host.getByLabel("Pace").selectOption("Every 3 seconds");
  await enter(host, "Cards in play", "1");
  await join(ada, code, "Ada");
  await visit(tv, `/tv/${code}`);
  await button(host, "Start").click();
  await expect(tv.locator(".night-board .called").nth(1)).toBeVisible();
  await expectAccessible(ada, "night-phone-30");
  await ada.setViewportSize({ width: 720, height: 340 });
  await expect(button(ada, "Bingo!")).toBeInViewport({ ratio: 1 });
  await expectAccessible(ada, "night-phone-sideways");
  await button(host, "Pause").click();
  await expect(tv.getByText("The host has paused the game")).toBeVisible();
  await enter(host, "Check a paper card", (await read<View>(host, "/api/decks/parlour/cards?balls=30")).cards[0]!.serial);
  await expect(host.locator(".night-check .night-card")).toBeVisible();
  await expectAccessible(tv, "night-tv-30");
  await expectAccessible(host, "night-desk-timed");
  await button(host, "End the game early").click();
  await button(host, "End it").click();
  await expect(ada.getByRole("heading", { name: "The game is over" })).toBeVisible();

  // A phone that sleeps until the old room has closed still finds the next game.
  const first = ada.url().split("/").pop()!;
  await ada.context().setOffline(true);
  await expect(ada.getByText("No connection to the hall")).toBeVisible();
  await button(host, "Next game").click();
  await expect(host.getByText("Phones: 0")).toBeVisible();
  await hall.expireRoom(first);
  await ada.context().setOffline(false);
  await expect(host.getByText("Phones: 1")).toBeVisible({ timeout: 60_000 });
});

test("a caller plays an evening with paper alone", async ({ newVisitor }) => {
  const host = await newVisitor(PHONE);
  await visit(host, "/classic_bingo");
  await openRoom(host, []);
  await button(host, "Start").click();
  await expect(button(host, "Next ball")).toBeVisible();
  // The desk still takes the paper cards, because no ball has been called.
  await enter(host, "Cards in play", "2");
  await expect(host.getByText("1 paper card is in play")).toBeVisible();
  const card = (await read<View>(host, "/api/decks/parlour/cards?first=2&count=1")).cards[0]!;
  for (const [rows, prize, next] of [[1, "A line", "Next prize"], [5, "Full house", "Finish"]] as const) {
    await callUntil(host, (called) => fullRows(card, called) >= rows);
    await expect(host.locator(".night-prize")).toHaveText(prize);
    await expect(host.locator(".night-board .called")).toHaveCount((await viewOf(host)).called.length);
    // A scanner that acts as a keyboard types the QR code's whole address.
    await enter(host, "Check a paper card", `http://old.example/classic_bingo/card/${card.serial}`);
    await expect(host.getByText(`A winner: ${prize}`)).toBeVisible();
    await button(host, next).click();
    await expect(button(host, next)).toBeHidden();
  }
  await expect(host.getByText("2 in all, 2 on paper")).toBeVisible();
  await button(host, "Next game").click();
  await expect(host.getByLabel("Cards in play")).toHaveValue("2");
});

for (const balls of [75, 90]) {
  test(`a crowd, six prizes and many winners fit a TV with ${balls} balls`, async ({ newVisitor }) => {
    const [host, tv] = [await newVisitor(SMALL_PHONE), await newVisitor(TV)];
    await visit(host, "/");
    await expectAccessible(host, "night-tile");
    await host.request.post("/api/page/hall/name", { form: { name: "Wilhelmina Featherstone" } });
    const prizes = Array(6).fill({ pattern: "two_lines", name: "A hamper from the village shop, with jam" });
    const data = { game: "classic_bingo", settings: { balls, prizes, cards_each: 6, price: 100 } };
    const { room } = (await (await host.request.post("/api/rooms", { data })).json()) as { room: string };
    await visit(host, `/room/${room}`);
    await seatGuests(host, 60);
    await visit(tv, `/room/${room}/tv`);
    const expectAllInSight = async (screen: string) => {
      await expectAccessible(tv, `night-tv-crowd-${balls}-${screen}`);
      expect(await tv.locator(".tv").evaluate((it) => it.scrollHeight), screen).toBe(TV.viewport.height);
    };
    await expectAllInSight("lobby");
    await act(host, { type: "start" });
    await callUntil(host, (called) => called.length === balls);
    await act(host, { type: "claim" });
    await expect(tv.getByText("and 2 more cards")).toBeVisible();
    await expectAllInSight("won");
    await act(host, { type: "stop" });
    await expect(tv.getByText("6 cards won, on call")).toBeVisible();
    await expectAllInSight("finish");
  });
}

test("named prizes that long names share fit the TV's finish", async ({ newVisitor }) => {
  const [host, ada, tv] = [await newVisitor(), await newVisitor(), await newVisitor(TV)];
  await host.request.post("/api/page/hall/name", { form: { name: "Wilhelmina Featherstone" } });
  for (const count of [3, 6]) {
    const prizes = Array(count).fill({ pattern: "two_lines", name: "A hamper from the village shop, with jam" });
    const data = { game: "classic_bingo", settings: { prizes, price: 100 } };
    const { room } = (await (await host.request.post("/api/rooms", { data })).json()) as { room: string };
    await ada.request.post("/api/page/room/join", { form: { room, name: "Maximiliane Wolkenstein" } });
    const send = async (page: Page, type: string) =>
      expect(await page.request.post(`/api/rooms/${room}/actions`, { data: { type } })).toBeOK();
    await send(host, "start");
    for (let call = 0; call < 75; call++) await send(host, "call");
    for (let prize = 0; prize < count; prize++)
      for (const [page, type] of [[host, "claim"], [ada, "claim"], [host, "call"]] as const) await send(page, type);
    await visit(tv, `/room/${room}/tv`);
    await expect(tv.getByText("Maximiliane Wolkenstein won")).toHaveCount(count);
    if (process.env.SCREENSHOTS) await expectAccessible(tv, `night-tv-shared-${count}`);
    expect(await tv.locator(".tv").evaluate((it) => it.scrollHeight)).toBe(TV.viewport.height);
  }
});

test("a browser catches a record that is not the game it saw", async ({ newVisitor }) => {
  const host = await newVisitor();
  await visit(host, "/classic_bingo");
  await openRoom(host, []);
  await button(host, "Start").click();
  await button(host, "Next ball").click();
  await expect(host.locator(".night-board .called")).toHaveCount(1);
  await host.route("**/record", async (route) => {
    const record = (await (await route.fetch()).json()) as { settings: { paper: string } };
    record.settings.paper = "1-99";
    await route.fulfill({ json: record });
  });
  await act(host, { type: "stop" });
  await expect(host.getByText("The record differs from the game")).toBeVisible();
});

test("cards print on A4 and Letter, as the API gives them", async ({ newVisitor }, info) => {
  const page = await newVisitor(DESKTOP);
  await visit(page, "/classic_bingo");
  await page.getByLabel("Deck").fill("Summer Fête");
  const [sheets] = await Promise.all([page.waitForEvent("popup"), button(page, "Show the pages").click()]);
  await expect(sheets.getByText("4 pages")).toBeVisible();
  await sheets.evaluate(() => (window.print = () => void (document.title = "printed")));
  await button(sheets, "Print").click();
  await expect(sheets).toHaveTitle("printed");

  for (const balls of [30, 75, 90]) {
    for (const perPage of [1, 2, 4, 6]) {
      const query = `balls=${balls}&count=${2 * perPage}`;
      await sheets.goto(`/classic_bingo/print?deck=Summer Fête&per_page=${perPage}&${query}`);
      const { cards } = await read<View>(page, `/api/decks/summer fête/cards?${query}`);
      await expect(sheets.locator(".paper-label b")).toHaveText(cards.map((card) => card.serial));
      const numbers = cards.flatMap((card) => card.rows.flat()).filter((it) => it !== null);
      await expect(sheets.locator(".night-grid > :not([class])")).toHaveText(numbers.map(String));
      for (const format of ["A4", "Letter"]) {
        const landscape = balls === 90 && perPage === 1;
        const pdf = await sheets.pdf({ format, landscape, path: info.outputPath(`${balls}-${perPage}-${format}.pdf`) });
        expect(pdf.toString("latin1").match(/\/Type \/Page\b/g), `${query} on ${format}`).toHaveLength(2);
      }
    }
  }
});
