// A page says what has happened to its player, and keeps what they typed.

import { button, cells, hostRoom, latestBall, marked, startGame, takeSeat } from "../support/bingo";
import { expect, hydrated, test, visit } from "../support/fixtures";
import { act, dealHeadsUp, hostTable, move, sitDown } from "../support/poker";

const NETWORK_ERRORS = /ERR_INTERNET_DISCONNECTED|ERR_FAILED|WebSocket connection/;

test.use({ config: "[bingo]\ncall_interval_ms = 1000\n[poker]\naction_ms = 600000\nbetween_hands_ms = 600000\n" });

test("a bingo player is warned while offline, and told how many balls they missed", async ({ newVisitor, expectedErrors }) => {
  expectedErrors.push(NETWORK_ERRORS);
  const [ada, ben] = [await newVisitor(), await newVisitor()];
  // The socket stays open and says nothing, as when a phone walks out of its Wi-Fi's range.
  let silent = false;
  await ada.routeWebSocket(/socket/, (socket) =>
    socket.connectToServer().onMessage((message) => silent || socket.send(message)),
  );
  await ada.route("**/page/room/poll", (route) => (silent ? route.abort() : route.continue()));
  await startGame(ada, ben);
  silent = true;
  await expect(ada.locator(".link-state")).toHaveText(/Not updating|Offline/);
  for (let ball = 0; ball < 4; ball++)
    await expect(latestBall(ben)).not.toHaveText(await latestBall(ben).innerText());
  silent = false;
  await expect(ada.getByText(/You missed \d+ balls/)).toBeVisible();
  await expect(ada.locator(".link-state")).toHaveText("Live");
});

test("picks outlast a reload, and marks reach another tab", async ({ newVisitor }) => {
  const [ada, ben, cy] = [await newVisitor(), await newVisitor(), await newVisitor()];
  await hostRoom(cy, "Cy");
  for (const number of ["7", "8", "9"]) await button(cy, number).click();
  await cy.reload();
  await expect(cy.getByText("3 of 9")).toBeVisible();

  await startGame(ada, ben);
  const other = await ben.context().newPage();
  await visit(other, ben.url());
  await cells(other).nth(0).click();
  await expect(marked(ben)).toHaveCount(1);
  await cells(ben).nth(8).click();
  await expect(marked(other)).toHaveCount(2);
});

test("a player who goes offline keeps their name and coins on the screen", async ({ newVisitor, expectedErrors }) => {
  expectedErrors.push(NETWORK_ERRORS);
  const page = await newVisitor();
  await page.request.post("/api/page/hall/name", { form: { name: "Ada" } });
  await visit(page, "/");
  await page.getByRole("link", { name: "Your profile" }).click();
  await expect(page.getByRole("heading", { name: "Ada" })).toBeVisible();
  await page.context().setOffline(true);
  await page.goBack();
  await expect(page.getByText("The hall cannot be reached.")).toBeVisible();
  await expect(page.getByRole("banner")).toContainText("100,000");
  await page.context().setOffline(false);
  await expect(page.getByText("The hall cannot be reached.")).toBeHidden();
  await expect(page.getByRole("heading", { name: "Hello, Ada" })).toBeVisible();
});

test("an address cannot claim that a password has changed", async ({ newVisitor }) => {
  const page = await newVisitor();
  await page.request.post("/api/page/hall/name", { form: { name: "Ada" } });
  await visit(page, "/profile?done=changed");
  await expect(page.getByRole("heading", { name: "Ada" })).toBeVisible();
  await expect(page.getByText("Password changed")).toBeHidden();
});

