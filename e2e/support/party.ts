// A games night, and the players who come to it through the API.

import type { Page } from "@playwright/test";

import { button } from "./bingo";
import { expect, visit } from "./fixtures";

export interface PartyView {
  current: string | null;
  standings: { name: string; points: number }[];
}

/** A player without a page. */
export class ApiPlayer {
  private constructor(
    private readonly url: string,
    private readonly token: string,
  ) {}

  static async signUp(url: string, name: string): Promise<ApiPlayer> {
    const { token } = await new ApiPlayer(url, "").post<{ token: string }>("/api/auth/guest", { name });
    return new ApiPlayer(url, token);
  }

  static async join(url: string, party: string, name: string): Promise<ApiPlayer> {
    const player = await ApiPlayer.signUp(url, name);
    await player.post(`/api/rooms/${party}/join`, {});
    return player;
  }

  /** The player that a browser is, for moves that the test is not about. */
  static async of(page: Page): Promise<ApiPlayer> {
    const cookies = await page.context().cookies();
    const token = cookies.find(({ value }) => value.split(".").length === 3)?.value;
    return new ApiPlayer(new URL(page.url()).origin, token ?? "");
  }

  private send(path: string, body?: object): Promise<Response> {
    const headers = { "Content-Type": "application/json", ...(this.token && { Authorization: `Bearer ${this.token}` }) };
    return fetch(this.url + path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
  }

  async post<T>(path: string, body?: object): Promise<T> {
    const response = await this.send(path, body);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return (await response.json()) as T;
  }

  view<T>(room: string): Promise<T> {
    return this.post(`/api/rooms/${room}`);
  }

  act<T>(room: string, command: object): Promise<{ reply: T }> {
    return this.post(`/api/rooms/${room}/actions`, command);
  }

  /** Goes all in if it is this player's turn. The table may have moved on, so a refusal is let pass. */
  async shove(tournament: string): Promise<void> {
    const { table } = await this.view<{ table: string | null }>(tournament);
    if (!table) return;
    const state = (await (await this.send(`/api/rooms/${table}`)).json()) as {
      you: string;
      toAct?: string;
      turn: number;
      options?: { raise?: number[] };
    };
    if (state.toAct !== state.you) return;
    const amount = state.options?.raise?.[1];
    await this.send(`/api/rooms/${table}/actions`, { type: amount ? "raise" : "call", amount, turn: state.turn });
  }
}

export const roomOf = (page: Page): string => new URL(page.url()).pathname.split("/")[2] ?? "";

export async function joinParty(page: Page, code: string, name: string): Promise<void> {
  await visit(page, `/join/${code}`);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Join the party").click();
  await expect(button(page, "Join the party")).toBeHidden();
}

/** Opens a game's settings on the host's phone, and picks radio buttons by their labels. */
export async function choose(host: Page, game: string, ...choices: string[]): Promise<void> {
  await host.getByRole("button", { name: new RegExp(`^${game}`) }).click();
  await expect(button(host, "Play this next")).toBeVisible();
  for (const name of choices) await host.getByRole("radio", { name, exact: true }).check();
}

export async function expectGame(title: string, ...pages: Page[]): Promise<void> {
  for (const page of pages) await expect(page.locator(".room-title h1")).toHaveText(title);
}

/** Checks that a TV shows all of a screen without scrolling. */
export async function expectFits(tv: Page, screen: string): Promise<void> {
  const overflow = await tv.evaluate(() => document.documentElement.scrollHeight - innerHeight);
  expect.soft(overflow, `scroll on ${screen}`).toBeLessThanOrEqual(0);
}
