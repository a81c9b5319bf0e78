import type { Page } from "@playwright/test";

import { button } from "../support/bingo";
import { DESKTOP, expect, expectAccessible, hydrated, test, visit } from "../support/fixtures";
import { expectBird, joinQuiz, options, pick, recognise, setUp, verdict } from "../support/quiz";

test.use({ config: "[quiz]\nquestion_ms = 300000\nreveal_ms = 300000\n" });

const scores = (page: Page) => page.getByRole("region", { name: "Scores" }).getByRole("listitem");

test("a beginner plays alone, reviews the birds and goes again", async ({ newVisitor }) => {
  const page = await newVisitor();
  await setUp(page, 3);
  await expect(page.getByRole("radio", { name: "Sounds" })).toBeDisabled();
  await expect(page.getByText("no sounds or videos")).toBeVisible();
  await expectAccessible(page, "quiz-form");
  await button(page, "Start the quiz").tap();

  const birds: string[] = [];
  for (const [at, right] of [true, false, true].entries()) {
    await expectBird(page, at + 1);
    await expect(options(page)).toHaveCount(4);
    await expect(page.getByText("Parlour (illustration)")).toBeHidden();
    if (at === 1) {
      await page.reload();
      await hydrated(page);
      await expectAccessible(page, "quiz-question");
    }
    const bird = await pick(page, right);
    birds.push(bird);
    await expect(verdict(page).getByRole("heading")).toHaveText(bird);
    await expect(verdict(page)).toContainText(right ? "Right!" : "You said");
    await expect(verdict(page)).toContainText("Parlour (illustration)");
    await expect(verdict(page)).not.toContainText("Apache");
    if (at === 1) await expectAccessible(page, "quiz-wrong");
    await button(page, at === 2 ? "Results" : "Next").tap();
  }
  await expect(page.getByRole("heading", { name: "2 of 3", exact: true })).toBeVisible();
  await expect(page.locator(".quiz-review h3")).toHaveText(birds);
  await expectAccessible(page, "quiz-solo-results");
  await button(page, "Play again").tap();
  await expectBird(page, 1);
  await expect(page.locator(".quiz-clock")).toHaveText("0 right");
});

test("an advanced game is played by keyboard, after the form says what to loosen", async ({ newVisitor }) => {
  const page = await newVisitor({ ...DESKTOP, hasTouch: false, locale: "en-GB" });
  await setUp(page, 2, "Advanced");
  await expect(page.getByLabel("Birds of")).toHaveValue("GB");
  await page.getByText("Families, rarities and repeats").click();
  await page.getByLabel("Family").selectOption("Paridae");
  await expect(page.getByText("Only 3 birds for 5 options. To get enough, choose any family")).toBeVisible();
  await expect(button(page, "Start the quiz")).toBeDisabled();
  await expectAccessible(page, "quiz-form");
  await page.getByLabel("Order").selectOption("Anseriformes");
  await expect(page.getByLabel("Family")).toHaveValue("");
  await page.getByLabel("Include escapes").check();
  await expect(page.getByText("Drawn from 7 birds.")).toBeVisible();
  await button(page, "Start the quiz").click();

  for (const sequence of [1, 2]) {
    await expectBird(page, sequence);
    await expect(options(page)).toHaveCount(5);
    const bird = await recognise(page);
    expect(bird("order")).toBe("Anseriformes");
    const names = await page.locator(".quiz-option-name").allInnerTexts();
    await page.keyboard.press(String(names.indexOf(bird("name_en")) + 1));
    await expect(page.locator("#announcer")).toContainText(bird("name_en"));
    await expect(verdict(page).getByRole("button")).toBeFocused();
    if (sequence === 1) await expectAccessible(page, "quiz-right");
    await page.keyboard.press("Enter");
  }
  await expect(page.getByText("Not one got past you.", { exact: true })).toBeVisible();
  await expectAccessible(page, "quiz-solo-results");
  await page.getByRole("link", { name: "New quiz" }).click();
  await expect(page.getByRole("radio", { name: "Advanced" })).toBeChecked();
  await expect(page.getByText("Drawn from 7 birds.")).toBeVisible();
});

test("an intermediate game completes names, whatever their case and accents", async ({ newVisitor }) => {
  const page = await newVisitor();
  await setUp(page, 4, "Intermediate");
  await page.getByLabel("Birds of").selectOption("NL");
  await page.getByLabel("Names in").selectOption("fr");
  await page.getByText("Families, rarities and repeats").click();
  await page.getByLabel("Family").selectOption("Paridae");
  await page.getByLabel("Let birds repeat").check();
  await button(page, "Start the quiz").tap();
  const field = page.getByRole("combobox", { name: "Name of the bird" });
  const suggestions = page.getByRole("listbox").getByRole("option");
  const goOn = async (words: string, label = "Next") => {
    await expect(verdict(page)).toContainText(words);
    await button(page, label).tap();
  };

  await field.fill("MESANGE");
  await expect(suggestions).toHaveCount(3);
  await expectAccessible(page, "quiz-typing");
  await suggestions.filter({ hasText: (await recognise(page))("name_fr") }).tap();
  await goOn("Right!");

  await expectBird(page, 2);
  await expect(field).toHaveValue("");
  await field.fill("mes");
  const wanted = (await recognise(page))("name_fr");
  const place = (await suggestions.allInnerTexts()).findIndex((text) => text.startsWith(wanted));
  for (let step = 0; step < place + 3; step++) await field.press("ArrowDown");
  await expect(field).toHaveAttribute("aria-activedescendant", `quiz-suggestion-${place}`);
  await field.press("Enter");
  await goOn("Right!");

  await expectBird(page, 3);
  await field.fill((await recognise(page))("scientific_name").toLowerCase());
  await button(page, "Answer").tap();
  await goOn("Right!");

  await expectBird(page, 4);
  await field.fill("dodo");
  await expect(page.getByText("No bird on this list has that name.")).toBeVisible();
  await button(page, "I don’t know").tap();
  await goOn("You passed", "Results");
  await expect(page.getByRole("heading", { name: "3 of 4", exact: true })).toBeVisible();
});

