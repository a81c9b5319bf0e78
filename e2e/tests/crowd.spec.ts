// A quiz with more players than a view lists.

import { button } from "../support/bingo";
import { SMALL_PHONE, TV, expect, expectAccessible, test, visit } from "../support/fixtures";
import { expectBird, joinQuiz, pick, seatGuests } from "../support/quiz";

test.use({
  config: "[limits]\nsignups_per_minute = 1000\n[quiz]\nquestion_ms = 600000\nreveal_ms = 600000\n",
});

test("the host finds anyone, and everyone sees their own place", async ({ hall, newVisitor }) => {
  const [ada, ben, tv] = [await newVisitor(SMALL_PHONE), await newVisitor(), await newVisitor(TV)];
  await ada.request.post("/api/page/hall/name", { form: { name: "Ada" } });
  const opened = await ada.request.post("/api/rooms", { data: { game: "quiz", settings: { length: 1 } } });
  const { room, code } = (await opened.json()) as { room: string; code: string };
  await visit(ada, `/room/${room}`);
  await visit(tv, `/tv/${code}`);
  await joinQuiz(ben, code, "Ben");
  const guests = await seatGuests(ada, 130);

  await expect(tv.getByText("and 85 more")).toBeInViewport({ ratio: 1 });
  await expect(tv.getByText("Wilhelmina Wood 130")).toBeInViewport({ ratio: 1 });
  await expect(ben.getByRole("heading", { name: "132" })).toBeVisible();
  await expect(button(ben, "Join the quiz")).toBeHidden();
  await expectAccessible(tv, "crowd-lobby");

  const roster = ada.locator("main .panel").getByRole("list", { name: "Players" });
  await button(ada, "Show everyone").click();
  await button(ada, "Next").click();
  await expect(ada.getByText("40 of 132")).toBeVisible();
  await expectAccessible(ada, "crowd-roster");
  await ada.getByRole("searchbox", { name: "Find a player" }).fill("wöod 42");
  await expect(roster.getByRole("listitem")).toHaveCount(1);
  await button(ada, "Remove Wilhelmina Wood 42").click();
  await button(ada, "Remove Wilhelmina Wood 42 for good?").click();
  await expect(ada.getByText("Nobody here has that name.")).toBeVisible();

  await button(ada, "Start the quiz").click();
  await expectBird(ben, 1);
  const pass = { type: "answer", sequence: 1 };
  for (const token of guests.slice(0, 30))
    await fetch(`${hall.url}/api/rooms/${room}/actions`, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}` },
      body: JSON.stringify(pass),
    });
  await pick(ben, false);
  await expect(tv.getByText(/^31 of \d+ have answered/)).toBeInViewport({ ratio: 1 });
  await expectAccessible(tv, "crowd-question");
  await pick(ada, true);
  await ada.request.post(`/api/rooms/${room}/actions`, { data: { type: "reveal", sequence: 1 } });

  await expect(tv.getByText("And 115 more players")).toBeInViewport({ ratio: 1 });
  await expectAccessible(tv, "crowd-results");
  await expect(ben.locator(".quiz-final")).toContainText("32nd");
  await expectAccessible(ben, "crowd-results");
  await Promise.all([ada, tv, ben].map((page) => page.goto("about:blank")));
  await hall.expireRoom(room);
  await visit(ben, `/room/${room}`);
  await expect(ben.locator(".quiz-final")).toContainText("32nd");
  await expect(ben.getByRole("list", { name: "Ranking" }).getByRole("listitem")).toHaveCount(21);
});
