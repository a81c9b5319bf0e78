import { button } from "../support/bingo";
import { expect, expectAccessible, SMALL_PHONE, test, TV, visit } from "../support/fixtures";
import { expectBird, joinQuiz, options, pick, seatGuests, setUp, verdict } from "../support/quiz";

test.use({ config: "[limits]\nsignups_per_minute = 1000\n" });

test("a host presents a quiz for teams, with points for speed", async ({ newVisitor }) => {
  const [host, ann, tv] = [await newVisitor(), await newVisitor(SMALL_PHONE), await newVisitor(TV)];
  await setUp(host, 2, "With friends");
  await expect(host.locator("main")).not.toContainText("parlour pack");
  await host.getByLabel("I present").check();
  await host.getByLabel("Points for speed").check();
  await host.getByLabel("Time to answer").selectOption("120");
  await host.getByRole("combobox", { name: "Teams" }).selectOption("3");
  await button(host, "Open a room").click();
  await expect(host.getByText("You are presenting.")).toBeVisible();
  const code = await host.locator(".room-code").innerText();

  await joinQuiz(ann, code, "Ann");
  await expect(ann.getByText("You have 120 seconds for each question.")).toBeVisible();
  await ann.getByRole("button", { name: "Blue" }).click();
  await expect(ann.getByRole("button", { name: "Blue 1 player" })).toHaveAttribute("aria-pressed", "true");
  const guests = await seatGuests(host, 17);
  const room = host.url().replace("/room/", "/api/rooms/");
  await visit(tv, `/tv/${code}`);
  // Without a socket the guests would soon count as away, and no question would wait for them.
  const sockets = guests.map((token) => `${room.replace("http", "ws")}/socket?token=${token}`);
  await tv.evaluate((urls) => void Object.assign(window, { guests: urls.map((url) => new WebSocket(url)) }), sockets);
  await expect(tv.getByText("away", { exact: true })).toHaveCount(0);
  await expect(tv.getByText("Green 6 players")).toBeVisible();
  await expectAccessible(ann, "night-lobby");
  await expectAccessible(tv, "night-lobby");
  await button(host, "Start the quiz").click();

  const guestsAnswer = async (sequence: number, right: string) => {
    const view = (await (await fetch(room)).json()) as { question: { options: { name: string }[] } };
    const wrong = view.question.options.map(({ name }) => name).filter((name) => name !== right);
    for (const [at, token] of guests.entries()) {
      const body = JSON.stringify({ type: "answer", sequence, name: at < 2 ? right : wrong[at % 2] });
      const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
      expect((await fetch(`${room}/actions`, { method: "POST", headers, body })).status).toBe(200);
    }
  };
  await expectBird(ann, 1);
  await expect(options(host).first()).toHaveAttribute("aria-disabled", "true");
  const first = await pick(ann, true);
  await expect(host.getByText("1 of 18 have answered")).toBeVisible();
  await guestsAnswer(1, first);
  await expect(options(tv).filter({ hasText: first })).toContainText("3 votes");
  await expect(tv.locator(".quiz-table li").first()).toContainText(/Ann.*\+1,000/);
  await expect(verdict(host)).toContainText("3 got it");
  for (const page of [tv, ann]) await expectAccessible(page, "night-reveal");
  await expect(tv.getByText("And 11 more players")).toBeInViewport({ ratio: 1 });

  await button(host, "Next").click();
  await expectBird(ann, 2);
  const second = await pick(ann, true);
  await expect(host.getByText("1 of 18 have answered")).toBeVisible();
  await guestsAnswer(2, second);
  await expect(tv.getByRole("heading", { name: "Team Blue won" })).toBeVisible();
  await expect(tv.locator('.quiz-podium [data-place="1"]')).toContainText("Team Blue");
  await button(host, "Results").click();
  await expect(button(host, "Rematch")).toBeInViewport();
  for (const page of [tv, ann]) await expectAccessible(page, "night-results");
  expect(await tv.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);

  await button(host, "Rematch").click();
  await expect(host.getByText("You are presenting.")).toBeVisible();
});
