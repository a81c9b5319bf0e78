// Each game's main path in WebKit, the engine of every browser on an iPhone.

import { expect, test } from "../support/fixtures";
import { hasWebKit, withWebKit } from "../support/webkit";

test.skip(!hasWebKit, "WebKitWebDriver and Xvfb are not installed");
test.use({
  config: "[bingo]\ncall_interval_ms = 400\n[poker]\naction_ms = 600000\n[quiz]\nquestion_ms = 300000\nreveal_ms = 300000\n",
});

test("bingo is played to a checked draw", ({ hall }) =>
  withWebKit(async (browser) => {
    await browser.visit(hall.url);
    await browser.click("button", "Matinee");
    for (const label of ["Quick pick", "Place them", "Lock in card", "Play against bots instead"])
      await browser.click("button", label);
    await browser.click(".cell[aria-pressed=false]");
    await expect.poll(() => browser.run(() => document.querySelectorAll(".cell[aria-pressed=true]").length)).toBe(1);
    await browser.expectText("Your browser checked this draw", 60_000);
  }));

test("a poker hand is played, and the player cashes out", ({ hall }) =>
  withWebKit(async (browser) => {
    await browser.visit(`${hall.url}/poker`);
    await browser.click("button", "Play now");
    await browser.click(".my-turn button", "Fold");
    for (const label of ["Options", "Cash out and leave", "Leave this game"]) await browser.click("button", label);
    await expect
      .poll(() => browser.run(() => document.querySelector("header")?.textContent))
      .toMatch(/100,0\d\d|99,9\d\d/);
  }));

test("a quiz is played to its results", ({ hall }) =>
  withWebKit(async (browser) => {
    await browser.visit(`${hall.url}/quiz`);
    await browser.run(() => {
      const length = document.querySelector<HTMLInputElement>("input[name*=length]")!;
      length.value = "2";
      length.dispatchEvent(new Event("input", { bubbles: true }));
    });
    await browser.click("button", "Start the quiz");
    for (const [bird, onward] of [[1, "Next"], [2, "Results"]] as const) {
      await browser.expectText(`Bird ${bird} of 2`);
      await browser.click("button:has(.quiz-option-name)");
      await browser.click("button", onward);
    }
    await browser.expectText("Play again");
  }));
