// Each game's pages are a part of the WASM, which the browser fetches when it first needs them.

import type { Page } from "@playwright/test";

import { button, latestBall } from "../support/bingo";
import { expect, expectAccessible, hydrated, test, visit } from "../support/fixtures";

const POKER_PART = "**/split_poker.wasm";

/** The games whose parts this page has asked for, as it asks. */
function watchParts(page: Page): Set<string> {
  const games = new Set<string>();
  page.on("request", (request) => {
    const game = /split_(\w+)\.wasm$/.exec(request.url())?.[1];
    if (game) games.add(game);
  });
  return games;
}

/** In a page: the selectors of the games' stylesheet that match something on it. */
async function rulesOfGames(): Promise<string[]> {
  const sheet = new CSSStyleSheet();
  await sheet.replace(await (await fetch(document.querySelector<HTMLLinkElement>("#game-styles")!.href)).text());
  const selectors = (rule: CSSRule): string[] => {
    if (rule instanceof CSSStyleRule) return [rule.selectorText];
    return rule instanceof CSSGroupingRule ? [...rule.cssRules].flatMap(selectors) : [];
  };
  return [...sheet.cssRules].flatMap(selectors).filter((it) => !it.startsWith(":root") && document.querySelector(it));
}

async function openPoker(page: Page): Promise<void> {
  await page.getByRole("link", { name: /No-limit poker/ }).click();
}

async function expectPokerEntrance(page: Page): Promise<void> {
  await expect(page.getByRole("heading", { level: 1 })).toContainText(/hold’em/i);
}

test("the front page loads no game, and a game loads no other", async ({ newVisitor }) => {
  const [player, birder] = [await newVisitor(), await newVisitor()];
  const [fetched, fetchedByBirder] = [watchParts(player), watchParts(birder)];
  await visit(player, "/");
  expect([...fetched]).toEqual([]);
  expect(await player.evaluate(rulesOfGames), "the front page needs none of games.css").toEqual([]);
  await button(player, "Play now").click();
  await expect(latestBall(player)).toBeVisible();
  expect([...fetched]).toEqual(["bingo"]);
  await expect(player.locator("#game-styles")).not.toHaveAttribute("disabled");

  await visit(birder, "/quiz");
  expect([...fetchedByBirder]).toEqual(["quiz"]);
});

test("a slow part is announced, and then shown without a reload", async ({ newVisitor }) => {
  const page = await newVisitor();
  await visit(page, "/");
  await page.evaluate(() => document.body.setAttribute("data-first-load", ""));
  const held = new Promise<() => Promise<void>>((hold) => {
    void page.route(POKER_PART, (route) => hold(() => route.continue()));
  });
  await openPoker(page);
  await expect(page.getByRole("status").filter({ hasText: "Setting up the game" })).toHaveCSS("opacity", "1");
  await expectAccessible(page, "part-arriving");
  const release = await held;
  await release();
  await expectPokerEntrance(page);
  await expect(page.locator("body")).toHaveAttribute("data-first-load");
});

test.describe("a part that cannot be fetched", () => {
  test.beforeEach(({ expectedErrors }) => expectedErrors.push(/split_poker|WebAssembly/));

  test("reloads the page, as after an upgrade", async ({ newVisitor }) => {
    const page = await newVisitor();
    await visit(page, "/");
    await page.route(POKER_PART, (route) => route.fulfill({ status: 404 }), { times: 1 });
    await Promise.all([page.waitForEvent("load"), openPoker(page)]);
    await hydrated(page);
    await expectPokerEntrance(page);
  });

  test("is asked for again by a page that needs it to come alive", async ({ newVisitor }) => {
    const page = await newVisitor();
    await page.route(POKER_PART, (route) => route.fulfill({ status: 503 }), { times: 2 });
    await visit(page, "/poker");
    await expectPokerEntrance(page);
  });
});
