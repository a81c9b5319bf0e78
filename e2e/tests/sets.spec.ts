import { execFileSync } from "node:child_process";

import type { Locator, Page, Route } from "@playwright/test";

import { button } from "../support/bingo";
import { SMALL_PHONE, TV, expect, expectAccessible, hydrated, test, visit } from "../support/fixtures";
import { BINARY } from "../support/hall";
import { ApiPlayer } from "../support/party";
import { verdict } from "../support/quiz";
import { COLOURS, becomeMember, colourOf, labels, photos } from "../support/sets";

const link = (page: Page, name: string): Locator => page.getByRole("link", { name, exact: true });
const option = (page: Page, name: string): Locator =>
  page.getByRole("group", { name: "What is the answer?" }).getByRole("button", { name });

test("a member makes a set of photos, and a friend plays it as a quiz", async ({ newVisitor, expectedErrors }) => {
  expectedErrors.push(/400 .* at .*\/api\/(uploads|sets)$/);
  const ann = await newVisitor();
  await becomeMember(ann, "Ann");
  await visit(ann, "/sets");
  await link(ann, "Make a set").click();
  const script = { name: "trap.jpg", mimeType: "image/jpeg", buffer: Buffer.from("<svg onload='alert(1)'/>") };
  const files = [...(await photos(ann, ["red"], 2400)), script, ...(await photos(ann, COLOURS.slice(1)))];
  const held: Route[] = [];
  await ann.route("**/api/uploads", (route) => void held.push(route), { times: 1 });
  await ann.getByLabel("Add photos or sounds").setInputFiles(files);
  await expect(ann.getByRole("progressbar", { name: "Uploading 1 of 10" })).toBeVisible();
  await expect(button(ann, "Save the set")).toBeDisabled();
  await expect.poll(() => held.length).toBe(1);
  await held[0]?.continue();
  await expect(labels(ann)).toHaveCount(9);
  await expect(ann.getByText("trap.jpg: A picture is a JPEG")).toBeVisible();
  await expect(ann.locator("img.set-thumbnail").first()).toHaveJSProperty("naturalWidth", 1600);
  await expectAccessible(ann, "set-photos");

  await ann.getByLabel("Title").fill("Colours");
  await labels(ann).last().fill("");
  await ann.reload();
  await expect(ann.getByLabel("Title")).toHaveValue("Colours");
  await button(ann, "Save the set").click();
  await expect(ann.getByText("The right answer is missing.")).toBeVisible();
  await expect(labels(ann).last()).toBeFocused();
  await labels(ann).last().fill("gray");
  await button(ann, "Save the set").click();
  await expect(ann.getByText("9 pictures")).toBeVisible();
  await expectAccessible(ann, "set-page");

  const bob = await newVisitor();
  await visit(bob, await ann.getByRole("textbox", { name: "The set’s link" }).inputValue());
  await expect(link(bob, "Edit the set")).toBeHidden();
  await link(bob, "Play as a quiz").click();
  await bob.getByLabel("Questions").fill("2");
  await expectAccessible(bob, "set-quiz-form");
  await button(bob, "Start the quiz").click();
  for (const sequence of [1, 2]) {
    await expect(bob.getByRole("heading", { name: `Question ${sequence} of 2` })).toBeVisible();
    await option(bob, await colourOf(bob.getByAltText("The clue"))).click();
    await expect(verdict(bob)).toContainText("Right!");
    await verdict(bob).getByRole("button").click();
  }
  await expect(bob.getByRole("heading", { name: "2 of 2" })).toBeVisible();
  await expectAccessible(bob, "set-quiz-results");
});

