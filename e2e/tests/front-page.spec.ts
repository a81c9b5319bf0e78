// The front page's first screen, and the public queues.

import { balanceOf, button, latestBall } from "../support/bingo";
import { DESKTOP, SMALL_PHONE, expect, expectAccessible, test, visit } from "../support/fixtures";

const PHONE = { viewport: { width: 390, height: 720 } };

test("playing, hosting and joining fit on a phone's first screen", async ({ newVisitor }) => {
  const page = await newVisitor(SMALL_PHONE);
  await visit(page, "/");
  const host = page.getByRole("button", { name: "Host a night" });
  for (const { viewport } of [DESKTOP, PHONE, SMALL_PHONE]) {
    await page.setViewportSize(viewport);
    for (const control of [button(page, "Play now"), host, page.getByLabel("Code or link"), button(page, "Join")])
      await expect(control).toBeInViewport({ ratio: 1 });
    if (process.env.SCREENSHOTS) await expectAccessible(page, "front");
  }
  await host.click();
  await expect(page.locator(".room-code")).toBeVisible();
});

test("a lone player is seen, plays bots, and is brought back when someone comes", async ({ newVisitor }) => {
  const [ada, ben] = [await newVisitor(SMALL_PHONE), await newVisitor(PHONE)];
  await visit(ben, "/");
  await expect(ben.getByText("Nobody is waiting")).toBeVisible();
  await ada.request.post("/api/page/hall/name", { form: { name: "<i>Ada</i>" } });
  await visit(ada, "/");
  await ada.getByRole("button", { name: "Matinee" }).click();
  await expect(ada.getByRole("textbox", { name: /link/i })).toHaveValue(/\/room\//);
  const [room, balance] = [ada.url(), await balanceOf(ada)];
  await expectAccessible(ada, "queue-alone");
  await button(ada, "Play bots while you wait").click();
  await expect(ada.getByText("Your place is kept")).toBeVisible();
  await ada.reload();
  await expect(latestBall(ada)).toBeVisible();
  await expectAccessible(ada, "queue-bots");

  // Ben's page has been open all along. He sits down next door, and is told of Ada there too.
  await expect(ben.getByText("<i>Ada</i> is waiting")).toBeVisible();
  await expectAccessible(ben, "queue-front");
  await visit(ben, "/poker");
  await ben.locator(".ticket").first().click();
  await expect(ben.getByText("<i>Ada</i> is waiting")).toBeVisible();
  await expectAccessible(ben, "queue-next-door");
  await button(ben, "Move there").click();
  await expect(ben).toHaveURL(room);

  await expect(ada.getByText("Somebody has joined")).toBeVisible();
  await expect(ada.getByRole("heading", { name: "Pick nine numbers" })).toBeVisible();
  for (const page of [ada, ben]) {
    await expect.poll(() => balanceOf(page)).toBe(balance);
    const seats = async (): Promise<unknown> => ((await (await page.request.get("/api/me")).json()) as { seats: unknown }).seats;
    await expect.poll(seats).toHaveLength(1);
  }
});
