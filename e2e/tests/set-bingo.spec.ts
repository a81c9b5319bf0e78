// Bingo night on a member's photos, on sounds, and on the birds.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import { button } from "../support/bingo";
import { SMALL_PHONE, TV, expect, expectAccessible, test, visit } from "../support/fixtures";

test.use({ config: "[limits]\nactions_per_10s = 1000\n" });

const PHONE = { viewport: { width: 390, height: 720 } };
const FRUIT = "Apple,Blackcurrant,Cherry,Damson,Elderberry,Fig,Gooseberry,Honeydew melon,Kiwi,Lemon,Mango,Nectarine".split(",");

interface View {
  called: number[];
  answer: number | null;
  settings: { items: { edition: string; labels: { number: number; label: string }[] } };
}

const roomOf = (page: Page): string => `/api/rooms/${new URL(page.url()).pathname.split("/")[2]}`;
const viewOf = async (page: Page): Promise<View> => (await (await page.request.get(roomOf(page))).json()) as View;
const nameOf = (view: View, number?: number | null): string =>
  view.settings.items.labels.find((item) => item.number === number)!.label;

async function call(host: Page, times: number): Promise<void> {
  for (let made = 0; made < times; made++)
    await expect(await host.request.post(`${roomOf(host)}/actions`, { data: { type: "call" } })).toBeOK();
}

async function becomeMember(page: Page): Promise<void> {
  await page.request.post("/api/page/hall/name", { form: { name: "Hal" } });
  await page.request.post("/api/auth/register", { data: { login: "hal", password: "a long password" } });
}

/** Opens a room from the entrance, and brings in a player and a TV. */
async function gather(host: Page, player: Page, tv: Page): Promise<void> {
  await button(host, "Open a room").click();
  const code = await host.locator(".room-code").innerText();
  await visit(player, `/join/${code}`);
  await button(player, "Join the game").click();
  await expect(button(player, "Join the game")).toBeHidden();
  await visit(tv, `/tv/${code}`);
}

const picturesHaveLoaded = (page: Page): Promise<unknown> =>
  page.waitForFunction(() => document.images.length > 0 && [...document.images].every((image) => image.naturalWidth > 0));

async function expectToFit(tv: Page): Promise<void> {
  expect(await tv.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBeLessThanOrEqual(0);
}

test("a set of photos is printed, and played on paper, a phone and the TV", async ({ newVisitor, expectedErrors }, info) => {
  expectedErrors.push(/status of 400 .*room\/act/);
  const [host, ada, tv] = [await newVisitor(PHONE), await newVisitor(SMALL_PHONE), await newVisitor(TV)];
  await becomeMember(host);
  await visit(host, "/sets/new");
  const photos = await host.evaluate((names) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 300 });
    const pen = canvas.getContext("2d")!;
    return names.map((name, at) => {
      pen.fillStyle = `hsl(${at * 30} 60% 45%)`;
      pen.fillRect(0, 0, 400, 300);
      Object.assign(pen, { fillStyle: "white", font: "200px serif" }).fillText(name[0]!, 130, 220);
      return canvas.toDataURL("image/jpeg").split(",")[1]!;
    });
  }, FRUIT);
  const files = photos.map((photo, at) => ({ name: `${FRUIT[at]}.jpg`, mimeType: "image/jpeg", buffer: Buffer.from(photo, "base64") }));
  await host.getByLabel("Title").fill("Fruit <b>bowl</b>");
  await host.getByLabel("Add photos or sounds").setInputFiles(files);
  await expect(host.getByRole("button", { name: "Remove Nectarine" })).toBeVisible();
  await button(host, "Save the set").click();
  await host.getByRole("link", { name: "Play it as bingo" }).click();
  await expect(host.getByText("All 12 items are in play")).toBeVisible();
  await expect(host.getByRole("radio", { name: "4 × 4" })).toBeDisabled();
  await host.getByLabel("Deck").fill("Class 3");
  await expectAccessible(host, "items-entrance");

  const opened = host.waitForEvent("popup");
  await host.getByLabel("How many").fill("8");
  await button(host, "Show the pages").click();
  const sheets = await opened;
  await picturesHaveLoaded(sheets);
  const pdf = await sheets.pdf({ format: "A4", path: info.outputPath("photos.pdf") });
  expect(pdf.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(2);
  const paper = sheets.locator(".paper-card").nth(1);
  const [serial, printed] = [await paper.locator("b").innerText(), await paper.locator(".face").allInnerTexts()];

  await gather(host, ada, tv);
  await expect(paper).toContainText(`class 3, edition ${(await viewOf(host)).settings.items.edition}`);
  await expect(tv.getByText("Fruit <b>bowl</b>")).toBeVisible();
  await expectAccessible(tv, "items-lobby-tv");
  // A list that the hall refuses stops Start, or those cards could never win.
  await host.getByLabel("Cards in play").fill("1 till 8");
  await button(host, "Start").click();
  await expect(host.locator(".toast", { hasText: "List them like" })).toBeInViewport();
  await expect(host.getByLabel("Cards in play")).toBeFocused();
  await host.getByLabel("Cards in play").fill("1-8");
  await button(host, "Start").click();
  await button(host, "Next call").click();
  await expect(tv.locator(".night-items .called")).toHaveCount(1);
  const view = await viewOf(host);
  await expect(tv.locator(".night-headline")).toHaveText(nameOf(view, view.called[0]));
  await ada.locator(".night-hand button").first().click();
  for (const [page, screen] of [[ada, "items-phone"], [tv, "items-tv"]] as const) {
    await picturesHaveLoaded(page);
    await expectAccessible(page, screen);
  }
  await expectToFit(tv);

  await call(host, 11);
  await host.getByLabel("Check a paper card").fill(serial);
  await button(host, "Check").click();
  await expect(host.getByText("A winner: A line")).toBeVisible();
  await expect(host.locator(".night-check .face")).toHaveText(printed);
  await button(ada, "Bingo!").click();
  await expect(tv.locator(".night-winners .night-card")).toHaveCount(2);
  await expectAccessible(tv, "items-tv-won");
  await button(host, "Next prize").click();
  await button(ada, "Bingo!").click();
  await button(host, "Finish").click();
  await expect(ada.getByText("This browser’s random bytes were part of the draw")).toBeVisible();
  await expect(tv.getByText("Every prize is won")).toBeVisible();
  await expectAccessible(tv, "items-tv-finish");
  await expectToFit(tv);
});

