// Measures the front page on a slow phone. It prints figures and judges none; run it by bench/page.

import type { Page } from "@playwright/test";

import { hydrated, test } from "../support/fixtures";

const RUNS = 5;

interface Figures {
  sentKb: number;
  paintedMs: number;
  interactiveMs: number;
  layoutShift: number;
}

async function slowDown(page: Page): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 150,
    downloadThroughput: 1_600_000 / 8,
    uploadThroughput: 750_000 / 8,
  });
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
}

/** Runs in the page before its own scripts. */
function watchLoading(): void {
  new MutationObserver(() => performance.mark("interactive")).observe(document, {
    subtree: true,
    attributeFilter: ["data-hydrated"],
  });
  new PerformanceObserver((shifts) => {
    for (const shift of shifts.getEntries()) {
      performance.mark("shift", { detail: (shift as unknown as { value: number }).value });
    }
  }).observe({ type: "layout-shift", buffered: true });
}

/** Runs in the page once it has loaded. */
function readFigures(): Figures {
  const at = (name: string): number => performance.getEntriesByName(name)[0]?.startTime ?? NaN;
  const files = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
  const shifts = performance.getEntriesByName("shift") as PerformanceMark[];
  return {
    sentKb: (files as PerformanceResourceTiming[]).reduce((sum, file) => sum + file.transferSize, 0) / 1000,
    paintedMs: at("first-contentful-paint"),
    interactiveMs: at("interactive"),
    layoutShift: shifts.reduce((sum, shift) => sum + Number(shift.detail), 0),
  };
}

// Browsers ask for brotli only on https and localhost.
for (const encoding of ["brotli", "gzip"]) {
  test(`the front page, sent with ${encoding}`, async ({ hall, newVisitor }) => {
    const runs: Figures[] = [];
    while (runs.length < RUNS) {
      const page = await newVisitor();
      await slowDown(page);
      await page.addInitScript(watchLoading);
      await page.goto(encoding === "brotli" ? hall.url : hall.lanUrl, { waitUntil: "networkidle" });
      await hydrated(page);
      runs.push(await page.evaluate(readFigures));
      await page.close();
    }
    const names = ["sentKb", "paintedMs", "interactiveMs", "layoutShift"] as const;
    const median = (name: keyof Figures): number =>
      runs.map((run) => run[name]).sort((a, b) => a - b)[RUNS >> 1] ?? NaN;
    console.log(encoding, names.map((name) => `${name}=${+median(name).toFixed(4)}`).join(" "));
  });
}
