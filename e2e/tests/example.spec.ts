// The game that the manual builds, in games/example.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { button } from "../support/bingo";
import { SMALL_PHONE, expect, expectAccessible, test, visit } from "../support/fixtures";
import { BINARY } from "../support/hall";

test("a hall does not show the example unless it is asked to", async ({ newVisitor }) => {
  const page = await newVisitor();
  await page.request.post("/api/page/hall/name", { form: { name: "Ada" } });
  for (const path of ["/", "/leaderboards", "/api/openapi.json"])
    expect(await (await page.request.get(path)).text(), path).not.toMatch(/Lowest/);
  expect((await page.request.get("/example")).status()).toBe(404);
  expect((await page.request.post("/api/rooms", { data: { game: "example" } })).status()).toBe(400);
  expect((await page.request.post("/api/page/room/host", { form: { game: "example" } })).status()).toBe(400);
});

test.describe("once it is enabled", () => {
  test.use({ config: "[example]\nenabled = true\n" });

  test("three friends play it, across a restart", async ({ hall, newVisitor, expectedErrors }) => {
    expectedErrors.push(/ERR_CONNECTION|ERR_EMPTY_RESPONSE|WebSocket connection/);
    const [ada, ben, cy] = [await newVisitor(SMALL_PHONE), await newVisitor(), await newVisitor()];
    await visit(ada, "/");
    await ada.getByRole("link", { name: "Lowest number" }).click();
    await expect(ada.getByRole("heading", { level: 1 })).toHaveText("Lowest number");
    await ada.getByLabel("Your name").fill("Ada");
    await button(ada, "Open a room").click();
    const code = await ada.locator(".room-code").innerText();
    await button(ada, "1").click();
    for (const [page, name, number] of [[ben, "Ben", "1"], [cy, "Cy", "7"]] as const) {
      await visit(page, `/join/${code}`);
      await page.getByLabel("Your name").fill(name);
      await button(page, "Join the game").click();
      await button(page, number).click();
    }
    await expect(ada.getByText("3 of 3 have picked")).toBeVisible();
    await expectAccessible(ada, "example");
    const room = `/api/rooms/${ada.url().split("/").pop()}`;
    expect(await (await ben.request.get(room)).json()).toMatchObject({ picked: 3, winner: null, your_pick: 1 });

    await hall.stop("SIGKILL");
    await hall.start();
    await button(ada, "Reveal the numbers").click();
    await expect(ben.getByRole("heading", { name: "Cy won" })).toBeVisible();
    await visit(cy, "/profile");
    await expect(cy.getByRole("link", { name: /Picked 7/ })).toBeVisible();

    const record = join(hall.dataDir, "record.json");
    writeFileSync(record, await (await cy.request.get(`${room}/record`)).text());
    expect(execFileSync(BINARY, ["verify", record]).toString()).toContain("The winner follows from the picks.");
  });
});
