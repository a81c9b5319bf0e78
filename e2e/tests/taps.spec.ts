// Every control outside bingo's and the quiz's play that spends coins or cannot be undone.

import type { Page } from "@playwright/test";

import { balanceOf, button, hostRoom, startGame, takeSeat } from "../support/bingo";
import { SMALL_PHONE, expect, test, visit } from "../support/fixtures";
import { act, dealHeadsUp, move } from "../support/poker";
import { aim, doubleTap, doubleTapAt } from "../support/taps";

test.use({
  config: "[bingo]\ncall_interval_ms = 60000\n[poker]\naction_ms = 600000\nbetween_hands_ms = 600000\n",
});

const players = (page: Page) => page.getByRole("list", { name: "Players" }).getByRole("listitem");
const stack = (page: Page) => page.locator(".own .seat-stack");

for (const reducedMotion of ["reduce", "no-preference"] as const) {
  test.describe(`with motion set to ${reducedMotion}`, () => {
    const phone = { ...SMALL_PHONE, reducedMotion };

    test("double taps open one room, stake once, and neither remove nor leave unasked", async ({ newVisitor }) => {
      const [ada, ben] = [await newVisitor(phone), await newVisitor(phone)];
      await visit(ada, "/");
      const form = ada.locator("form", { hasText: "Host your friends" });
      await form.getByLabel("3,500").check();
      await form.getByLabel("Your name").fill("Ada");
      await doubleTap(button(ada, "Open a room"));
      await visit(ben, `/join/${await ada.locator(".room-code").innerText()}`);
      await ben.getByLabel("Your name").fill("Ben");
      await doubleTap(button(ben, "Join the game"), 250);
      await expect(players(ada)).toHaveCount(2);
      expect([await balanceOf(ada), await balanceOf(ben)]).toEqual([96_500, 96_500]);

      await doubleTap(button(ben, "Room menu"));
      for (const gapMs of [90, 250]) {
        for (const [page, name] of [[ada, "Remove Ben"], [ben, "Leave"]] as const) {
          await doubleTap(button(page, name), gapMs);
          await doubleTap(button(page, "Cancel"), gapMs);
          await expect(page.getByRole("alertdialog")).toBeHidden();
        }
      }
      expect(await balanceOf(ben)).toBe(96_500);

      await doubleTap(button(ada, "Remove Ben"));
      await doubleTap(button(ada, "Remove Ben for good?"));
      await expect(ben.getByText("The host removed you from this room.")).toBeVisible();
      await doubleTap(button(ada, "Room menu"));
      await doubleTap(button(ada, "Leave"));
      await doubleTap(button(ada, "Leave this game"));
      await expect(ada.getByRole("banner")).toContainText("100,000");
    });

    test("a rematch shows its price, and takes it once", async ({ newVisitor }) => {
      const [ada, ben] = [await newVisitor(phone), await newVisitor(phone)];
      await startGame(ada, ben);
      for (const page of [ada, ben]) {
        await doubleTap(button(page, "Bingo!"));
        await doubleTap(button(page, "Claim anyway?"));
      }
      for (const [page, name] of [[ada, "Rematch"], [ben, "Join the rematch"]] as const) {
        await expect(button(page, name)).toContainText("3,500");
        await doubleTap(button(page, name));
        await expect(page.getByRole("heading", { name: "Your card is in" })).toBeVisible();
        expect(await balanceOf(page)).toBe(93_000);
      }
    });

    test("a poker player bets and buys only what they meant", async ({ newVisitor }) => {
      const [ada, ben] = [await newVisitor(phone), await newVisitor(phone)];
      await dealHeadsUp(ada, ben);
      await ada.getByLabel("Bet amount").fill("1500");
      const greyed = (await move(ada, "At most 1,000").boundingBox())!;
      await doubleTapAt(ada, { x: greyed.x + greyed.width / 2, y: greyed.y + greyed.height / 2 });
      await expect(ada.getByLabel("Bet amount")).toHaveValue("1500");

      // Ben's finger is on its way to "Check" when Ada's raise arrives.
      const check = await aim(button(ben, "Check"));
      await act(ada, { type: "raise", amount: 100 });
      await ben.waitForFunction(() => document.querySelector(".my-turn") !== null, undefined, { polling: 10 });
      await ben.touchscreen.tap(check.x, check.y);
      await aim(move(ben, "Call 90"));
      await expect(stack(ben)).toHaveText("990");

      // Ben also acts first on the flop, so a second tap would check for him.
      await doubleTap(move(ben, "Call 90"), 250);
      await doubleTap(move(ben, "Fold"));
      await expect(stack(ben)).toHaveText("900");

      await doubleTap(button(ben, "Options"));
      await ben.getByLabel("Add chips").fill("1,050");
      await doubleTap(button(ben, "Buy"), 250);
      await expect(stack(ben)).toHaveText("1,950");
      await doubleTap(button(ben, "Cash out and leave"));
      expect(await balanceOf(ben)).toBe(97_950);
      await doubleTap(button(ben, "Leave this game"));
      await expect(ben.getByRole("banner")).toContainText("99,900");
    });

    test("Play now at poker, tapped twice, buys in once", async ({ newVisitor }) => {
      const page = await newVisitor(phone);
      await visit(page, "/poker");
      await doubleTap(button(page, "Play now"));
      await expect(page.locator(".seat.own")).toBeVisible();
      expect(await balanceOf(page)).toBe(99_000);
    });

    test("an account is not deleted by double taps alone", async ({ newVisitor }) => {
      const page = await newVisitor(phone);
      await page.request.post("/api/page/hall/name", { form: { name: "Ada" } });
      await visit(page, "/profile/account");
      await doubleTap(page.getByText("Delete this account"));
      await doubleTap(button(page, "Delete my account"));
      expect(await balanceOf(page)).toBe(100_000);
      await doubleTap(page.getByText("I understand that this cannot be undone"));
      await doubleTap(button(page, "Delete my account"));
      await expect(page.getByText("Your account has been deleted.")).toBeVisible();
    });
  });
}

test("a typed bet keeps its thousands", async ({ newVisitor }) => {
  const [ada, ben] = [await newVisitor(), await newVisitor()];
  await dealHeadsUp(ada, ben);
  await ada.getByLabel("Bet amount").tap();
  await ada.keyboard.type("1,000");
  await move(ada, "All in 1,000").click();
  await expect(stack(ada)).toHaveText(/^0$|All.in/i);
});

test("a host's double tap adds one bot", async ({ newVisitor }) => {
  const [ada, ben] = [await newVisitor(SMALL_PHONE), await newVisitor()];
  const code = await hostRoom(ada, "Ada");
  await doubleTap(button(ada, "Add a bot"));
  await visit(ben, `/join/${code}`);
  await takeSeat(ben, "Ben");
  await expect(players(ada)).toContainText(["Ada", "bot", "Ben"]);
  await expect(players(ada)).toHaveCount(3);
});
