import { execFileSync } from "node:child_process";

import type { Locator, Page } from "@playwright/test";

import { button } from "../support/bingo";
import { DESKTOP, expect, expectAccessible, hydrated, test, visit } from "../support/fixtures";
import { BINARY } from "../support/hall";
import { hostTable, sitDown } from "../support/poker";

test.use({ config: "[poker]\naction_ms = 600000\nbetween_hands_ms = 600000\n" });

const ownCards = (page: Page): Promise<(string | null)[]> =>
  page.locator(".own .playing-card").evaluateAll((cards) => cards.map((card) => card.ariaLabel));

async function stacksOn(felt: Page | Locator): Promise<number[]> {
  const texts = await felt.locator(".seat-stack").allInnerTexts();
  return texts.map((text) => Number(text.replace(",", "")));
}

test("a side pot is played to showdown, reloaded and replayed", async ({ hall, newVisitor }) => {
  test.slow();
  const [ada, ben, cy] = [await newVisitor(), await newVisitor(DESKTOP), await newVisitor()];
  const code = await hostTable(ada, "Ada");
  await expectAccessible(ada, "poker-gathering");
  // A pause holds the first deal until all three have sat down.
  await button(ada, "Room menu").click();
  await button(ada, "Pause").click();
  await sitDown(ben, code, "Ben", 1000);
  await sitDown(cy, code, "Cy", 200);
  await button(ada, "Resume").click();
  await expect(cy.getByText("Shuffling…")).toBeVisible();
  await cy.waitForFunction(() => Object.keys(localStorage).join().includes("stirred:1"));
  for (const page of [ada, ben, cy]) await button(page, "Deal now").click();

  await expect(ada.locator("#announcer")).toContainText("Your turn: 10 to call.");
  await ada.getByLabel("Bet amount").fill("30");
  await button(ada, "Raise to 30").click();
  await expect(button(ben, "Call 25")).toBeEnabled();
  await ben.keyboard.press("c");
  await button(cy, "All in").click();
  await expectAccessible(cy, "poker-turn");
  await button(cy, "All in 200").click();
  await button(ben, "Call 170").click();
  await expect(button(ben, "Call 170")).toHaveAttribute("aria-pressed", "true");
  await button(ada, "Call 170").click();
  await button(ben, "¾ pot").click();
  await button(ben, "Bet 450").click();

  await expect(button(ada, "Call 450")).toBeVisible();
  const before = await ownCards(ada);
  expect(before).toEqual([expect.stringContaining(" of "), expect.stringContaining(" of ")]);
  await ada.reload();
  await hydrated(ada);
  expect(await ownCards(ada)).toEqual(before);
  await button(ada, "Call 450").click();
  await expect(cy.getByText("Main 600 · Side 900")).toBeVisible();
  const tv = await newVisitor(DESKTOP);
  await visit(tv, `${ada.url()}/tv`);
  await expect(tv.locator(".hole .back")).toHaveCount(6);
  await expectAccessible(tv, "poker-tv");

  for (const page of [ben, ada, ben, ada]) {
    await page.locator(".my-turn").getByRole("button", { name: "Check", exact: true }).click();
  }
  await expect(tv.locator(".hole [role=img]")).toHaveCount(6);
  await expect(ada.locator(".poker-status")).toContainText("wins");
  expect(await ada.locator(".playing-card.best").count()).toBeGreaterThanOrEqual(5);
  const stacks = await stacksOn(ada);
  expect(stacks.reduce((sum, stack) => sum + stack)).toBe(2200);
  await expectAccessible(ada, "poker-showdown");

  await button(cy, "Hands").click();
  await cy.getByRole("button", { name: "Hand 1" }).click();
  const replayer = cy.locator(".replayer");
  await expect(replayer).toContainText("Pot 15");
  await button(cy, "Next").click();
  await expect(replayer).toContainText("Ada raises to 30.");
  await replayer.getByLabel("Step of the hand").press("End");
  await expect.poll(() => stacksOn(replayer)).toEqual(stacks);
  await expect(replayer).toContainText("Your browser checked this draw");
  await expect(replayer).toContainText("This browser’s own entropy is among");
  await expectAccessible(cy, "poker-replayer");

  const downloading = cy.waitForEvent("download");
  await cy.getByRole("link", { name: "Hand history" }).click();
  const replayed = execFileSync(BINARY, ["replay", await (await downloading).path()]).toString();
  expect(JSON.parse(replayed)).toEqual({ hand: "1", stacks: [stacks[1], stacks[2], stacks[0]] });

  // A browser that was shown another deck than the proof's says so.
  await cy.evaluate(() => {
    const note = Object.keys(localStorage).find((key) => key.endsWith("deck:1"));
    localStorage.setItem(note ?? "", "0".repeat(64));
  });
  await button(cy, "All hands").click();
  await cy.getByRole("button", { name: "Hand 1" }).click();
  await expect(replayer).toContainText("This draw failed its check");
  execFileSync(BINARY, ["audit", "--data-dir", hall.dataDir]);
});

