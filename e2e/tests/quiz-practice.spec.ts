import { button } from "../support/bingo";
import { expect, expectAccessible, SMALL_PHONE, test, visit } from "../support/fixtures";
import { expectBird, pick, verdict } from "../support/quiz";

test("the daily quiz is played once and shared, and its misses are practised", async ({ newVisitor }) => {
  const ann = await newVisitor(SMALL_PHONE);
  await visit(ann, "/quiz");
  await ann.getByRole("link", { name: "Daily quiz" }).click();
  await expect(ann.getByText("Nobody has played yet today.")).toBeVisible();
  await ann.getByLabel("Your name").fill("Ann");
  await expectAccessible(ann, "daily");
  await button(ann, "Play today’s quiz").click();
  const birds: string[] = [];
  for (let sequence = 1; sequence <= 10; sequence++) {
    await expectBird(ann, sequence);
    birds.push(await pick(ann, sequence !== 2));
    await verdict(ann).getByRole("button").click();
  }
  const shared = ann.getByLabel("Your result, without spoilers");
  await expect(shared).toHaveValue(/^🟩⬜(🟩){8} 9 of 10 .*\/quiz\/daily$/u);
  await button(ann, "Share your result").click();
  await expect(ann.getByText("Copied.")).toBeVisible();
  await expectAccessible(ann, "daily-results");

  await ann.getByRole("link", { name: "Your streak" }).click();
  await expect(ann.getByRole("list", { name: "Today’s board" })).toContainText(/Ann.*9/);
  await expect(ann.locator(".quiz-figures")).toContainText("Day streak1");
  await expect(button(ann, "See your answers")).toBeVisible();
  await expectAccessible(ann, "daily-played");

  await ann.getByRole("link", { name: "What I know" }).click();
  const first = ann.getByRole("list", { name: "Bird by bird" }).getByRole("listitem").first();
  await expect(first).toContainText(`${birds[1]}To practise`);
  await expectAccessible(ann, "practice");
  await button(ann, "Practise my misses").click();
  await expect(ann.getByRole("heading", { name: "Bird 1 of 1", exact: true })).toBeVisible();
  expect(await pick(ann, true)).toBe(birds[1]);
  await button(ann, "Results").click();
  await ann.getByRole("link", { name: "What I know" }).click();
  await expect(first).toContainText(`${birds[1]}Learning`);
  await expect(ann.getByText("Nothing is due now.")).toBeVisible();
});

test("a set's players are told that its owner sees how they do", async ({ newVisitor }) => {
  const [owner, ann] = [await newVisitor(), await newVisitor()];
  await visit(owner, "/");
  const { token } = (await (await owner.request.post("/api/auth/guest", { data: { name: "Teacher" } })).json()) as { token: string };
  const headers = { Authorization: `Bearer ${token}` };
  await owner.request.post("/api/auth/register", { headers, data: { login: "teacher", password: "a long password" } });
  const items = [{ label: "Paris", question: "What is the capital of France?", wrong: ["Lyon"] }];
  const made = await owner.request.post("/api/sets", { headers, data: { title: "Capitals", items } });
  const { id } = (await made.json()) as { id: string };

  await visit(ann, `/quiz?set=${id}`);
  await expect(ann.getByText("The owner of this set sees your name")).toBeVisible();
  await ann.getByLabel("Your name").fill("Ann");
  await button(ann, "Start the quiz").click();
  await ann.getByRole("button", { name: "Lyon" }).click();
  await button(ann, "Results").click();
  await ann.getByRole("link", { name: "Practise my misses" }).click();
  await expect(ann.getByRole("list", { name: "Item by item" })).toContainText("Taken for: Lyon");
  await expectAccessible(ann, "practice-set");

  await owner.setExtraHTTPHeaders(headers);
  await visit(owner, `/sets/${id}`);
  await owner.getByRole("link", { name: "Who practised" }).click();
  await expect(owner.getByRole("list", { name: "Hardest" })).toContainText("ParisMissed by 1 of 1");
  await expect(owner.getByRole("list", { name: "Players" })).toContainText("AnnKnows 0 of 1");
  await expectAccessible(owner, "set-report");
});