test("three friends and a TV play to a rematch, though one leaves mid-question", async ({ newVisitor }) => {
  test.slow();
  const [ada, ben, cleo] = [await newVisitor(), await newVisitor(DESKTOP), await newVisitor()];
  const tv = await newVisitor({ viewport: { width: 1280, height: 720 } });
  await setUp(ada, 3, "With friends", "Advanced");
  await ada.getByLabel("Your name").fill("Ada");
  await button(ada, "Open a room").tap();
  const code = await ada.locator(".room-code").innerText();
  await joinQuiz(ben, code, "Ben");
  await joinQuiz(cleo, code, "Cleo");
  await visit(tv, `/tv/${code}`);
  await expect(ben.getByText("Waiting for the host to start…")).toBeVisible();
  await expect(ada.getByRole("heading", { name: "Players (3)" })).toBeVisible();
  await expectAccessible(ada, "quiz-lobby");
  await button(ada, "Start the quiz").tap();

  await pick(ada, true);
  await pick(ben, false);
  await expect(ada.getByText("Waiting for 1 more player")).toBeVisible();
  await expect(scores(cleo)).toHaveText([/Ada.*answered.*0 right/, /Ben.*answered.*0 right/, /Cleo.*0 right/]);
  await expectAccessible(ada, "quiz-locked-in");
  const first = await pick(cleo, true);
  await expect(scores(ben)).toHaveText([/Ada.*1 right/, /Cleo.*1 right/, /Ben.*0 right/]);
  await expect(verdict(tv).getByRole("heading")).toHaveText(first);
  await expect(button(ben, "Next")).toBeHidden();
  for (const [page, name] of [[ben, "quiz-reveal"], [tv, "quiz-tv-reveal"]] as const) await expectAccessible(page, name);
  await button(ada, "Next").tap();

  for (const page of [ada, ben]) {
    await expectBird(page, 2);
    await pick(page, page === ben);
  }
  await button(cleo, "Room menu").tap();
  await button(cleo, "Leave").tap();
  await button(cleo, "Leave this game").tap();
  await expect(verdict(ben)).toContainText("Right!");
  await expect(scores(ben).filter({ hasText: "Cleo" })).toContainText("left");
  await button(ada, "Next").tap();

  await expectBird(ben, 3);
  await pick(ben, true);
  await expect(scores(ada).filter({ hasText: "Ben" })).toContainText("answered");
  await pick(ada, true);
  await expect(ben.getByRole("heading", { name: "You won!" })).toBeVisible();
  await expect(ada.locator(".quiz-final")).toContainText("You came 2nd with 2 of 3. The earlier last answer");
  await expect(tv.getByRole("heading", { name: "Ben won" })).toBeVisible();
  for (const [page, name] of [[ada, "quiz-results"], [tv, "quiz-tv-results"]] as const) await expectAccessible(page, name);

  await button(ada, "Rematch").tap();
  await expect(ada.getByRole("heading", { name: "Players (2)" })).toBeVisible();
  await button(ada, "Start the quiz").tap();
  for (const page of [ada, ben, tv]) {
    await expect(page.getByRole("heading", { name: "Bird 1 of 3" })).toBeVisible();
    await expect(options(page)).toHaveCount(5);
    await expect(scores(page)).toHaveText([/Ada.*0 right/, /Ben.*0 right/]);
  }
});

test("a latecomer joins mid-question, and a picture that fails can be loaded again", async ({
  newVisitor,
  expectedErrors,
}) => {
  const [ada, ben] = [await newVisitor({ ...DESKTOP, hasTouch: false }), await newVisitor()];
  await setUp(ada, 3, "With friends", "Intermediate");
  await button(ada, "Open a room").click();
  const code = await ada.locator(".room-code").innerText();
  await expectAccessible(ada, "quiz-lobby");
  expectedErrors.push(/ERR_FAILED.*\/media$/);
  await ada.route("**/media", (route) => route.abort());
  await button(ada, "Start the quiz").click();
  await expect(ada.getByRole("combobox")).toBeFocused();
  await button(ada, "Try again").click();
  const picture = ada.getByAltText("The bird to name");
  await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  await ada.getByRole("combobox").fill("e");
  await expectAccessible(ada, "quiz-typing");

  await visit(ben, `/join/${code}`);
  await expectAccessible(ben, "quiz-watching");
  await ben.getByLabel("Your name").fill("Ben");
  await button(ada, "Show the answer now").click();
  await ada.unroute("**/media");
  await button(ada, "Next").click();
  await expectBird(ben, 2);
  await expect(ben.getByLabel("Your name")).toHaveValue("Ben");
  await expect(ben.getByLabel("Your name")).toBeFocused();
  await ada.getByRole("combobox").fill("e");
  await button(ben, "Join the quiz").tap();
  await ben.getByRole("combobox").fill((await recognise(ben))("name_en"));
  await ben.keyboard.press("Enter");
  await expect(ben.getByText("Waiting for 1 more player")).toBeVisible();
  await expect(ada.getByRole("combobox")).toHaveValue("e");
  await button(ada, "Show the answer now").click();
  await expect(verdict(ben)).toContainText("Right!");
  await expect(verdict(ada)).toContainText("No answer");
  await expectAccessible(ben, "quiz-reveal");
});
