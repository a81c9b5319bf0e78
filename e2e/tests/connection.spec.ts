import type { Page, WebSocketRoute } from "@playwright/test";

import { button, cells, hostRoom, startGame } from "../support/bingo";
import { expect, test } from "../support/fixtures";
import { wholeViews } from "../support/wire";

const link = (page: Page) => page.locator(".link-state");
const players = (page: Page) => page.getByRole("list", { name: "Players" }).getByRole("listitem");

/** Passes the page's sockets through `edit`, and collects them. A dropped message is `null`. */
async function tapSockets(
  page: Page,
  edit: (text: string) => string | null,
): Promise<WebSocketRoute[]> {
  const sockets: WebSocketRoute[] = [];
  await page.routeWebSocket(/socket/, (socket) => {
    sockets.push(socket);
    const whole = wholeViews();
    socket.connectToServer().onMessage((message) => {
      const text = edit(whole(message));
      if (text !== null) socket.send(text);
    });
  });
  return sockets;
}

test("a game outlives its server, and the page says so meanwhile", async ({
  hall,
  newVisitor,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_CONNECTION|ERR_EMPTY_RESPONSE|WebSocket connection/);
  const [ada, ben] = [await newVisitor(), await newVisitor()];
  await startGame(ada, ben);
  await hall.stop("SIGKILL");
  await expect(link(ada)).toHaveText("Offline");
  await expect(cells(ada)).toHaveCount(9);
  await hall.start();
  await expect(link(ada)).toHaveText("Live");
  await expect(ben.getByRole("heading", { name: "Nobody won" })).toBeVisible({ timeout: 60_000 });
  await expect(ada.getByText("This browser's own entropy is in the draw.")).toBeVisible();
});

test("a move whose answer is lost is retried, and happens once", async ({
  newVisitor,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_FAILED.*act$/);
  const page = await newVisitor();
  await hostRoom(page, "Ada");
  let attempts = 0;
  await page.route("**/room/act", async (route) => {
    const response = await route.fetch();
    await (++attempts < 4 ? route.abort() : route.fulfill({ response }));
  });
  const answered = page.waitForResponse("**/room/act");
  await button(page, "Add a bot").click();
  await answered;
  expect(attempts).toBe(4);
  await page.reload();
  await expect(players(page)).toHaveCount(2);
});

test("a socket that goes silent is replaced", async ({ newVisitor }) => {
  const page = await newVisitor();
  let silent = false;
  const sockets = await tapSockets(page, (text) => (silent && sockets.length === 1 ? null : text));
  await hostRoom(page, "Ada");
  await expect(link(page)).toHaveText("Live");
  silent = true;
  await button(page, "Add a bot").click();
  await expect(players(page)).toHaveCount(2);
  await expect.poll(() => sockets.length).toBe(2);
});

test("older views and other rooms' views are dropped", async ({ newVisitor }) => {
  const page = await newVisitor();
  const views: string[] = [];
  const sockets = await tapSockets(page, (text) => {
    if (text.includes("bingo/state")) views.push(text);
    return text;
  });
  await hostRoom(page, "Ada");
  await expect(link(page)).toHaveText("Live");
  await button(page, "Add a bot").click();
  await expect(players(page)).toHaveCount(2);

  const old = JSON.parse(views[0] ?? "") as { room: string; you: string };
  const line = {
    number: 1,
    player: old.you,
    name: "Ada",
    text: "done",
    at_ms: Date.now() + 60_000,
  };
  for (const message of [
    old,
    { ...old, seq: 999, room: "00000000-0000-4000-8000-000000000000" },
    { type: "chat", room: old.room, seq: 1, lines: [line] },
  ]) {
    sockets[0]?.send(JSON.stringify(message));
  }
  await expect(page.locator(".bubbles")).toContainText("done");
  await expect(players(page)).toHaveCount(2);
});

test("a page from an older build reloads itself and keeps its seat", async ({ newVisitor }) => {
  const page = await newVisitor();
  let upgraded = false;
  const sockets = await tapSockets(page, (text) =>
    upgraded ? text.replace('"build":"', '"build":"new') : text,
  );
  await hostRoom(page, "Ada");
  await expect(link(page)).toHaveText("Live");
  upgraded = true;
  await Promise.all([page.waitForEvent("load"), sockets[0]?.close()]);
  await expect(link(page)).toHaveText("Live");
  await expect(button(page, "Add a bot")).toBeVisible();
});

test("countdowns follow the hall's clock, not the device's", async ({ newVisitor }) => {
  const page = await newVisitor();
  await page.clock.setSystemTime(Date.now() + 3_600_000);
  await hostRoom(page, "Ada");
  await button(page, "Add a bot").click();
  await button(page, "Start").click();
  await expect(page.getByRole("timer")).toHaveText(/^1:[0-2]\d$/);
});

test("a page that misses a change connects again for a whole view", async ({ newVisitor }) => {
  const page = await newVisitor();
  let [sockets, dropNext] = [0, false];
  await page.routeWebSocket(/socket/, (socket) => {
    sockets++;
    socket.connectToServer().onMessage((message) => {
      if (dropNext && String(message).includes('"bot')) dropNext = false;
      else socket.send(message);
    });
  });
  await hostRoom(page, "Ada");
  await expect(link(page)).toHaveText("Live");
  const before = sockets;
  dropNext = true;
  for (let bots = 0; bots < 2; bots++)
    await page.request.post(page.url().replace("/room/", "/api/rooms/") + "/actions", { data: { type: "add_bot" } });
  await expect(players(page)).toHaveCount(3);
  expect(sockets).toBe(before + 1);
});
