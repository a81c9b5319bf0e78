// The quiz under stray taps, reloads, lost requests and small or crowded screens.

import type { Page } from "@playwright/test";

import { button } from "../support/bingo";
import { expect, hydrated, test, visit } from "../support/fixtures";
import { expectBird, joinQuiz, options, pick, recognise, seatGuests, setUp, verdict } from "../support/quiz";
import { doubleTap } from "../support/taps";

test.use({ config: "[quiz]\nquestion_ms = 300000\nreveal_ms = 300000\n" });

const SMALL = { viewport: { width: 320, height: 568 } };
const nameField = (page: Page) => page.getByRole("combobox", { name: "Name of the bird" });

/** Waits until the bird takes answers, by which time a stray tap would have given one. */
async function expectUnanswered(page: Page, sequence: number): Promise<void> {
  await expectBird(page, sequence);
  await options(page).or(button(page, "I don’t know")).last().click({ trial: true });
  await expect(verdict(page)).toBeHidden();
}

for (const reducedMotion of ["reduce", "no-preference"] as const) {
  test(`a double tap neither answers nor skips a bird unseen (motion: ${reducedMotion})`, async ({ newVisitor }) => {
    const page = await newVisitor({ ...SMALL, reducedMotion });
    await setUp(page, 4, "With friends", "Advanced");
    await button(page, "Open a room").tap();
    await expect(page.getByRole("list", { name: "Settings" })).toContainText("United States");
    await expect(page.getByRole("list", { name: "Settings" })).toContainText("Names in English");
    await doubleTap(button(page, "Start the quiz"));
    await expectUnanswered(page, 1);
    await doubleTap(button(page, "Show the answer now"));
    await button(page, "Next").click({ trial: true });
    await expect(verdict(page)).toContainText("No answer");
    await doubleTap(button(page, "Next"));
    await expectUnanswered(page, 2);
    await doubleTap(options(page).last());
    await button(page, "Next").click({ trial: true });
    await expectBird(page, 2);

    await setUp(page, 3, "Just me", "Intermediate");
    await doubleTap(button(page, "Start the quiz"));
    const answers = [button(page, "Answer"), page.getByRole("listbox").getByRole("option").first(), button(page, "I don’t know")];
    for (const [at, answer] of answers.entries()) {
      await expectUnanswered(page, at + 1);
      await nameField(page).fill((await recognise(page))("name_en"));
      await doubleTap(answer);
      await verdict(page).getByRole("button").click({ trial: true });
      await expectBird(page, at + 1);
      await doubleTap(verdict(page).getByRole("button"));
    }
    await button(page, "Play again").click({ trial: true });
    await expect(page.getByRole("heading", { name: "2 of 3", exact: true })).toBeVisible();
  });
}

test("the verdict fits below the options and outlasts a reload", async ({ newVisitor, expectedErrors }) => {
  const page = await newVisitor(SMALL);
  await setUp(page, 2, "Advanced");
  await button(page, "Start the quiz").tap();
  await expect(options(page).last()).toBeInViewport({ ratio: 1 });
  const bird = await pick(page, false);
  await expect(button(page, "Next")).toBeInViewport({ ratio: 1 });
  const [last, card] = [await options(page).last().boundingBox(), await verdict(page).boundingBox()];
  expect(card?.y).toBeGreaterThan((last?.y ?? Infinity) + (last?.height ?? 0));

  await page.reload();
  await expect(verdict(page).getByRole("heading")).toHaveText(bird);
  await button(page, "Next").tap();
  await expectBird(page, 2);
  expectedErrors.push(/ERR_FAILED.*\/media$/);
  await page.route("**/media", (route) => route.abort());
  await page.reload();
  await button(page, "Try again").tap();
  await pick(page, true);
});

test("a typed name means the likeliest bird, in English too", async ({ newVisitor }) => {
  const page = await newVisitor({ locale: "en-GB" });
  const suggestions = page.getByRole("listbox").getByRole("option");
  await setUp(page, 2, "Intermediate");
  await page.getByLabel("Names in").selectOption("nl");
  await button(page, "Start the quiz").tap();
  await nameField(page).fill("Robin");
  await expect(suggestions).toHaveText([/European Robin/, /American Robin/]);
  await nameField(page).fill("gray heron");
  await expect(suggestions).toHaveText([/Blauwe reiger/]);
  await nameField(page).fill("Tit");
  await nameField(page).press("Enter");
  await expect(page.getByText("Several birds fit. Pick one.")).toBeVisible();
});

test("the form survives a lost request, and shows the filters that it remembers", async ({ newVisitor, expectedErrors }) => {
  const page = await newVisitor();
  await setUp(page, 100);
  await expect(button(page, "Start the quiz")).toBeDisabled();
  expectedErrors.push(/ERR_FAILED.*\/offer$/);
  await page.route("**/quiz/offer", (route) => route.abort());
  await page.getByLabel("Questions").fill("2");
  await expect(button(page, "Start the quiz")).toBeEnabled();
  await page.unroute("**/quiz/offer");
  await page.getByText("Families, rarities and repeats").tap();
  await page.getByLabel("Family").selectOption("Anatidae");
  await expect(page.getByText("too few to earn leaderboard points")).toBeVisible();
  await page.reload();
  await hydrated(page);
  await expect(page.getByLabel("Family")).toBeVisible();
  await expect(page.getByLabel("Family")).toHaveValue("Anatidae");
});

test("twenty players fit on a TV", async ({ newVisitor }) => {
  const [host, tv] = [await newVisitor(), await newVisitor({ viewport: { width: 1280, height: 720 } })];
  const expectFit = async () => {
    expect(await tv.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBeLessThanOrEqual(0);
    await expect(tv.locator(".quiz-unlisted")).toBeInViewport({ ratio: 1 });
  };
  await setUp(host, 1, "With friends", "Advanced");
  await button(host, "Open a room").tap();
  const code = await host.locator(".room-code").innerText();
  await seatGuests(host, 19);
  await button(host, "Start the quiz").tap();
  await visit(tv, `/tv/${code}`);
  await expect(tv.getByText("And 8 more players")).toBeVisible();
  await expectFit();
  await pick(host, true);
  // On a slow machine the guests count as away by now, and the answer is already shown.
  const actions = `${host.url().replace("/room/", "/api/rooms/")}/actions`;
  await host.request.post(actions, { data: { type: "reveal", sequence: 1 } });
  await expect(tv.getByRole("list", { name: "Ranking" }).getByRole("listitem")).toHaveCount(16);
  await expectFit();
  await expect(host.locator(".quiz-final")).not.toContainText("tie");
});

test.describe("with a short clock", () => {
  test.use({ config: "[quiz]\nquestion_ms = 5000\nloading_ms = 0\n" });

  test("a player is told that time ran out, and nobody wins with no bird", async ({ newVisitor }) => {
    const [ada, ben] = [await newVisitor(), await newVisitor()];
    await setUp(ada, 1, "With friends", "Intermediate");
    await button(ada, "Open a room").tap();
    await joinQuiz(ben, await ada.locator(".room-code").innerText(), "Ben");
    await button(ada, "Start the quiz").tap();
    await button(ada, "I don’t know").tap();
    await expect(verdict(ben)).toContainText("Time ran out");
    await expect(ada.getByRole("heading", { name: "No winner" })).toBeVisible();
  });
});
