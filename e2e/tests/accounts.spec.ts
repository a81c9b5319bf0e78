import { execFileSync } from "node:child_process";
import { generateKeyPairSync, sign } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import { button, startGame, win } from "../support/bingo";
import { DESKTOP, expect, expectAccessible, hydrated, test, visit } from "../support/fixtures";
import { BINARY } from "../support/hall";

const PASSWORD = "correct horse";
const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name });
const heading = (page: Page, name: string) => page.getByRole("heading", { name });

async function post(page: Page, path: string, data = {}): Promise<Record<string, string>> {
  return (await page.request.post(path, { data, failOnStatusCode: true })).json() as Promise<Record<string, string>>;
}

async function becomeGuest(page: Page, name: string): Promise<void> {
  await page.goto("/");
  await page.getByLabel("What should we call you?").fill(name);
  await button(page, "Save").click();
  await expect(link(page, "Your profile")).toBeVisible();
}

async function signIn(page: Page, password: string): Promise<void> {
  await page.getByLabel("Login name").fill("Ada");
  await page.getByLabel("Password").fill(password);
  await button(page, "Sign in").click();
}

async function addPassword(page: Page): Promise<void> {
  await page.getByLabel("Login name").fill("ada");
  await page.getByLabel("New password").fill(PASSWORD);
  await button(page, "Add a password").click();
  await expect(page.getByText("You can now sign in on any device")).toBeVisible();
}

test("an account moves between browsers, with its coins and its games", async ({ hall, newVisitor, expectedErrors }) => {
  expectedErrors.push(/401 .*account\/sign_in/);
  const [phone, ben, desk] = [await newVisitor(), await newVisitor(), await newVisitor(DESKTOP)];
  await startGame(phone, ben);
  await win(phone);
  const room = phone.url().split("/").pop()!;
  await ben.close();
  await link(phone, /^Back to the hall/).click();
  await link(phone, "Your profile").click();
  await expect(link(phone, /Won 7,000/)).toBeVisible();
  await expectAccessible(phone, "profile");
  await link(phone, "Add a password").click();
  await expect(heading(phone, "Keep your coins")).toBeVisible();
  await expectAccessible(phone, "account-guest");
  await addPassword(phone);

  await visit(desk, "/");
  await link(desk, "Sign in").click();
  await signIn(desk, "a wrong guess");
  await expect(desk.getByText("do not match")).toBeVisible();
  await expectAccessible(desk, "sign-in");
  await signIn(desk, PASSWORD);
  await link(desk, /Your profile: 103,500/).click();
  await link(desk, /^Coins/).click();
  await expect(desk.locator(".entries li")).toHaveText([/Pot won.*\+7,000/, /Stake.*−3,500/, /Welcome/]);
  await expectAccessible(desk, "statement");

  // The replay and the proof need nothing but the record.
  await hall.expireRoom(room);
  await link(desk, /^Games/).click();
  await link(desk, /Won 7,000/).click();
  await expect(heading(desk, "Bingo! You won")).toBeVisible();
  await expect(heading(desk, "Your browser checked this draw")).toBeVisible();
  await expect(desk.locator(".all-cards .lined")).toHaveCount(3);
  await button(desk, "Next call").click();
  await button(desk, "Next call").click();
  await expect(desk.locator(".call-order li")).toHaveCount(2);
  await expect(desk.locator(".all-cards .lined")).toHaveCount(0);
  await expectAccessible(desk, "bingo-replay");

  await visit(desk, "/profile/account");
  await desk.getByLabel("Current password").fill(PASSWORD);
  await desk.getByLabel("New password").fill("battery staple");
  await button(desk, "Change password").click();
  await expect(desk.getByText("Password changed")).toBeVisible();
  await visit(phone, "/profile");
  await phone.getByRole("main").getByRole("link", { name: "Sign in" }).click();
  await signIn(phone, "battery staple");
  await expect(link(phone, "Your profile")).toBeVisible();

  await link(desk, /^Account/).click();
  await desk.getByLabel("On every device").check();
  await button(desk, "Sign out").click();
  await expect(heading(desk, "Welcome back")).toBeVisible();
  await visit(phone, "/sign-in");
  await expect(link(phone, "Your profile")).toBeHidden();
  await signIn(phone, "battery staple");
  await link(phone, "Your profile").click();
  await link(phone, /^Account/).click();
  await phone.getByText("Delete this account").click();
  await phone.getByLabel("Your password").fill("battery staple");
  await phone.getByLabel("cannot be undone").check();
  await expectAccessible(phone, "account");
  await button(phone, "Delete my account").click();
  await expect(heading(phone, "New here?")).toBeVisible();
  expect(execFileSync(BINARY, ["audit", "--data-dir", hall.dataDir]).toString()).toContain("96500  in 1 wallets");
});

