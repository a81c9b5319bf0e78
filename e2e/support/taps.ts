// Tapping as an impatient person does.

import type { Locator, Page } from "@playwright/test";

export interface Point {
  x: number;
  y: number;
}

/** The middle of a control, once it is ready to be tapped. */
export async function aim(control: Locator): Promise<Point> {
  await control.click({ trial: true });
  const box = await control.boundingBox();
  if (!box) throw new Error(`${control.toString()} is not on the screen`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Two real touches at one point. The second lands on whatever is there by then. */
export async function doubleTapAt(page: Page, point: Point, gapMs = 150): Promise<void> {
  // Playwright's own tap waits for the page, which would widen the gap on a busy machine.
  const browser = await page.context().newCDPSession(page);
  const tap = () =>
    Promise.all([
      browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [point] }),
      browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] }),
    ]);
  const first = tap();
  await new Promise((gapOver) => setTimeout(gapOver, gapMs));
  await Promise.all([first, tap()]);
  await browser.detach();
}

export async function doubleTap(control: Locator, gapMs = 150): Promise<void> {
  await doubleTapAt(control.page(), await aim(control), gapMs);
}
