// A games night: one code, several games, one scoreboard.

import type { Page } from "@playwright/test";

import { button } from "../support/bingo";
import { SMALL_PHONE, TV, expect, expectAccessible, hydrated, test, visit } from "../support/fixtures";
import { ApiPlayer, type PartyView, choose, expectFits, expectGame, joinParty, roomOf } from "../support/party";
import { expectBird, pick } from "../support/quiz";

test.use({
  config:
    "[limits]\nactions_per_10s = 10000\nsignups_per_minute = 1000\n[party]\nresult_ms = 1500\n" +
    "[quiz]\nquestion_ms = 600000\nreveal_ms = 600000\n[poker]\naction_ms = 600000\nbetween_hands_ms = 200\n",
});

const PHONE = { viewport: { width: 390, height: 720 } };
const GUESTS = ["Femi", "Greta", "Hiro", "Imogen", "Jonas", "Kavya", "Lucía", "Mateo", "Noor", "Olek"];
const standings = (page: Page) => page.getByRole("list", { name: "Standings" }).getByRole("listitem");

async function hostNight(host: Page): Promise<string> {
  await visit(host, "/party");
  await host.getByLabel("Your name").fill("Hal");
  await button(host, "Open a room").click();
  return host.locator(".room-code").innerText();
}

async function callAll(caller: ApiPlayer, game: string, balls: number): Promise<void> {
  for (let ball = 0; ball < balls; ball++) await caller.act(game, { type: "call" });
}

test("bingo, a quiz and a tournament lead to a podium, on one code", async ({ hall, newVisitor, expectedErrors }) => {
  test.slow();
  // A tournament names a table a moment before it opens.
  expectedErrors.push(/status of 404 .*room\/poll/);
  // The API players are so quick that a page's entropy can arrive after the draw, or after its player
  // has left the table. The end of the test checks that no other move was refused.
  expectedErrors.push(/status of 40[39] .*room\/act/);
  const [host, tv] = [await newVisitor(PHONE), await newVisitor(TV)];
  const [ada, ben, cy] = [await newVisitor(PHONE), await newVisitor(SMALL_PHONE), await newVisitor(PHONE)];
  const refusedMoves: string[] = [];
  for (const page of [host, ada, ben, cy]) {
    page.on("response", (answer) => {
      if (answer.url().endsWith("room/act") && !answer.ok()) refusedMoves.push(answer.request().postData() ?? "");
    });
  }
  const code = await hostNight(host);
  const [party, hal] = [roomOf(host), await ApiPlayer.of(host)];
  const current = async () => (await hal.view<PartyView>(party)).current ?? "";
  const guests: ApiPlayer[] = [];

  await test.step("everyone arrives", async () => {
    await visit(tv, "/tv");
    await expectAccessible(tv, "party-tv-code");
    await tv.keyboard.type(`${code.toLowerCase()}\n`);
    await joinParty(ada, code, "Ada");
    await joinParty(ben, code, "Ben");
    for (const name of GUESTS) guests.push(await ApiPlayer.join(hall.url, party, name));
    await expect(tv.getByRole("heading", { name: "13 people are here" })).toBeVisible();
    await expect(host.getByRole("button", { name: /Memory bingo It seats only 10, and 13/ })).toBeDisabled();
    await expectAccessible(host, "party-host");
    await button(ben, "Chat").click();
    await button(ben, "🍀").click();
  });

  await test.step("bingo, with a latecomer", async () => {
    await choose(host, "Bingo night", "30, gentle");
    await expectAccessible(host, "party-settings-night");
    await button(host, "Play this next").click();
    await expectGame("Bingo night", host, tv, ada, ben);
    await button(host, "Start").click();
    await button(host, "Next ball").click();
    await expect(tv.getByRole("img", { name: /QR/ })).toBeInViewport({ ratio: 1 });
    await joinParty(cy, code, "Cy");
    await expect(button(cy, "Bingo!")).toBeVisible();
    await callAll(hal, await current(), 29);
    await expectAccessible(cy, "party-bingo");
    await button(cy, "Bingo!").click();
    await expect(tv.locator(".night-news")).toContainText("Cy");
    await button(host, "Room menu").click();
    await expectAccessible(host, "party-menu");
    await button(host, "End this game").click();
    await button(host, "End the game").click();
    await expect(host.getByRole("heading", { name: "This room" })).toBeHidden();
    await expect(standings(tv).first()).toContainText(/Cy.*100/);
    await expect(ben.getByRole("heading", { name: "You are 2nd, with 50 points" })).toBeVisible();
  });

  await test.step("a quiz, with a reload and a phone that sleeps through the change", async () => {
    await ben.context().setOffline(true);
    expectedErrors.push(/ERR_INTERNET_DISCONNECTED/);
    await choose(host, "Bird quiz");
    await host.getByLabel("Questions").fill("1");
    await expectAccessible(host, "party-settings-quiz");
    await button(host, "Play this next").click();
    await button(host, "Start the quiz").click();
    await ben.context().setOffline(false);
    await ada.reload();
    await hydrated(ada);
    for (const page of [tv, ada, ben, cy]) await expectBird(page, 1);
    const quiz = await current();
    await pick(ada, true);
    await pick(ben, false);
    for (const guest of guests) await guest.act(quiz, { type: "answer", sequence: 1 });
    await hal.act(quiz, { type: "reveal", sequence: 1 });
    await expect(standings(tv).first()).toContainText(/Ada.*150/);
    await expectAccessible(ben, "party-guest");
    await expectAccessible(ada, "party-guest");
    await expectAccessible(tv, "party-standings");
  });

  await test.step("a tournament, which the host presents", async () => {
    await host.getByLabel("Present without playing").check();
    await expectAccessible(host, "party-host-between");
    await choose(host, "Tournament");
    await button(host, "Play this next").click();
    await expect(host.getByRole("heading", { name: /^13 / })).toBeVisible();
    await button(host, "Start").click();
    await button(host, "Shuffle up and deal").click();
    for (const page of [ada, ben, cy]) await expect(page.locator(".seat.own")).toBeVisible();
    await expectAccessible(ada, "party-poker");
    const players = [...guests, ...(await Promise.all([ada, ben, cy].map((page) => ApiPlayer.of(page))))];
    const tournament = await current();
    while (await current()) await Promise.all(players.map((player) => player.shove(tournament)));
    await expect(tv.getByRole("heading", { name: "After 3 games" })).toBeVisible();
  });

  await test.step("the podium", async () => {
    await button(host, "People and points").click();
    await host.getByLabel("Correct points").selectOption("Ben");
    await host.getByRole("textbox", { name: "Points" }).fill("500");
    await button(host, "Give").click();
    await expect(standings(tv).first()).toContainText("Ben");
    await button(host, "Close").click();
    await button(host, "Finish the evening").click();
    await button(host, "Crown the winner").click();
    for (const page of [tv, host, ada, ben, cy]) {
      await expect(page.getByRole("heading", { name: "Ben wins the night!" })).toBeVisible();
      expect(roomOf(page)).toBe(party);
    }
    await expectAccessible(ben, "party-finish");
    await expectAccessible(tv, "party-podium");
    await ada.getByRole("button", { name: /^Chat/ }).click();
    await expect(ada.getByRole("group", { name: "Messages" })).toContainText("🍀");
  });
  expect(refusedMoves.filter((move) => !move.includes("entropy"))).toEqual([]);
});