test("a past quiz and a past table open after their rooms have gone", async ({ hall, newVisitor }) => {
  const page = await newVisitor();
  await visit(page, "/poker");
  await button(page, "Play now").click();
  await page.locator(".my-turn").getByRole("button", { name: "Fold" }).click();
  const table = page.url().split("/").pop()!;
  await page.goto("about:blank");
  await post(page, `/api/tables/${table}/leave`);
  const quiz = (await post(page, "/api/games/", { length: 1 })).token!;
  const question = (await (await page.request.get(`/api/games/${quiz}/question`)).json()) as { id: string };
  await post(page, "/api/answers/", { question_id: question.id });
  for (const room of [table, quiz]) await hall.expireRoom(room);

  await visit(page, "/profile");
  await expectAccessible(page, "profile-games");
  await link(page, /Named 0 of 1/).click();
  await expect(heading(page, "The birds")).toBeVisible();
  await page.goBack();
  await link(page, /Played 1 hand/).click();
  await page.getByRole("button", { name: "Hand 1" }).click();
  await expect(page.getByText("The deck is the shuffle of the committed seed")).toBeVisible();
});

test("the forms work without scripts, and the statement pages", async ({ hall, newVisitor }) => {
  const page = await newVisitor({ javaScriptEnabled: false });
  await becomeGuest(page, "Ada");
  await page.goto("/profile/account");
  await addPassword(page);
  for (let gift = 1; gift <= 50; gift++) execFileSync(BINARY, ["grant", "ada", "1", "--data-dir", hall.dataDir]);
  await page.context().clearCookies();
  await page.goto("/sign-in");
  await signIn(page, "a wrong guess");
  await expect(page.getByText("do not match")).toBeVisible();
  await signIn(page, PASSWORD);
  await page.goto("/profile/coins");
  await expect(page.locator(".entries li")).toHaveCount(50);
  await link(page, "Older").click();
  await expect(page.locator(".entries li")).toHaveText([/Welcome/]);
});

test("the leaderboards show public games, and names stay text", async ({ newVisitor }) => {
  const [ada, ben] = [await newVisitor(), await newVisitor(DESKTOP)];
  let lobby = "";
  for (const [page, name] of [[ada, "<i>Ada</i> of Lovelace"], [ben, "Ben"]] as const) {
    await becomeGuest(page, name);
    const { player_id: alien_id } = (await (await page.request.get("/api/me")).json()) as { player_id: string };
    lobby = (await post(page, "/api/game/join", { alien_id, buy_in_amount: 3500 })).lobby_id!;
    const grid = [1, 4, 7].map((first) => [first, first + 1, first + 2]);
    await post(page, `/api/game/${lobby}/numbers/select`, { alien_id, numbers: grid.flat() });
    await post(page, `/api/game/${lobby}/numbers/arrange`, { alien_id, grid });
  }
  await visit(ada, `/room/${lobby}`);
  for (const page of [ada, ben]) await post(page, `/api/rooms/${lobby}/actions`, { type: "ready" });
  await win(ada);

  await visit(ben, "/");
  await link(ben, "Leaderboards").click();
  await visit(ada, "/leaderboards?period=all_time");
  for (const page of [ada, ben]) {
    await expect(page.locator("table tbody tr")).toHaveText([/1.*<i>Ada<\/i>.*\+3,500/, /2.*Ben.*−3,500/]);
    await expectAccessible(page, "leaderboards");
  }
  await link(ben, "Bird quiz").click();
  await expect(ben.getByText("Nobody is on this board yet")).toBeVisible();
});

test.describe("with an outside issuer", () => {
  const SITE = "http://platform.test";
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });

  test.use({
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    config: async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "parlour-keys-"));
      writeFileSync(join(folder, "keys.json"), JSON.stringify({ keys: [publicKey.export({ format: "jwk" })] }));
      await use(`[issuer]
        issuer = "${SITE}"
        audience = "hall"
        algorithms = ["RS256"]
        jwks_file = '${join(folder, "keys.json")}'
        sign_in_url = "${SITE}/play"`);
      rmSync(folder, { recursive: true });
    },
  });

  test("its page hands a browser over to the hall", async ({ hall, newVisitor }) => {
    const claims = { iss: SITE, aud: "hall", sub: "user_abc123", name: "Ada", exp: Math.floor(Date.now() / 1000) + 600 };
    const signed = [{ alg: "RS256" }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
    const token = `${signed}.${sign("sha256", Buffer.from(signed), privateKey).toString("base64url")}`;
    const page = await newVisitor();
    await page.route(`${SITE}/**`, (route) =>
      route.fulfill({
        contentType: "text/html",
        body: `<form method="post" action="${hall.url}/api/auth/handover">
          <input type="hidden" name="token" value="${token}">
          <input type="hidden" name="next" value="/profile/account"><button>Play</button></form>`,
      }),
    );
    await visit(page, "/sign-in");
    await link(page, "Go there").click();
    await button(page, "Play").click();
    await expect(heading(page, "Ada")).toBeVisible();
    await expect(page.getByText("user_abc123")).toBeVisible();
    await hydrated(page);
    await button(page, "Sign out").click();
    await expect(link(page, "Go there")).toBeVisible();
  });
});
