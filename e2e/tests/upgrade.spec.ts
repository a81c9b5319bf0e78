import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { button, cells, latestBall, startGame } from "../support/bingo";
import { expect, hydrated, test, visit } from "../support/fixtures";
import { BINARY } from "../support/hall";

test.use({
  config: "[bingo]\ncall_interval_ms = 3000\n",
  expectedErrors: [/ERR_CONNECTION_(REFUSED|RESET)|ERR_EMPTY_RESPONSE|WebSocket connection/],
});

/** A copy of the binary with another build id, and so other asset URLs, as a new release has. */
function nextRelease(path: string, build: string, nextBuild: string): string {
  const binary = readFileSync(BINARY);
  for (let at = binary.indexOf(build); at >= 0; at = binary.indexOf(build, at))
    binary.write(nextBuild, at);
  writeFileSync(path, binary, { mode: 0o700 });
  return path;
}

test("a tab left open across an upgrade reloads itself and keeps its seat", async ({
  hall,
  newVisitor,
}) => {
  const [ada, ben] = [await newVisitor(), await newVisitor()];
  await visit(ada, "/");
  const build = (await ada.locator("html").getAttribute("data-build")) ?? "";
  const nextBuild = "0123456789abcdef";
  expect(build).toHaveLength(nextBuild.length);
  const upgraded = nextRelease(join(hall.dataDir, "parlour"), build, nextBuild);

  // Ben has no socket, so he must learn of the upgrade by polling.
  await ben.routeWebSocket(/socket/, (socket) => socket.close());
  await startGame(ada, ben);
  const cards = [await cells(ada).allInnerTexts(), await cells(ben).allInnerTexts()];
  await hall.stop();
  await hall.start(upgraded);

  for (const [seat, page] of [ada, ben].entries()) {
    await expect(page.locator("html")).toHaveAttribute("data-build", nextBuild);
    await hydrated(page);
    await expect(cells(page)).toHaveText(cards[seat] ?? []);
    await expect(button(page, "Bingo!")).toBeVisible();
  }
  await expect(ada.locator(".link-state")).toHaveText("Live");
  await expect(latestBall(ada)).not.toHaveText(await latestBall(ada).innerText());
});
