import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import {
  button,
  cells,
  hostRoom,
  latestBall,
  makeCard,
  markUntilLine,
  startGame,
  win,
} from "../support/bingo";
import { DESKTOP, expect, expectAccessible, hydrated, test, visit } from "../support/fixtures";
import { BINARY } from "../support/hall";

test("two strangers are matched, play a whole game, and can check its draw", async ({
  hall,
  newVisitor,
}) => {
  const [ada, ben] = [await newVisitor(), await newVisitor(DESKTOP)];
  for (const [page, name] of [
    [ada, "Ada"],
    [ben, "Ben"],
  ] as const) {
    await visit(page, "/");
    await page.getByLabel("What should we call you?").fill(name);
    await button(page, "Save").click();
    await expect(page.getByRole("heading", { name: `Hello, ${name}` })).toBeVisible();
    await page.getByRole("button", { name: "Matinee" }).click();
    await makeCard(page);
  }
  await expect(ada.getByText("2 of 10 here")).toBeVisible();
  await button(ada, "Ready: skip the wait").click();
  await button(ben, "Ready: skip the wait").click();

  await win(ada);
  await expect(ben.getByRole("heading", { name: "Ada won" })).toBeVisible();
  for (const page of [ada, ben]) {
    await expect(
      page.getByRole("heading", { name: "Your browser checked this draw" }),
    ).toBeVisible();
    await expect(page.getByText("This browser's own entropy is in the draw.")).toBeVisible();
    await expect(page.locator(".all-cards .bingo-card")).toHaveCount(2);
    await expectAccessible(page, page === ada ? "bingo-won" : "bingo-lost");
  }

  const downloading = ada.waitForEvent("download");
  await ada.getByRole("link", { name: "Download the record" }).click();
  const record = await (await downloading).path();
  const calls = await ada.locator(".call-order .ball").allInnerTexts();
  expect(JSON.parse(readFileSync(record, "utf8"))).toMatchObject({ calls: calls.map(Number) });
  expect(execFileSync(BINARY, ["verify", record]).toString()).toContain("Ada won the pot of 7,000");

  for (const [page, balance] of [
    [ada, "103,500"],
    [ben, "96,500"],
  ] as const) {
    await page.getByRole("link", { name: "Back to the hall", exact: true }).click();
    await expect(page.getByRole("banner")).toContainText(balance);
  }
  execFileSync(BINARY, ["audit", "--data-dir", hall.dataDir]);
});

test("a lost socket falls back to polling, and the game still plays", async ({ newVisitor }) => {
  const [ada, ben] = [await newVisitor(), await newVisitor()];
  await ben.routeWebSocket(/socket/, (socket) => socket.close());
  await startGame(ada, ben);
  await Promise.all([markUntilLine(ada), expect(latestBall(ben)).toBeVisible()]);
  await expect(ada.locator(".link-state")).toHaveText("Live");
  await expect(ben.locator(".link-state")).toHaveText("Slow connection");
  await win(ada);
  await expect(ben.getByRole("heading", { name: "Ada won" })).toBeVisible();
});

test("a card can be made by tapping, dragging and the keyboard", async ({ newVisitor }) => {
  const page = await newVisitor();
  await hostRoom(page, "Ada");
  for (const number of ["1", "2", "3", "4", "5", "6", "7", "8"]) await button(page, number).tap();
  await expect(button(page, "Place them")).toBeDisabled();
  await button(page, "50").tap();
  await button(page, "49").tap();
  await expect(page.getByText("You have nine.")).toBeVisible();
  await expectAccessible(page, "bingo-picker");
  await button(page, "Place them").tap();

  await cells(page).nth(0).tap();
  await cells(page).nth(8).tap();
  await expect(cells(page)).toHaveText(["50", "2", "3", "4", "5", "6", "7", "8", "1"]);
  await cells(page).nth(1).dragTo(cells(page).nth(4));
  await expect(cells(page)).toHaveText(["50", "5", "3", "4", "2", "6", "7", "8", "1"]);
  await cells(page).nth(2).focus();
  for (const key of ["Enter", "ArrowDown", "Space"]) await page.keyboard.press(key);
  const placed = ["50", "5", "6", "4", "2", "3", "7", "8", "1"];
  await expect(cells(page)).toHaveText(placed);
  await expectAccessible(page, "bingo-arranger");

  await button(page, "Lock in card").tap();
  await button(page, "Add a bot").tap();
  await expect(page.getByRole("list", { name: "Players" })).toContainText("bot");
  await expectAccessible(page, "bingo-waiting");
  await button(page, "Start").tap();
  await expect(button(page, "Bingo!")).toBeVisible();
  await expect(cells(page)).toHaveText(placed);
});