test("bird bingo names a picture only after the next call", async ({ newVisitor }) => {
  const [host, ada, tv] = [await newVisitor(PHONE), await newVisitor(SMALL_PHONE), await newVisitor(TV)];
  await visit(host, "/classic_bingo");
  await host.getByRole("link", { name: "Birds", exact: true }).click();
  await host.getByRole("radio", { name: "Name the picture" }).check();
  await gather(host, ada, tv);
  await button(host, "Start").click();
  await button(host, "Next call").click();
  await expect(ada.getByText("What is this?").first()).toBeVisible();
  const view = await viewOf(host);
  const bird = nameOf(view, view.answer);
  await host.getByText("The answer").click();
  await expect(host.locator(".night-answer")).toContainText(bird);
  await picturesHaveLoaded(tv);
  await expect(tv.locator(".night-stage")).not.toContainText(bird);
  await expect(tv.locator(".night-items .called")).toHaveCount(0);
  await call(host, 1);
  await expect(tv.locator(".night-previous")).toContainText(bird);
  await expect(tv.locator(".night-items .called")).toHaveText([bird]);
  await expect(button(ada, "Bingo!")).toBeInViewport({ ratio: 1 });
  for (const [page, screen] of [[ada, "birds-phone"], [tv, "birds-tv"], [host, "birds-desk"]] as const)
    await expectAccessible(page, screen);
  await expectToFit(tv);
});

test("the TV plays a sound unasked, and a phone at a tap", async ({ newVisitor }) => {
  const [host, tv] = [await newVisitor(SMALL_PHONE), await newVisitor(TV)];
  await becomeMember(host);
  const data = readFileSync(join(import.meta.dirname, "../../packs/fixtures/tagged.wav"));
  const { file } = (await (await host.request.post("/api/uploads", { data })).json()) as { file: string };
  const items = FRUIT.map((label) => ({ label, sound: file }));
  const { id } = (await (await host.request.post("/api/sets", { data: { title: "Crunch", items } })).json()) as { id: string };
  const opened = await host.request.post("/api/rooms", { data: { game: "classic_bingo", settings: { set: id } } });
  const { code } = (await opened.json()) as { code: string };
  await visit(host, `/join/${code}`);
  await visit(tv, `/tv/${code}`);
  await tv.locator("body").click();
  await button(host, "Start").click();
  await button(host, "Next call").click();
  const played = (page: Page) => (): Promise<number> => page.locator("audio").evaluate((audio: HTMLAudioElement) => audio.played.length);
  await expect.poll(played(tv)).toBe(1);
  expect(await played(host)()).toBe(0);
  await button(host, "Play the sound").click();
  await expect.poll(played(host)).toBe(1);
  // This host plays too, and must not have to scroll to claim.
  await host.evaluate(() => scrollTo(0, 0));
  await expect(button(host, "Bingo!")).toBeInViewport({ ratio: 1 });
  await expectAccessible(host, "sounds-desk");
  await expectAccessible(tv, "sounds-tv");
});
