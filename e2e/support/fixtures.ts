import { AxeBuilder } from "@axe-core/playwright";
import { type BrowserContextOptions, type Page, test as base, expect } from "@playwright/test";

import { Hall } from "./hall";

export { expect };

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
export const SMALL_PHONE = { viewport: { width: 320, height: 568 } };
export const TV = { viewport: { width: 1280, height: 720 }, hasTouch: false };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

interface Fixtures {
  /** The hall's config file. Set it with `test.use({ config })`. */
  config: string;
  /** A fresh hall for each test. */
  hall: Hall;
  /** Console errors that the test provokes on purpose. Any other fails it. */
  expectedErrors: RegExp[];
  /** Opens a blank page in a browser of its own: a phone, unless the options say otherwise. */
  newVisitor: (options?: BrowserContextOptions) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  config: ["[bingo]\ncall_interval_ms = 400\n", { option: true }],

  hall: async ({ config }, use) => {
    const hall = new Hall(config);
    try {
      await hall.start();
      await use(hall);
    } finally {
      await hall.close();
    }
  },

  // Pages ask for the notice and the queues now and then, also while a test has stopped the hall.
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  expectedErrors: async ({}, use) => use([/net::ERR_.* at .*\/api\/(hall\/notice|page\/queues\/list)$/]),

  newVisitor: async ({ browser, hall, expectedErrors }, use) => {
    const pages: Page[] = [];
    const errors: string[] = [];
    await use(async (options = {}) => {
      const context = await browser.newContext({ ...PHONE, baseURL: hall.url, ...options });
      context.on("weberror", (error) => errors.push(error.error().message));
      context.on("console", (message) => {
        if (message.type() === "error")
          errors.push(`${message.text()} at ${message.location().url}`);
      });
      const page = await context.newPage();
      pages.push(page);
      return page;
    });
    const unexpected = errors.filter((error) => !expectedErrors.some((known) => known.test(error)));
    for (const page of pages) await page.context().close();
    expect(unexpected, "the browser's console").toEqual([]);
  },
});

/** Waits until the page answers to clicks. */
export async function hydrated(page: Page): Promise<void> {
  await expect(page.locator("html")).toHaveAttribute("data-hydrated");
}

export async function visit(page: Page, path: string): Promise<void> {
  await page.goto(path);
  await hydrated(page);
}

/**
 * Checks a screen with axe, in both themes, and that it does not scroll sideways. With SCREENSHOTS
 * set, it also saves a picture of each to `screenshots/`.
 */
export async function expectAccessible(page: Page, screen: string): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    // Without motion, so that no colour is measured in the middle of a fade.
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    if (process.env.SCREENSHOTS) {
      const path = `screenshots/${screen}-${page.viewportSize()?.width}-${colorScheme}.png`;
      await page.screenshot({ path, fullPage: true });
    }
    const axe = new AxeBuilder({ page }).setLegacyMode();
    const { violations } = await (
      colorScheme === "dark" ? axe.withRules("color-contrast") : axe
    ).analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    expect.soft(found, `axe on ${screen}, ${colorScheme}`).toEqual([]);
  }
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect.soft(overflow, `sideways scroll on ${screen}`).toBeLessThanOrEqual(0);
}