test("a chat line that fails stays in its box, and is sent once", async ({ newVisitor, expectedErrors }) => {
  expectedErrors.push(NETWORK_ERRORS);
  const page = await newVisitor();
  await hostRoom(page, "Ada");
  await page.route("**/room/act", (route) => route.fetch().then(() => route.abort()));
  await button(page, "Chat").click();
  const box = page.getByLabel("Message", { exact: true });
  await box.fill("good luck");
  await button(page, "Send").click();
  await expect(page.getByText("Not sent.")).toBeVisible({ timeout: 60_000 });
  await expect(box).toHaveValue("good luck");
  await page.unroute("**/room/act");
  await button(page, "Send").click();
  await expect(box).toHaveValue("");
  await expect(page.getByRole("group", { name: "Messages" }).getByRole("listitem")).toHaveCount(1);
});

test("players are told that they are host or signed out, and namesakes differ", async ({ newVisitor, expectedErrors }) => {
  expectedErrors.push(/status of 401/, /WebSocket connection/);
  const [ada, ben] = [await newVisitor(), await newVisitor()];
  await visit(ben, `/join/${await hostRoom(ada, "Sam")}`);
  await takeSeat(ben, "Sam");
  const names = ada.getByRole("list", { name: "Players" }).locator("bdi");
  await expect(names).toHaveCount(2);
  expect(new Set(await names.allInnerTexts()).size).toBe(2);

  for (const name of ["Room menu", "Leave", "Leave this game"]) await button(ada, name).click();
  await expect(ben.getByText("You are now the host.")).toBeVisible();

  const other = await ben.context().newPage();
  await visit(other, "/profile/account");
  await other.getByLabel("Login name").fill("sam");
  await other.getByLabel("New password").fill("correct horse");
  await button(other, "Add a password").click();
  await expect(other.getByText("You can now sign in on any device.")).toBeVisible();
  await visit(other, "/profile/account");
  await other.getByLabel("On every device").check();
  await button(other, "Sign out").click();
  await expect(other.getByText("You are signed out on every device.")).toBeVisible();
  await expect(ben.getByText("You have been signed out.")).toBeVisible();
});

test("a deal does not wipe the buy-in form, and an invite offers to sign in", async ({ newVisitor }) => {
  const [ada, ben, cy] = [await newVisitor(), await newVisitor(), await newVisitor()];
  const code = await hostTable(ada, "Ada");
  await cy.goto(`/join/${code}`);
  await cy.waitForURL("**/room/*");
  await hydrated(cy);
  await expect(cy.getByRole("link", { name: "Sign in to play with your account" })).toBeVisible();
  await cy.getByLabel("Your name").fill("Cy");
  await cy.getByLabel("Buy-in").fill("750");
  await sitDown(ben, code, "Ben", 1000);
  await expect(cy.locator(".hole .back")).toHaveCount(4);
  await expect(cy.getByLabel("Your name")).toHaveValue("Cy");
  await expect(cy.getByLabel("Buy-in")).toHaveValue("750");
});

test("the TV address of an archived table shows nobody's cards", async ({ hall, newVisitor }) => {
  const [ada, ben] = [await newVisitor(), await newVisitor()];
  await dealHeadsUp(ada, ben);
  const table = ada.url();
  await act(ada, { type: "fold" });
  for (const page of [ada, ben]) {
    await page.request.post(`/api/tables/${table.split("/").pop()}/leave`, { data: {} });
    await page.goto("/");
  }
  await hall.expireRoom(table.split("/").pop()!);
  await visit(ada, `${table}/tv`);
  await expect(ada.getByRole("heading", { name: "This table has closed" })).toBeVisible();
  await expect(ada.getByRole("button", { name: "Hand 1" })).toHaveCount(0);
  await expect(ada.locator(".playing-card")).toHaveCount(0);
});

test.describe("with a short turn clock", () => {
  test.use({ config: "[poker]\naction_ms = 3000\nbetween_hands_ms = 600000\n" });

  test("a poker player is told that their time ran out", async ({ newVisitor }) => {
    const [ada, ben] = [await newVisitor(), await newVisitor()];
    await sitDown(ben, await hostTable(ada, "Ada"), "Ben", 1000);
    await expect(ada.locator(".toast")).toContainText("You ran out of time");
    await expect(move(ada, "Fold")).toBeHidden();
  });
});
