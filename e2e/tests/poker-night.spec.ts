import type { Page } from "@playwright/test";

import { button } from "../support/bingo";
import { SMALL_PHONE, TV, expect, expectAccessible, hydrated, test, visit } from "../support/fixtures";
import { move, sitDown } from "../support/poker";

const PHONE = { viewport: { width: 390, height: 720 } };
const LONG_NAME = "Maximiliana Wolfeschlege";

interface Standing {
  table: string | null;
  tables: string[];
  ending: string | null;
}

interface TableState {
  turn: number;
  options?: { raise: [number, number] | null };
}

const roomOf = (page: Page): string => page.url().split("/").pop() ?? "";

async function viewOf<View>(page: Page, room: string): Promise<View> {
  return (await (await page.request.get(`/api/rooms/${room}`)).json()) as View;
}

/** Goes all in if it is this player's turn. It uses the API, which is quicker than any finger. */
async function shove(page: Page): Promise<void> {
  const { table } = await viewOf<Standing>(page, roomOf(page));
  if (!table) return;
  const { turn, options } = await viewOf<TableState>(page, table);
  if (!options) return;
  const data = options.raise ? { type: "raise", amount: options.raise[1], turn } : { type: "call", turn };
  await page.request.post(`/api/tables/${table}/actions`, { data });
}

test.describe("a tournament", () => {
  test.use({
    config: "[poker]\naction_ms = 600000\nbetween_hands_ms = 200\n[limits]\nactions_per_10s = 10000\n",
  });

  test("two tables play down to a winner, and the phones and a TV follow", async ({ newVisitor, expectedErrors }) => {
    test.slow();
    // One edit is wrong on purpose, and hands this quick can outrun a browser's part of the shuffle.
    expectedErrors.push(/40[09] .*room\/act/);
    const phones = [await newVisitor(SMALL_PHONE), await newVisitor(PHONE), await newVisitor(PHONE), await newVisitor(PHONE)];
    const [host, guest] = phones as [Page, Page];
    await visit(host, "/tournament");
    await host.getByRole("group", { name: "Seats at a table" }).getByText("2").click();
    await host.getByLabel("Buy-in").fill("250");
    await host.getByLabel("Your name").fill("Ada");
    await expectAccessible(host, "tournament-entrance");
    await button(host, "Open the tournament").click();
    const code = await host.locator(".invite .room-code").innerText();
    const tv = await newVisitor(TV);
    await visit(tv, `/room/${roomOf(host)}/tv`);
    for (const [index, name] of [LONG_NAME, "Cy", "Di"].entries()) {
      const page = phones[index + 1] as Page;
      await page.goto(`/join/${code}`);
      await page.waitForURL("**/room/*");
      await hydrated(page);
      await page.getByLabel("Your name").fill(name);
      await button(page, "Enter").click();
      await expect(tv.locator(".roster")).toContainText(name);
    }

    await button(host, "Levels and prizes").click();
    await host.getByLabel("Prizes, in percent").fill("70, 20");
    await button(host, "Save").click();
    await expect(host.getByText("add up to 100").first()).toBeVisible();
    await host.getByLabel("Prizes, in percent").fill("70, 30");
    await host.getByLabel("Level 1: Small blind").fill("40");
    await expectAccessible(host, "tournament-editor");
    await button(host, "Save").click();
    await expect(guest.locator(".poker-list").first()).toContainText("700");
    await expectAccessible(host, "tournament-lobby");
    await expectAccessible(tv, "tournament-tv-lobby");
    await button(host, "Start").click();
    await button(host, "Shuffle up and deal").click();

    for (const page of phones) await expect(page.locator(".own .playing-card")).toHaveCount(2);
    await expect(tv.locator(".tournament-tv")).toContainText(/40\/100.*Next: 75\/150.*4 of 4.*10,000.*700/s);
    await expectAccessible(tv, "tournament-tv");
    await expectAccessible(host, "tournament-table");
    await guest.getByRole("button", { name: /^Standings/ }).click();
    await expectAccessible(guest, "tournament-standings");

    const playUntil = (isThere: (standing: Standing) => boolean): Promise<void> =>
      expect
        .poll(
          async () => {
            for (const page of phones) {
              if (isThere(await viewOf<Standing>(tv, roomOf(host)))) return true;
              await shove(page);
            }
            return false;
          },
          { intervals: [50], timeout: 60_000 },
        )
        .toBe(true);
    await playUntil(({ tables }) => tables.length === 1);
    // The two who are left began at different tables, so at least one phone has followed a move.
    await expect(tv.locator(".seat bdi")).toHaveCount(2);
    const finalists = await tv.locator(".seat bdi").allInnerTexts();
    for (const page of phones) {
      if ((await viewOf<Standing>(page, roomOf(page))).table) {
        await expect(page.locator(".seat bdi")).toHaveText(finalists);
      } else {
        await expect(page.getByText(/You are out, in place [34] of 4/)).toBeVisible();
        if (process.env.SCREENSHOTS) await expectAccessible(page, "tournament-out");
      }
    }
    await expectAccessible(tv, "tournament-tv-final");

    await playUntil(({ ending }) => ending !== null);
    await expect(tv.getByRole("heading", { name: /wins$/ })).toBeVisible();
    for (const page of [tv, host]) {
      await expect(page.locator(".places li")).toHaveText([/700/, /300/, /./, /./]);
      await expectAccessible(page, "tournament-places");
    }
  });
});

