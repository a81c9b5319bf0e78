import { readFileSync } from "node:fs";
import { join } from "node:path";

import { cells, latestBall, startGame } from "../support/bingo";
import { expect, test } from "../support/fixtures";

// A whole game takes so long that it cannot end during the test.
test.use({ config: "[bingo]\ncall_interval_ms = 3000\n" });

test("while Redis is away the page says so, and then plays on", async ({ hall, newVisitor, expectedErrors }) => {
  expectedErrors.push(/WebSocket connection/, /Failed to load resource/);
  const [ada, ben] = [await newVisitor(), await newVisitor()];
  await startGame(ada, ben);
  const card = await cells(ada).allInnerTexts();
  const notice = ada.getByText("No connection to the hall. Trying again…");
  const redis = Number(readFileSync(join(hall.dataDir, "redis/redis.pid"), "utf8"));

  process.kill(redis, "SIGSTOP");
  try {
    await expect(notice).toBeVisible();
  } finally {
    process.kill(redis, "SIGCONT");
  }
  await expect(ada.locator(".link-state")).toHaveText("Live");
  await expect(notice).toBeHidden();
  await expect(latestBall(ada)).not.toHaveText(await latestBall(ada).innerText());
  await expect(cells(ada)).toHaveText(card);
});
