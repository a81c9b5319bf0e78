import {
  button,
  cells,
  latestBall,
  makeCard,
  markUntilLine,
  takeSeat,
  win,
} from "../support/bingo";
import { DESKTOP, expect, expectAccessible, test, visit } from "../support/fixtures";
import { wholeViews } from "../support/wire";

test("a games night over plain http, with a TV", async ({ hall, newVisitor }) => {
  test.slow();
  const lan = { baseURL: hall.lanUrl };
  const [ada, ben] = [await newVisitor({ ...lan, ...DESKTOP }), await newVisitor(lan)];

  await visit(ada, "/");
  expect(await ada.evaluate(() => isSecureContext)).toBe(false);
  await ada.getByLabel("Your name").fill("Ada");
  await button(ada, "Open a room").click();
  const code = await ada.locator(".room-code").innerText();
  const link = await ada.getByLabel("Invite link", { exact: true }).inputValue();
  expect(link).toBe(`${hall.lanUrl}/join/${code}`);
  await button(ada, "Share link").click();
  await expect(ada.getByText("Link copied.")).toBeVisible();
  await expectAccessible(ada, "bingo-waiting");

  // The host's own browser drives the TV, and must not put her card on it.
  const tv = await ada.context().newPage();
  const sentToTv: string[] = [];
  tv.on("websocket", (socket) => {
    const whole = wholeViews();
    socket.on("framereceived", ({ payload }) => sentToTv.push(whole(payload)));
  });
  await visit(tv, `/tv/${code}`);
  await expect(tv.locator(".room-code")).toHaveText(code);

  await test.step("a friend joins by code, in lower case", async () => {
    await visit(ben, "/");
    await ben.getByLabel("Code or link").fill(code.toLowerCase());
    await button(ben, "Join").click();
    await expect(button(ben, "Join the game")).toBeVisible();
    await expectAccessible(ben, "join-prompt");
    await takeSeat(ben, "<b>Ben</b>");
    await expect(tv.getByRole("list", { name: "Players" })).toContainText("<b>Ben</b>");
    await expectAccessible(tv, "tv-lobby");
  });

  await test.step("the host removes a gatecrasher", async () => {
    const eve = await newVisitor(lan);
    await visit(eve, link);
    await takeSeat(eve, "Eve");
    await button(ada, "Remove Eve").click();
    await button(ada, "Remove Eve for good?").click();
    await expect(eve.locator(".link-state")).toContainText("watching");
    await eve.close();
  });

  await test.step("chat reaches everyone but those who mute it", async () => {
    await button(ben, "Chat").click();
    await ben.getByLabel("Message", { exact: true }).fill("<i>good luck</i>");
    await button(ben, "Send").click();
    await expect(tv.locator(".bubbles")).toContainText("<i>good luck</i>");
    await expectAccessible(ben, "chat");
    await button(ben, "🍀").click();
    await button(ada, "Chat, new messages").click();
    const messages = ada.getByRole("group", { name: "Messages" }).getByRole("listitem");
    await expect(messages).toHaveCount(2);
    await button(ada, "Mute <b>Ben</b>").first().click();
    await expect(messages).toHaveCount(0);
    await button(ada, "Close").click();
  });

  let marking = Promise.resolve();
  await test.step("the host starts, pauses and resumes", async () => {
    await makeCard(ada);
    await button(ada, "Start").click();
    await expect(tv.getByRole("heading", { name: "Make your cards" })).toBeVisible();
    await expectAccessible(tv, "tv-arranging");
    await button(ada, "Room menu").click();
    await expectAccessible(ada, "room-menu");
    await makeCard(ben);
    marking = markUntilLine(ben);
    await expect(latestBall(tv)).toBeVisible();
    await button(ada, "Pause").click();
    for (const page of [ben, tv]) await expect(page.getByText("The host has paused")).toBeVisible();
    await expect(button(ben, "Bingo!")).toBeDisabled();
    await expect(latestBall(tv)).toHaveText(await latestBall(ben).innerText());
    await expect(cells(tv)).toHaveCount(0);
    await expectAccessible(tv, "tv-calling");
    expect(sentToTv.join()).toContain('"status":"active"');
    expect(sentToTv.join()).not.toContain('"grid"');
  });

  await Promise.all([marking, button(ada, "Resume").click()]);
  await win(ben);
  await expect(tv.getByRole("heading", { name: "<b>Ben</b> won" })).toBeVisible();
  await expect(ben.getByText("This browser's own entropy is in the draw.")).toBeVisible();
  await expectAccessible(tv, "tv-result");

  await test.step("everyone follows the rematch, and the host's role passes on", async () => {
    await button(ada, "Rematch").click();
    await expect(tv.locator(".tv-lobby").getByRole("listitem")).toHaveCount(2);
    await expect(ben.getByRole("heading", { name: "Your card is in" })).toBeVisible();
    await button(ada, "Room menu").click();
    await button(ada, "Leave").click();
    await button(ada, "Leave this game").click();
    await expect(button(ben, "Add a bot")).toBeVisible();
  });
});
