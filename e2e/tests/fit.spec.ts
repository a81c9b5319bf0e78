// What a player must reach is on the screen, and nothing lies over it.

import type { Locator } from "@playwright/test";

import { button, latestBall, openRoomByApi } from "../support/bingo";
import { SMALL_PHONE, TV, expect, expectAccessible, test, visit } from "../support/fixtures";
import { dealHeadsUp, move } from "../support/poker";
import { seatGuests } from "../support/quiz";

test.use({ config: "[bingo]\narrangement_ms = 20000\n[poker]\naction_ms = 600000\n" });

const isClipped = (text: Locator): Promise<boolean> =>
  text.evaluate((it) => it.scrollWidth > it.clientWidth || it.getBoundingClientRect().right > innerWidth);

for (const viewport of [SMALL_PHONE.viewport, { width: 375, height: 553 }, { width: 390, height: 720 }]) {
  test(`a poker turn fits ${viewport.width} x ${viewport.height}, even with chat`, async ({ newVisitor }) => {
    const [ada, ben] = [await newVisitor({ viewport }), await newVisitor()];
    await dealHeadsUp(ada, ben);
    await button(ben, "Chat").click();
    await ben.getByLabel("Message", { exact: true }).fill("think it over ".repeat(14));
    await button(ben, "Send").click();
    const bubble = (await ada.locator(".bubble").boundingBox())!;
    await ada.evaluate(() => scrollTo(0, 0));
    for (const name of ["Fold", "Call 5", "Raise to 20"]) {
      await expect(move(ada, name)).toBeInViewport({ ratio: 1 });
      expect(bubble.y + bubble.height).toBeLessThan((await move(ada, name).boundingBox())!.y);
    }
    await expect(ada.locator(".own .playing-card").first()).toBeInViewport({ ratio: 1 });
    await expectAccessible(ada, "poker-heads-up");
  });
}

test("ten bingo players fit a TV, and their pot a small phone", async ({ newVisitor }) => {
  const [ada, tv] = [await newVisitor(SMALL_PHONE), await newVisitor(TV)];
  await openRoomByApi(ada, { stake: 17_500, call_interval_ms: 15_000 });
  await seatGuests(ada, 8);
  await visit(tv, `${ada.url()}/tv`);
  const players = tv.getByRole("list", { name: "Players" }).getByRole("listitem");
  const expectAllInSight = async (screen: string, count = 10) => {
    await expect(players).toHaveCount(count);
    for (const player of await players.all()) await expect(player).toBeInViewport({ ratio: 1 });
    await expectAccessible(tv, screen);
  };
  await expectAllInSight("tv-lobby-of-nine", 9);
  // The tenth player fills the room, which starts the game.
  await seatGuests(ada, 1);
  await expect(tv.getByRole("heading", { name: "Make your cards" })).toBeVisible();
  await expectAllInSight("tv-arranging-ten");
  await expect(latestBall(tv)).toBeVisible({ timeout: 40_000 });
  await expectAllInSight("tv-calling-ten");
  await expect(ada.locator(".pot")).toContainText("175,000");
  for (const text of [".pot", ".room-title h1"]) expect(await isClipped(ada.locator(text)), text).toBe(false);
  await expectAccessible(ada, "bingo-calling-ten");
});