test("a paper card's win is credited, and the link lasts until next week", async ({ hall, newVisitor, expectedErrors }) => {
  expectedErrors.push(/status of 404 .*room\/poll/);
  const [host, tv] = [await newVisitor(SMALL_PHONE), await newVisitor(TV)];
  const code = await hostNight(host);
  const [party, hal] = [roomOf(host), await ApiPlayer.of(host)];
  await button(host, "People and points").click();
  await host.getByLabel("Add someone without a phone").fill("<b>Gran</b>");
  await button(host, "Add").click();
  await expect(host.getByText("<b>Gran</b> is on the scoreboard.")).toBeVisible();
  await button(host, "Close").click();

  const settings = { balls: 30, deck: "hall", paper_cards: 1 };
  const { room } = (await hal.act<{ room: string }>(party, { type: "play", game: "classic_bingo", settings })).reply;
  await hal.act(room, { type: "start" });
  await callAll(hal, room, 30);
  const { cards } = await hal.post<{ cards: { serial: string }[] }>("/api/decks/hall/cards?balls=30&count=1");
  // Scanning the card leads through the game's own address to the party's page.
  await visit(host, `/classic_bingo/card/${cards[0]?.serial}`);
  expect(host.url()).toContain(`/room/${party}?card=`);
  await hal.act(room, { type: "check", serial: cards[0]?.serial });
  await hal.act(party, { type: "end_game" });
  await button(host, "Say whose").click();
  await host.getByLabel(/Who held card/).selectOption("<b>Gran</b>");
  await expect(standings(host).first()).toContainText(/<b>Gran<\/b>.*100/);
  await button(host, "People and points").click();
  await host.getByLabel("Correct points").selectOption("<b>Gran</b>");
  await expectAccessible(host, "party-people");

  await hal.act(party, { type: "finish" });
  await host.goto("about:blank");
  await hall.expireRoom(party);
  await expect(async () => {
    await visit(host, `/join/${code}`);
    await expect(host.locator(".room-bar")).toHaveCount(0, { timeout: 100 });
  }).toPass();
  await visit(tv, `/tv/${code}`);
  await expect(tv.getByRole("heading", { name: "<b>Gran</b> wins the night!" })).toBeVisible();
  await expectAccessible(host, "party-archive");
  const download = host.waitForEvent("download");
  await host.getByRole("link", { name: "Save as CSV" }).click();
  expect((await download).suggestedFilename()).toMatch(/standings\.csv$/);
  await button(host, "Same again next week").click();
  await expect(host.locator(".room-code")).toHaveText(code);
  await expect(host.getByRole("list", { name: "All evenings" })).toContainText("<b>Gran</b>");
  await expect(tv.getByText("Evening 2. <b>Gran</b> leads the running table.")).toBeVisible();
});