test.describe("at a slow pace", () => {
  // The first ball comes within two seconds, and no line can follow for two minutes.
  test.use({ config: "[bingo]\ncall_interval_ms = 60000\n" });

  test("a false claim asks twice, then kicks", async ({ newVisitor }) => {
    const [ada, ben] = [await newVisitor(), await newVisitor(DESKTOP)];
    await startGame(ada, ben);
    await button(ada, "Bingo!").click();
    await button(ada, "Claim anyway?").click();
    await expect(ada.getByRole("heading", { name: "False claim" })).toBeVisible();
    await expect(ada.locator("#announcer")).toContainText("still needed the numbers");
    await expect(ben.getByRole("listitem").filter({ hasText: "Ada" })).toContainText("false claim");
    await expectAccessible(ada, "bingo-kicked");

    for (const key of ["1", "5", "9"]) await ben.keyboard.press(key);
    await expectAccessible(ben, "bingo-calling");
    await ben.keyboard.press("b");
    await expect(
      ada.getByText("Everyone is out. The house keeps the pot.", { exact: true }),
    ).toBeVisible();
  });

  test("a reload keeps the seat, the card and the marks", async ({ newVisitor }) => {
    const [ada, ben] = [await newVisitor(), await newVisitor()];
    await startGame(ada, ben);
    const [card, ball] = [await cells(ada).allInnerTexts(), await latestBall(ada).innerText()];
    await expect(ada.locator("#announcer")).toHaveText(ball);
    await cells(ada).nth(2).tap();
    await cells(ada).nth(7).tap();
    const marked = ada.locator(".cell[aria-pressed=true]");
    const marks = await marked.allInnerTexts();
    expect(marks).toEqual([card[2], card[7]]);

    await ada.reload();
    await expect(marked).toHaveText(marks);
    await expect(cells(ada)).toHaveText(card);
    await expect(latestBall(ada)).toHaveText(ball);
    await expectAccessible(ada, "bingo-calling");

    await visit(ada, "/");
    await ada.getByRole("link", { name: "Back to your game" }).click();
    await expect(marked).toHaveText(marks);
  });

  test("the caller speaks, unless muted", async ({ newVisitor }) => {
    const [ada, ben] = [await newVisitor(), await newVisitor()];
    const [heardByAda, heardByBen]: [string[], string[]] = [[], []];
    for (const [page, heard] of [
      [ada, heardByAda],
      [ben, heardByBen],
    ] as const) {
      await page.exposeFunction("hear", (text: string) => heard.push(text));
      await page.addInitScript("speechSynthesis.speak = (line) => hear(line.text)");
    }
    await visit(ben, "/");
    await ben.evaluate(() => localStorage.setItem("parlour:muted", "on"));
    await startGame(ada, ben);
    const ball = await latestBall(ben).innerText();
    await expect.poll(() => heardByAda.at(-1)).toMatch(new RegExp(`^${ball}\\b`));
    expect(heardByBen).toEqual([]);
  });

  test("Play now works before the page has hydrated", async ({ newVisitor }) => {
    const page = await newVisitor();
    await page.route("**/*.wasm", () => {}, { times: 1 });
    await page.goto("/", { waitUntil: "domcontentloaded" });
    await expect(page.locator("html")).not.toHaveAttribute("data-hydrated");
    await button(page, "Play now").click();
    await expect(page).toHaveURL(/\/room\//);
    await hydrated(page);
    await expect(latestBall(page)).toBeVisible();
    await expect(
      page.getByRole("list", { name: "Players" }).getByText("bot", { exact: true }),
    ).toHaveCount(3);
  });

  test("Play now shows the dealt card", async ({ newVisitor }) => {
    const page = await newVisitor();
    // The offer lasts until five seconds after the page has connected.
    await page.routeWebSocket(/socket/, () => {});
    await page.route("**/page/room/poll", () => {});
    await visit(page, "/");
    await button(page, "Play now").click();
    await expect(button(page, "Change it")).toBeVisible();
    await expectAccessible(page, "bingo-dealt");
    await expect(button(page, "Change it")).toBeVisible();
  });

  test("a lone player is offered bots, and leaving a lobby refunds", async ({ newVisitor }) => {
    const page = await newVisitor(DESKTOP);
    await visit(page, "/");
    await page.getByRole("button", { name: "Gala" }).click();
    await button(page, "Room menu").click();
    await button(page, "Leave").click();
    await button(page, "Leave this game").click();
    await expect(page.getByRole("banner")).toContainText("100,000");

    await page.getByRole("button", { name: "Gala" }).click();
    await button(page, "Play against bots instead").click();
    await expect(page.getByText("Calling starts in")).toBeVisible();
    await expect(page.locator(".pot")).toContainText("70,000");
    await button(page, "Quick pick").click();
    await expectAccessible(page, "bingo-picker");
  });
});
