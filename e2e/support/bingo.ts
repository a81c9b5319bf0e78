// Bingo as a player plays it: by what is on the screen.

import type { Locator, Page } from "@playwright/test";

import { expect, visit } from "./fixtures";

export const button = (page: Page, name: string): Locator =>
  page.getByRole("button", { name, exact: true });
export const cells = (page: Page): Locator =>
  page.getByRole("group", { name: "Your card" }).getByRole("button");
export const latestBall = (page: Page): Locator => page.locator(".latest-ball .ball");

export const marked = (page: Page): Locator => page.locator(".cell[aria-pressed=true]");

export async function balanceOf(page: Page): Promise<number> {
  const wallet = (await (await page.request.get("/api/wallet")).json()) as { balance: number };
  return wallet.balance;
}

/** Makes the browser a guest called Ada, and takes her to a private room with these settings. */
export async function openRoomByApi(page: Page, settings: object): Promise<void> {
  await page.request.post("/api/page/hall/name", { form: { name: "Ada" } });
  const opened = await page.request.post("/api/game/private", { data: settings });
  await visit(page, `/join/${((await opened.json()) as { code: string }).code}`);
}

/** Opens a private room with a stake of 3,500, and returns its code. */
export async function hostRoom(page: Page, name: string): Promise<string> {
  await visit(page, "/");
  const form = page.locator("form", { hasText: "Host your friends" });
  await form.getByLabel("3,500").check();
  await form.getByLabel("Your name").fill(name);
  await button(page, "Open a room").click();
  return page.locator(".room-code").innerText();
}

export async function takeSeat(page: Page, name: string): Promise<void> {
  await page.getByLabel("Your name").fill(name);
  await button(page, "Join the game").click();
  await expect(page.getByRole("heading", { name: "Pick nine numbers" })).toBeVisible();
}

export async function makeCard(page: Page): Promise<void> {
  await button(page, "Quick pick").click();
  await button(page, "Place them").click();
  await button(page, "Lock in card").click();
}

/** Seats Ada and Ben in a private room, and plays up to the first ball. */
export async function startGame(ada: Page, ben: Page): Promise<void> {
  await visit(ben, `/join/${await hostRoom(ada, "Ada")}`);
  await takeSeat(ben, "Ben");
  await makeCard(ada);
  await makeCard(ben);
  await button(ada, "Start").click();
  await expect(latestBall(ada)).toBeVisible();
}

/** Marks each of the two balls in sight until the marks make a line. */
export async function markUntilLine(page: Page): Promise<void> {
  // In the page, so that a busy machine cannot make the player blink.
  await page.waitForFunction(
    () => {
      const shown = [...document.querySelectorAll(".caller .ball")].map((ball) => ball.textContent);
      for (const cell of document.querySelectorAll<HTMLElement>(".cell[aria-pressed=false]")) {
        if (shown.includes(cell.textContent)) cell.click();
      }
      return document.querySelector(".cell.lined") !== null;
    },
    undefined,
    { polling: 50, timeout: 150_000 },
  );
}

export async function win(page: Page): Promise<void> {
  await markUntilLine(page);
  await button(page, "Bingo!").click();
  await expect(page.getByRole("heading", { name: "Bingo! You won" })).toBeVisible();
}