test("an all-in board comes a street at a time, and the loser buys in again", async ({
  newVisitor,
}) => {
  const [ada, ben] = [await newVisitor(), await newVisitor()];
  await sitDown(ben, await hostTable(ada, "Ada"), "Ben", 1000);
  const boardSizes = await ada.evaluateHandle(() => {
    const sizes = new Set<number>();
    const note = (): void => void sizes.add(document.querySelectorAll(".board [role=img]").length);
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    return sizes;
  });

  // Until a pot is not split. The button, who acts first, changes each hand.
  for (let [first, second] = [ada, ben]; ; [first, second] = [second, first]) {
    await button(first, "All in").click();
    await button(first, "All in 1,000").click();
    await second.locator(".my-turn").getByRole("button", { name: "All in 990" }).click();
    await expect(ada.locator(".poker-status")).toContainText("wins");
    if ((await stacksOn(ada)).includes(0)) break;
    for (const page of [ada, ben]) await button(page, "Next hand").click();
  }
  expect(await boardSizes.evaluate((sizes) => [...sizes])).toEqual([0, 3, 4, 5]);

  const loser = (await stacksOn(ada))[0] === 0 ? ada : ben;
  await loser.getByLabel("Add chips").fill("500");
  await expectAccessible(loser, "poker-broke");
  await button(loser, "Buy").click();
  await expect(loser.locator(".own .seat-stack")).toHaveText("500");
  await expect(button(loser, "Next hand")).toBeVisible();
});

test.describe("at the usual pace", () => {
  test.use({ config: "[poker]\naction_ms = 600000\n" });

  test("a visitor plays bots, cashes out and checks the shuffle", async ({ newVisitor }) => {
    const page = await newVisitor();
    await visit(page, "/poker");
    await expectAccessible(page, "poker-entrance");
    await button(page, "Play now").click();
    await expect(page.locator(".seat .tag", { hasText: "bot" })).toHaveCount(5);
    const table = page.url();
    await page.locator(".my-turn").getByRole("button", { name: "Fold" }).click();

    await button(page, "Options").click();
    await button(page, "Four-colour deck").click();
    await expect(page.locator("html")).toHaveAttribute("data-suits", "four");
    await expectAccessible(page, "poker-options");
    await button(page, "Cash out and leave").click();
    await button(page, "Leave this game").click();
    await expect(page.getByRole("banner")).toContainText(/100,0\d\d|99,9\d\d/);

    await visit(page, table);
    await expect(page.getByRole("heading", { name: "This table has closed" })).toBeVisible();
    await page.getByRole("button", { name: "Hand 1" }).click();
    await expect(page.getByText("The deck is the shuffle of the committed seed")).toBeVisible();
    await expectAccessible(page, "poker-closed");
  });
});
