// Looking after a hall from a phone.

import { join } from "node:path";

import type { Page } from "@playwright/test";

import { balanceOf, button, hostRoom, takeSeat } from "../support/bingo";
import { SMALL_PHONE, TV, expect, expectAccessible, hydrated, test, visit } from "../support/fixtures";
import type { Hall } from "../support/hall";
import { doubleTap } from "../support/taps";

const OPERATORS_PHONE = { viewport: { width: 390, height: 720 } };
const LONG_NAME = "Wolfeschlegelsteinhausen";
const tab = (page: Page, name: string) => page.getByRole("navigation", { name: "Console" }).getByRole("link", { name });
const confirm = (page: Page, name: string) => page.getByRole("alertdialog").getByRole("button", { name }).click();

async function claim(page: Page, hall: Hall): Promise<void> {
  await expect.poll(() => hall.claimPath).not.toBe("");
  await visit(page, hall.claimPath);
  await page.getByLabel("Your name").fill("Olga");
  await page.getByLabel("Login name").fill("olga");
  await page.getByLabel("New password").fill("correct horse");
  await expectAccessible(page, "claim");
  await button(page, "Make me the operator").click();
  await expect(page.getByRole("heading", { name: "Health" })).toBeVisible();
}

/** Has a page ask for the notice now, as it does when it comes back into sight. */
async function comeBack(page: Page): Promise<void> {
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
}

test("an operator sees who is on, deals with a name, closes a room and resets a password", async ({ hall, newVisitor, expectedErrors }) => {
  const [olga, ada, ben] = [await newVisitor(OPERATORS_PHONE), await newVisitor(OPERATORS_PHONE), await newVisitor()];
  await claim(olga, hall);
  await expectAccessible(olga, "console-home");
  const code = await hostRoom(ada, "Ada");
  await visit(ben, `/join/${code}`);
  await takeSeat(ben, "Smelly Ada");
  await ben.request.post(`/api/rooms/${ben.url().split("/").pop()}/actions`, { data: { type: "chat", text: "You all stink" } });

  await test.step("see who is on", async () => {
    await tab(olga, "People").click();
    await expect(olga.locator(".entries b")).toHaveText(["Ada", "Olga", "Smelly Ada"]);
    await expectAccessible(olga, "console-people");
  });

  await test.step("deal with a reported name and a chat line", async () => {
    await button(ada, "Room menu").click();
    await expectAccessible(ada, "report-menu");
    await button(ada, "Report the name Smelly Ada").click();
    await confirm(ada, "Report");
    await expect(ada.getByText("Reported. Thank you.")).toBeVisible();
    await button(ada, "Close").click();
    await ada.getByRole("button", { name: /^Chat/ }).click();
    await expectAccessible(ada, "report-chat");
    await button(ada, "Report this line by Smelly Ada").click();
    await Promise.all([ada.waitForResponse("**/room/report"), confirm(ada, "Report")]);

    await tab(olga, "Reports").click();
    await expect(olga.getByRole("blockquote")).toHaveText("You all stink");
    await expectAccessible(olga, "console-reports");
    await olga.getByLabel("New name").fill("Ben");
    await button(olga, "Rename").click();
    await expect(ada.locator(".chat-log b")).toHaveText("Ben");
    await expect(olga.getByRole("article")).toHaveCount(1);
    await button(olga, "Dismiss").click();
    await confirm(olga, "Dismiss");
    await expect(olga.getByText("No report is waiting.")).toBeVisible();
  });

  await test.step("close a room", async () => {
    await tab(olga, "Rooms").click();
    await expect(olga.getByRole("article")).toContainText("Ada, Ben");
    await expectAccessible(olga, "console-rooms");
    await doubleTap(button(olga, "Close the room"));
    await expect(olga.getByRole("alertdialog")).toContainText(code);
    expect(await balanceOf(ada)).toBe(96_500);
    await expectAccessible(olga, "console-confirm");
    await confirm(olga, "Close the room");
    await expect(olga.getByText("No room is open.")).toBeVisible();
    await expect.poll(() => balanceOf(ada)).toBe(100_000);
  });

  await test.step("reset a password", async () => {
    await ada.request.post("/api/auth/register", { data: { login: "ada", password: "long forgotten" } });
    await ada.context().clearCookies();
    await visit(ada, "/sign-in");
    await expect(ada.getByText("Ask Olga for a reset link.")).toBeVisible();
    await tab(olga, "People").click();
    await olga.getByLabel("Name or login name").fill("ADA");
    await button(olga, "Find").click();
    await expect(olga.locator(".entries b")).toHaveText(["Ada"]);
    await hydrated(olga);
    await olga.getByRole("link", { name: /^Ada/ }).click();
    await button(olga, "Make a reset link").click();
    await expect(olga.getByLabel("The link")).toHaveValue(/reset/);
    await expectAccessible(olga, "console-reset-link");
    const link = await olga.getByLabel("The link").inputValue();

    await visit(ada, link);
    await ada.getByLabel("New password").fill("battery staple");
    await button(ada, "Show password").click();
    await expect(ada.getByLabel("New password")).toHaveAttribute("type", "text");
    await expectAccessible(ada, "reset");
    await button(ada, "Set password").click();
    await expect(ada.getByRole("heading", { name: "Ada" })).toBeVisible();
    expectedErrors.push(/403 .*\/reset/);
    await visit(ada, link);
    await expect(ada.getByText("That link has been used")).toBeVisible();
  });
});

