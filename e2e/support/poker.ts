// Hold'em as a player plays it.

import type { Locator, Page } from "@playwright/test";

import { button } from "./bingo";
import { expect, hydrated, visit } from "./fixtures";

/** A button of the player's own turn, and not its twin among the moves chosen ahead. */
export const move = (page: Page, name: string): Locator =>
  page.locator(".my-turn").getByRole("button", { name, exact: true });

export async function hostTable(page: Page, name: string): Promise<string> {
  await visit(page, "/poker");
  await page.getByLabel("Your name").fill(name);
  await button(page, "Open a table").click();
  return page.locator(".invite .room-code").innerText();
}

export async function sitDown(page: Page, code: string, name: string, buyIn: number): Promise<void> {
  await page.goto(`/join/${code}`);
  await page.waitForURL("**/room/*");
  await hydrated(page);
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Buy-in").fill(String(buyIn));
  await button(page, "Sit down").click();
  await expect(page.locator(".seat.own")).toContainText(name);
}

/** Seats Ada and Ben with 1,000 chips each, and waits until Ada is to act. Returns the code. */
export async function dealHeadsUp(ada: Page, ben: Page): Promise<string> {
  const code = await hostTable(ada, "Ada");
  await sitDown(ben, code, "Ben", 1000);
  await expect(move(ada, "Call 5")).toBeVisible();
  return code;
}

/** Makes a move through the API, which is quicker than any finger. */
export async function act(page: Page, data: object): Promise<void> {
  const path = `/api/tables/${page.url().split("/").pop()}/actions`;
  await page.request.post(path, { data, failOnStatusCode: true });
}