test.describe("a cash night", () => {
  test.use({ config: "[poker]\naction_ms = 600000\nbetween_hands_ms = 600000\n" });

  test("the host holds the deal, sets the terms and ends on the ledger", async ({ newVisitor, expectedErrors }) => {
    test.slow();
    // The host may deal before a browser's part of the shuffle has arrived.
    expectedErrors.push(/409 .*room\/act/);
    const [ada, ben, tv] = [await newVisitor(SMALL_PHONE), await newVisitor(PHONE), await newVisitor(TV)];
    await visit(ada, "/poker");
    await ada.getByText("When I say").click();
    await ada.getByLabel("Your name").fill("Ada");
    await button(ada, "Open a table").click();
    const code = await ada.locator(".invite .room-code").innerText();
    await ada.getByText("Host’s settings").click();
    await ada.getByLabel("Most buy-in").fill("500");
    await button(ada, "Save").click();
    await expect(ada.getByText("Saved.").first()).toBeVisible();
    await expectAccessible(ada, "night-settings");
    await visit(tv, `/room/${roomOf(ada)}/tv`);
    const sitting = sitDown(ben, code, LONG_NAME, 300);
    await expect(ada.locator(".roster")).toContainText(LONG_NAME);
    await button(ada, "Deal the first hand").click();
    await sitting;

    await expect(move(ada, "Call 5")).toBeVisible();
    await expectAccessible(ada, "night-turn");
    await button(ada, "Time bank +60 s").click();
    await expect(ada.locator(".poker-status .countdown")).toHaveText(/^1[01]:/);
    await move(ada, "Fold").click();
    await expect(tv.locator(".ledger li")).toHaveText([/In 300.*\+5/, /Ada.*In 500.*−5/]);
    await expectAccessible(ben, "night-between");
    await button(ada, "Show my cards").click();
    await expect(tv.locator(".hole .playing-card[aria-label*=' of ']")).toHaveCount(2);
    await expectAccessible(tv, "night-tv");

    await button(ada, "Options").click();
    await ada.getByText("Host’s settings").click();
    await button(ada, "End the night").click();
    await button(ada, "End it").click();
    for (const page of [ada, tv]) {
      await expect(page.locator(".ledger li")).toHaveText([/out 305/, /out 495/]);
      await expectAccessible(page, "night-end");
    }
  });
});
