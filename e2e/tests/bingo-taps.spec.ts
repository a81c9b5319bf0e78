// Bingo on a small phone, played by someone who taps everything twice.

import type { Page } from "@playwright/test";

import { balanceOf, button, cells, latestBall, marked, openRoomByApi } from "../support/bingo";
import { SMALL_PHONE, expect, hydrated, test, visit } from "../support/fixtures";
import { aim, doubleTap, doubleTapAt } from "../support/taps";

const PICKS = ["3", "14", "25", "36", "47", "8", "19", "30", "41"];
const PLACED = ["41", ...PICKS.slice(1, 8), "3"];

/** Notes each ball that the page shows, so that a slow test cannot miss one. */
async function watchBalls(page: Page): Promise<Set<string>> {
  const called = new Set<string>();
  await page.exposeFunction("sawBall", (ball: string) => called.add(ball));
  await page.addInitScript(`new MutationObserver(() => {
    for (const ball of document.querySelectorAll(".caller .ball")) sawBall(ball.textContent);
  }).observe(document, { subtree: true, childList: true })`);
  return called;
}

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) =>
  [...line].map(Number),
);

for (const reducedMotion of ["reduce", "no-preference"] as const) {
  test.describe(`with motion set to ${reducedMotion}`, () => {
    test.use({ config: "[bingo]\ncall_interval_ms = 300\n" });

    test("a whole game of double taps costs one stake and wins the pot", async ({ newVisitor }) => {
      const [ada, ben] = [await newVisitor({ ...SMALL_PHONE, reducedMotion }), await newVisitor()];
      const called = await watchBalls(ada);
      await visit(ada, "/");
      await doubleTap(ada.getByRole("button", { name: "Matinee" }));
      for (const number of PICKS) await doubleTap(button(ada, number));
      await expect(ada.getByText("9 of 9")).toBeVisible();
      expect(await balanceOf(ada)).toBe(96_500);

      await doubleTap(button(ada, "Place them"));
      await doubleTap(cells(ada).nth(0));
      await doubleTap(cells(ada).nth(8));
      await expect(cells(ada)).toHaveText(PLACED);
      await doubleTap(button(ada, "Lock in card"));

      await visit(ben, "/");
      await ben.getByRole("button", { name: "Matinee" }).click();
      await button(ben, "Ready: skip the wait").click();
      await doubleTap(button(ada, "Ready: skip the wait"));
      for (const name of ["Quick pick", "Place them", "Lock in card"]) await button(ben, name).click();

      await expect(latestBall(ada)).toBeVisible();
      await expect(cells(ada)).toHaveText(PLACED);
      await expect(button(ada, "Bingo!")).toBeInViewport({ ratio: 1 });
      const card = await ada.getByRole("group", { name: "Your card" }).boundingBox();
      // Marking what has not been called yet is quicker, and lets the player claim at once.
      for (const cell of PLACED.keys()) await doubleTap(cells(ada).nth(cell), 90 + 20 * cell);
      await expect(marked(ada)).toHaveText(PLACED);
      const claim = await aim(button(ada, "Bingo!"));
      const hasLine = () => LINES.some((line) => line.every((cell) => called.has(PLACED[cell]!)));
      await expect.poll(hasLine, { intervals: [20] }).toBe(true);
      await doubleTapAt(ada, claim);
      await expect(ada.getByRole("heading", { name: "Bingo! You won" })).toBeVisible();
      await expect.poll(() => balanceOf(ada)).toBe(103_500);

      const again = await button(ada, "Play again").boundingBox();
      expect(again!.y + again!.height).toBeLessThan(card!.y);
      await expect(ada.getByText("The next game costs 3,500 play coins.")).toBeInViewport();
      await doubleTap(button(ada, "Play again"));
      await doubleTap(button(ada, "Play against bots instead"));
      await expect(ada.getByText("Calling starts in")).toBeVisible();
      await expect(ada.locator(".pot")).toContainText("14,000");
      expect(await balanceOf(ada)).toBe(100_000);
    });
  });

  test(`double taps do not claim falsely, with motion set to ${reducedMotion}`, async ({
    newVisitor,
  }) => {
    const page = await newVisitor({ ...SMALL_PHONE, reducedMotion });
    await openRoomByApi(page, { stake: 3500, call_interval_ms: 15_000 });
    await doubleTap(button(page, "Add a bot"));
    for (const name of ["Quick pick", "Place them", "Lock in card", "I’m ready"])
      await doubleTap(button(page, name));
    await expect(latestBall(page)).toBeVisible();
    await expect(page.locator(".rivals li")).toHaveCount(2);

    await doubleTap(cells(page).nth(4));
    for (const gapMs of [90, 250]) {
      await doubleTap(button(page, "Bingo!"), gapMs);
      await expect(page.getByRole("alertdialog")).toContainText("your stake stays in the pot");
      await doubleTap(button(page, "Cancel"), gapMs);
      await expect(page.getByRole("alertdialog")).toBeHidden();
    }
    await expect(marked(page)).toHaveCount(1);

    await doubleTap(button(page, "Bingo!"));
    await doubleTap(button(page, "Claim anyway?"));
    await expect(page.getByRole("heading", { name: "False claim" })).toBeVisible();
    expect(await balanceOf(page)).toBe(96_500);
  });
}

test("Play now, tapped twice on a slow phone, stakes once and waits for the page", async ({
  newVisitor,
}) => {
  const page = await newVisitor(SMALL_PHONE);
  await page.request.post("/api/page/hall/name", { form: { name: "Ada" } });
  let load = () => {};
  const loading = new Promise<void>((resolve) => (load = resolve));
  await page.route("**/*.wasm", (route) => loading.then(() => route.continue()).catch(() => {}));
  await page.route("**/page/bingo/play_now", async (route) => {
    // The hall acts at once, but its answer comes after the second tap.
    const response = await route.fetch({ maxRedirects: 0 });
    await new Promise((late) => setTimeout(late, 400));
    await route.fulfill({ response }).catch(() => {});
  });
  await page.goto("/", { waitUntil: "domcontentloaded" });
  await doubleTap(button(page, "Play now"));
  await expect(page.getByText("Waiting for you to connect")).toBeVisible();
  expect(await balanceOf(page)).toBe(96_500);
  const view = await page.request.get(`/api/rooms/${page.url().split("/").pop()}`);
  expect(await view.json()).toMatchObject({ status: "forming", deadline_ms: null });

  const dealt = await page.locator(".cell").allInnerTexts();
  load();
  await hydrated(page);
  await expect(page.getByText("Calling starts in")).toBeVisible();
  await expect(cells(page)).toHaveText(dealt);
});
