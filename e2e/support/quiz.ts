// The quiz as a player plays it. The tests know a bird as a birder would: by its picture.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { Locator, Page } from "@playwright/test";

import { button } from "./bingo";
import { expect, visit } from "./fixtures";

const BUILT_IN = join(import.meta.dirname, "../../packs/builtin");

export const options = (page: Page): Locator =>
  page.getByRole("group", { name: "Which bird is this?" }).getByRole("button");
export const verdict = (page: Page): Locator => page.getByRole("region", { name: "The answer" });

/** Opens the form, and picks radio buttons by their labels. */
export async function setUp(page: Page, length: number, ...choices: string[]): Promise<void> {
  await visit(page, "/quiz");
  for (const name of choices) await page.getByRole("radio", { name }).check();
  await page.getByLabel("Questions").fill(String(length));
}

export async function expectBird(page: Page, sequence: number): Promise<void> {
  await expect(page.getByRole("heading", { name: `Bird ${sequence} of` })).toBeVisible();
}

/** The names of the built-in bird on the screen, by the columns of its sheet. */
export async function recognise(page: Page): Promise<(column: string) => string> {
  const url = await page.getByAltText("The bird to name").getAttribute("src");
  const shown = await (await page.request.get(url ?? "")).text();
  const lines = readFileSync(join(BUILT_IN, "species.csv"), "utf8").trim().split("\n");
  const [header = [], ...rows] = lines.map((line) => line.split(","));
  const row = rows.find((cells) => readFileSync(join(BUILT_IN, cells.at(-1) ?? ""), "utf8") === shown);
  if (!row) throw new Error(`${url} is not a built-in plate`);
  return (column) => row[header.indexOf(column)] ?? "";
}

/** Taps the right option or a wrong one, and returns the bird's English name. */
export async function pick(page: Page, right: boolean): Promise<string> {
  const name = (await recognise(page))("name_en");
  const named = page.getByText(name, { exact: true });
  await options(page).filter(right ? { has: named } : { hasNot: named }).first().click();
  return name;
}

export async function joinQuiz(page: Page, code: string, name: string): Promise<void> {
  await visit(page, `/join/${code}`);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Join the quiz").click();
  await expect(button(page, "Join the quiz")).toBeHidden();
}

/** Seats guests with long names in the host's room, through the API, and returns their tokens. */
export async function seatGuests(host: Page, count: number): Promise<string[]> {
  const { origin, pathname } = new URL(host.url());
  const post = async (path: string, body: object, token?: string) => {
    const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await fetch(origin + path, { method: "POST", headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return (await response.json()) as { token?: string };
  };
  const tokens: string[] = [];
  for (let number = 1; number <= count; number++) {
    const { token } = await post("/api/auth/guest", { name: `Wilhelmina Wood ${number}` });
    await post(`${pathname.replace("/room/", "/api/rooms/")}/join`, {}, token);
    tokens.push(token ?? "");
  }
  return tokens;
}