test("a gift whose answer is lost arrives once, and a backup downloads", async ({ hall, newVisitor, expectedErrors }) => {
  expectedErrors.push(/ERR_FAILED .*\/grant/, /401 .*\/admin$/);
  const [olga, player] = [await newVisitor(SMALL_PHONE), await newVisitor(SMALL_PHONE)];
  await claim(olga, hall);
  await visit(player, "/admin");
  await expect(player.getByText("Sign in to see this page.")).toBeVisible();
  await hostRoom(player, LONG_NAME);

  await button(olga, "Run the audit").click();
  await expect(olga.getByText("Just now · balanced")).toBeVisible();
  await button(olga, "Download a backup").click();
  const [download] = await Promise.all([olga.waitForEvent("download"), confirm(olga, "Download a backup")]);
  expect([download.suggestedFilename(), await download.failure()]).toEqual([expect.stringMatching(/^parlour-.*\.backup$/), null]);
  await expectAccessible(olga, "console-home");

  await tab(olga, "People").click();
  await olga.getByRole("link", { name: LONG_NAME }).click();
  await olga.route("**/grant", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await olga.getByLabel("Coins").fill("5000");
  await expectAccessible(olga, "console-person");
  await doubleTap(button(olga, "Give"));
  await expect(olga.getByRole("alertdialog")).toContainText(`Give 5,000 coins to ${LONG_NAME}?`);
  await confirm(olga, "Give");
  await expect(olga.getByText("The coins are in their wallet.")).toBeVisible();
  expect(await balanceOf(player)).toBe(101_500);
  await visit(olga, "/admin/log");
  await expect(olga.locator(".entries li")).toHaveText([/^Gave 5,000 .* Olga/, /backup/, /audit/, /^Made Olga/]);
  await expectAccessible(olga, "console-log");
});

test("a hall takes its own name and looks, and a notice reaches a phone and a TV", async ({ hall, newVisitor }) => {
  const [olga, phone, tv] = [await newVisitor(SMALL_PHONE), await newVisitor(SMALL_PHONE), await newVisitor(TV)];
  await claim(olga, hall);
  await tab(olga, "Settings").click();
  await olga.getByLabel("Name", { exact: true }).fill("The Old Crown and Anchor");
  await olga.getByLabel("Accent colour").fill("#1259d6");
  await olga.getByRole("checkbox", { name: /hold’em/i }).uncheck();
  await Promise.all([olga.waitForEvent("load"), button(olga, "Save").click()]);
  await hydrated(olga);
  await olga.locator("[type=file]").setInputFiles(join(import.meta.dirname, "../../public/icon-192.png"));
  await button(olga, "Upload").click();
  await expect(olga.locator(".wordmark img")).toHaveJSProperty("naturalWidth", 192);
  await expectAccessible(olga, "console-settings");

  await visit(phone, "/sign-in");
  await expect(phone).toHaveTitle("Sign in · The Old Crown and Anchor");
  await expect(button(phone, "Sign in")).toHaveCSS("background-color", "rgb(18, 89, 214)");
  await expectAccessible(phone, "named-sign-in");
  await visit(phone, "/");
  await expect(phone.locator(".other-games a[href='/quiz']")).toBeVisible();
  await expect(phone.locator("a[href='/poker']")).toHaveCount(0);
  await visit(tv, `/tv/${await hostRoom(phone, "Ada")}`);

  const words = "Last orders at the bar! The hall closes at eleven tonight, so please finish your games and bring your glasses back. Thank you all for coming";
  await visit(olga, "/admin");
  await olga.getByLabel("Words for every screen").fill(words);
  await button(olga, "Post the notice").click();
  await confirm(olga, "Post the notice");
  await expect(button(olga, "Take it down")).toBeVisible();
  for (const screen of [phone, tv]) {
    await comeBack(screen);
    await expect(screen.getByText(words)).toBeInViewport({ ratio: 1 });
    await expectAccessible(screen, "notice");
  }
  expect(await tv.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBeLessThanOrEqual(0);
  await button(phone, "Close the notice").click();
  await expect(phone.getByText(words)).toBeHidden();
});
