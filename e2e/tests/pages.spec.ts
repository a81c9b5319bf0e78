import { button, hostRoom } from "../support/bingo";
import {
  DESKTOP,
  PHONE,
  expect,
  expectAccessible,
  hydrated,
  test,
  visit,
} from "../support/fixtures";

const NO_ROOM = "/room/00000000-0000-4000-8000-000000000000";

test("every route loads directly", async ({ newVisitor, expectedErrors }) => {
  const host = await newVisitor();
  const code = await hostRoom(host, "Ada");
  const room = new URL(host.url()).pathname;
  const page = await newVisitor();
  for (const path of ["/", room, `${room}/tv`, `/join/${code.toLowerCase()}`, `/tv/${code}`]) {
    expect((await page.goto(path))?.status(), path).toBe(200);
    await hydrated(page);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  }
  for (const path of ["/nowhere", "/room/nonsense", NO_ROOM, "/join/BBBBB", "/join/x"]) {
    expectedErrors.push(new RegExp(`status of 404.*${path}$`));
    expect((await page.goto(path))?.status(), path).toBe(404);
    await hydrated(page);
    await expect(page.getByRole("heading", { name: "Nothing here" })).toBeVisible();
  }
  await expectAccessible(page, "not-found");
});

test("the hall suits a phone and a desktop", async ({ newVisitor }) => {
  for (const device of [PHONE, DESKTOP]) {
    const page = await newVisitor(device);
    await visit(page, "/");
    await expectAccessible(page, "hall");
    await button(page, "Play now").click();
    await button(page, "Change it").click();
    await button(page, "How to play").click();
    await expect(page.getByRole("dialog")).toContainText("A false claim puts you out");
    await expectAccessible(page, "how-to-play");
    await visit(page, "/");
    await expectAccessible(page, "hall-returning");
  }
});

test("an invitation unfurls, and the manifest's icons exist", async ({
  hall,
  newVisitor,
  request,
}) => {
  const code = await hostRoom(await newVisitor(), 'Ada "<x>');
  const page = await newVisitor({ javaScriptEnabled: false });
  await page.goto(`/join/${code}`);
  const preview = (name: string) => page.locator(`meta[property="og:${name}"]`);
  await expect(preview("title")).toHaveAttribute(
    "content",
    `Memory bingo with Ada "<x>, room ${code}`,
  );
  await expect(preview("description")).toHaveAttribute("content", /nine numbers/);

  const manifestUrl = hall.url + (await page.locator("link[rel=manifest]").getAttribute("href"));
  const { icons } = (await (await request.get(manifestUrl)).json()) as { icons: { src: string }[] };
  expect(icons).toHaveLength(3);
  for (const { src } of icons)
    await expect(await request.get(new URL(src, manifestUrl).href)).toBeOK();
});

test("the join box takes a pasted link, and says what is wrong with a code", async ({
  newVisitor,
  expectedErrors,
}) => {
  const host = await newVisitor();
  await hostRoom(host, "Ada");
  expectedErrors.push(/status of 400.*find$/);
  for (const javaScriptEnabled of [true, false]) {
    const page = await newVisitor({ javaScriptEnabled });
    await (javaScriptEnabled ? visit(page, "/") : page.goto("/"));
    await page.getByLabel("Code or link").fill("oops");
    await button(page, "Join").click();
    await expect(page.getByRole("alert").getByText("A room code is five")).toBeVisible();
    // The refusal travels in the address, but a link to that address must not show it.
    await (javaScriptEnabled ? visit(page, page.url()) : page.goto(page.url()));
    await expect(page.getByText("A room code is five")).toHaveCount(0);
    await page
      .getByLabel("Code or link")
      .fill(await host.getByLabel("Invite link", { exact: true }).inputValue());
    await button(page, "Join").click();
    await expect(page).toHaveURL(host.url());
  }
});

test("the theme and the mute are remembered", async ({ newVisitor }) => {
  const page = await newVisitor({ colorScheme: "light" });
  await visit(page, "/");
  await page.getByRole("button", { name: "Theme" }).click();
  await hostRoom(page, "Ada");
  await button(page, "Mute sound").click();
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(button(page, "Mute sound")).toHaveAttribute("aria-pressed", "true");
});

test.describe("with empty pockets", () => {
  test.use({ config: "[wallet]\nstarting_coins = 100\ntop_up_coins = 20000\n" });

  test("a player is told the price, and can claim a top-up", async ({
    newVisitor,
    expectedErrors,
  }) => {
    expectedErrors.push(/status of 402/);
    const page = await newVisitor();
    await visit(page, "/");
    await page.getByRole("button", { name: "Matinee" }).click();
    await expect(page.getByText("That takes 3,500 coins, and you have 100.")).toBeVisible();
    await button(page, "Claim your top-up").click();
    await expect(page.getByRole("banner")).toContainText("20,100");
  });
});