test("words, a written question and a spreadsheet make one set", async ({ newVisitor }) => {
  const ann = await newVisitor(SMALL_PHONE);
  await becomeMember(ann, "Ann");
  await visit(ann, "/sets/new");
  const sheet =
    "Our quiz\n;Question;Answer 1;Answer 2;Answer 3;Answer 4;Time limit (sec);Correct answer(s)\n" +
    "1;Which of these animals of the sea and of the air are mammals?;Whale;Shark;Bat;Gull;120;1,3\n2;Lost?;a;b;;;20;4\n3;;;;;;;\n";
  await ann.getByLabel("Import a spreadsheet").setInputFiles({ name: "Pub_night.csv", mimeType: "text/csv", buffer: Buffer.from(sheet) });
  await expect(ann.getByText("Row 4: What it gives as right is not one of its filled answers.")).toBeVisible();
  await expectAccessible(ann, "set-preview");
  await button(ann, "Add 1 item").click();
  await button(ann, "Save the set").click();
  await expect(ann.getByRole("heading", { name: "Pub night" })).toBeVisible();
  const setPage = ann.url();

  await link(ann, "Play as a quiz").click();
  await ann.getByRole("radio", { name: "With friends" }).check();
  await button(ann, "Open a room").click();
  await button(ann, "Start the quiz").click();
  const tv = await newVisitor(TV);
  await visit(tv, `${ann.url()}/tv`);
  await expect(tv.getByText("are mammals?")).toBeVisible();
  await expect(tv.getByRole("heading", { level: 1 })).toHaveText("Pub night");
  await expectAccessible(tv, "set-question");
  await expectAccessible(ann, "set-question");
  await option(ann, "Bat").click();
  await expect(verdict(ann)).toContainText("Right!");
  await expect(ann.locator(".quiz-option[data-state=right]")).toHaveCount(2);

  await visit(ann, `${setPage}/edit`);
  await button(ann, "Paste words").click();
  await ann.getByLabel("One word or phrase on each line").fill("Oak\nAsh\nCapital of Peru = Lima");
  await button(ann, "Add 3 items").click();
  await button(ann, "Remove Ash").click();
  await button(ann, "Undo").click();
  await button(ann, "Remove Oak").click();
  await button(ann, "Write a question").click();
  await ann.getByLabel("Question", { exact: true }).fill("2 + 2?");
  await labels(ann).last().fill("4");
  await ann.getByLabel("Wrong answers").fill("3\n5");
  await expectAccessible(ann, "set-editor");
  await button(ann, "Save the set").click();
  await expect(link(ann, "Edit the set")).toBeVisible();
  expect(await (await ann.request.get(setPage.replace("/sets/", "/api/sets/"))).json()).toMatchObject({
    items: [
      { label: "Whale", also_right: ["Bat"], seconds: 120 },
      { label: "Ash" },
      { label: "Lima", question: "Capital of Peru" },
      { label: "4", question: "2 + 2?", wrong: ["3", "5"] },
    ],
  });
  const download = ann.waitForEvent("download");
  await link(ann, "Excel").click();
  expect((await download).suggestedFilename()).toBe("Pub-night.xlsx");
  await button(ann, "Delete the set").click();
  await ann.getByRole("alertdialog").getByRole("button", { name: "Delete the set" }).click();
  await expect(link(ann, "Make a set")).toBeVisible();
  await expect(ann.getByText("Pub night")).toBeHidden();
});

test("an operator looks into a set, removes it, and turns uploads off", async ({ newVisitor, hall }) => {
  const olga = await newVisitor();
  await becomeMember(olga, "Olga");
  execFileSync(BINARY, ["admin", "olga", "--data-dir", hall.dataDir]);
  await olga.request.post("/api/sets", { data: { title: "Rude words", items: [{ label: "Bother" }] } });
  await visit(olga, "/admin");
  await link(olga, "Members’ sets").click();
  await link(olga, "Look inside").click();
  await expect(olga.getByText("Bother")).toBeVisible();
  await expectAccessible(olga, "console-set");
  await button(olga, "Remove").click();
  await olga.getByRole("alertdialog").getByRole("button", { name: "Remove" }).click();
  await expect(olga.getByText("No member has made a set.")).toBeVisible();

  await link(olga, "Settings").click();
  await olga.getByLabel("Let members upload pictures and sounds").uncheck();
  await Promise.all([olga.waitForEvent("load"), button(olga, "Save").click()]);
  await hydrated(olga);
  await visit(olga, "/sets/new");
  await expect(olga.getByText("This hall takes no photos or sounds.")).toBeVisible();
  await expect(olga.getByLabel("Add photos or sounds")).toBeHidden();
});

test("the longest answers fit a TV, and the last stays up for its presenter", async ({ newVisitor }) => {
  const [host, tv] = [await newVisitor(SMALL_PHONE), await newVisitor(TV)];
  await becomeMember(host, "Ann");
  const hal = await ApiPlayer.of(host);
  const [label, ...wrong] = [1, 2, 3, 4, 5, 6].map((number) => `${number} ${"a rather long answer ".repeat(6)}`.slice(0, 120));
  const items = [{ label, wrong, question: "Which of these is it? ".repeat(13) }];
  const { id } = await hal.post<{ id: string }>("/api/sets", { title: "T".repeat(60), items });
  const settings = { set: id, multiplayer: true, presenting: true };
  const { token: room } = await hal.post<{ token: string }>("/api/games/", settings);
  const pupil = await ApiPlayer.join(new URL(host.url()).origin, room, "Pip");
  await visit(host, `/room/${room}`);
  await visit(tv, `/room/${room}/tv`);
  await button(host, "Start the quiz").click();
  const last = tv.locator(".quiz-option").nth(5);
  await expect(last).toBeInViewport({ ratio: 1 });
  await expectAccessible(tv, "set-longest");
  await pupil.act(room, { type: "answer", sequence: 1, name: wrong[0] });
  await expect(tv.locator(".quiz-verdict")).toBeInViewport({ ratio: 0.99 });
  await expect(last).toBeInViewport({ ratio: 1 });
  await expect(tv.locator(".quiz-final")).toBeVisible();
  await host.locator(".quiz-verdict .button").click();
  await expect(button(host, "Rematch")).toBeVisible();
  await expectAccessible(host, "set-longest-results");
});