test("a host takes a name and presents memory bingo, and the results stay at their link", async ({ hall, newVisitor }) => {
  const [host, reader] = [await newVisitor(SMALL_PHONE), await newVisitor(PHONE)];
  await hostNight(host);
  const party = roomOf(host);
  await host.getByLabel("Your name").fill("Hattie");
  await button(host, "Save").click();
  await expect(host.getByRole("list", { name: "Players" })).toContainText("Hattie");
  for (const name of GUESTS.slice(0, 3)) await ApiPlayer.join(hall.url, party, name);
  await button(host, "People and points").click();
  await host.getByLabel("Correct points").selectOption("Femi");
  await button(host, "Leave out of the next games").click();
  await button(host, "Close").click();
  await host.getByLabel("Present without playing").check();
  await choose(host, "Memory bingo");
  await button(host, "Play this next").click();
  await expect(host.getByText("2 of 10")).toBeVisible();
  await button(host, "Start").click();
  await expect(host.getByRole("heading", { name: "Gather round" })).toBeHidden();

  await (await ApiPlayer.of(host)).act(party, { type: "finish" });
  await button(host, "Same again next week").click();
  await expect(host.locator(".room-code")).toBeVisible();
  await visit(reader, `/room/${party}`);
  await expect(reader.getByRole("link", { name: "Go to the latest" })).toBeVisible();
  expect(roomOf(reader)).toBe(party);
});

// CI takes the crowd, which is the hardest to fit. Pictures are made of all three.
for (const size of process.env.SCREENSHOTS ? [3, 14, 200] : [200])
  test(`the TV fits ${size} people`, async ({ hall, newVisitor }) => {
    const [tv, hal] = [await newVisitor(TV), await ApiPlayer.signUp(hall.url, "Hal")];
    const { room: party, code } = await hal.post<{ room: string; code: string }>("/api/rooms", { game: "party" });
    const look = async (screen: string) => {
      await tv.emulateMedia({ reducedMotion: "reduce" });
      await expectFits(tv, screen);
      if (process.env.SCREENSHOTS) await tv.screenshot({ path: `screenshots/party-${size}-${screen}.png` });
    };
    const play = async (game: string, settings: object) =>
      (await hal.act<{ room: string }>(party, { type: "play", game, settings })).reply.room;
    await visit(tv, `/tv/${code}`);
    const guests: ApiPlayer[] = [];
    for (let number = 1; number < size; number++)
      guests.push(await ApiPlayer.join(hall.url, party, `Wilhelmina Woodhouse ${number}`));
    await expect(tv.getByRole("heading", { name: `${size} people are here` })).toBeVisible();
    await look("arrivals");

    for (const [round, winner] of guests.slice(0, 2).entries()) {
      const night = await play("classic_bingo", { balls: round ? 30 : 75 });
      await expect(tv.locator(".night-tv-lobby .roster")).toContainText(`Woodhouse ${size - 1}`);
      await look("night-lobby");
      await hal.act(night, { type: "start" });
      await callAll(hal, night, round ? 30 : 75);
      await winner.act(night, { type: "claim" });
      if (round) await guests.at(-1)?.act(night, { type: "claim" });
      await expect(tv.locator(".night-news.won")).toBeVisible();
      await look(`night-${round}`);
      await hal.act(party, { type: "end_game" });
      await expect(tv.getByRole("heading", { name: `After ${round + 1} game` })).toBeVisible();
      await look(`standings-${round}`);
    }
    for (const [game, title] of [["quiz", "Bird quiz"], ["tournament", "Tournament"]] as const) {
      const room = await play(game, {});
      await expectGame(title, tv);
      await expect(tv.locator(".roster")).toContainText(`Woodhouse ${size - 1}`);
      await look(`${game}-lobby`);
      await hal.act(room, { type: "start" });
      await expect(tv.locator(".tv-lobby")).toBeHidden();
      await expect(tv.getByText("Setting up the game")).toBeHidden();
      await look(game);
      await hal.act(party, { type: "end_game" });
      await expectGame("Games night", tv);
    }
    await hal.act(party, { type: "finish" });
    await expect(tv.getByRole("list", { name: "Podium" })).toBeVisible();
    await look("podium");
  });
