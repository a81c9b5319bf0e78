import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import { button } from "../support/bingo";
import { DESKTOP, expect, expectAccessible, test, visit } from "../support/fixtures";
import { BINARY, type Hall } from "../support/hall";
import { expectBird, options, setUp, verdict } from "../support/quiz";

const REAL_MEDIA = join(import.meta.dirname, "../../../shared/birds/media/manifest.csv");

/** Has the browser make a photo, a sound and a video, and returns a sheet that lists them. */
async function makePack(page: Page, folder: string): Promise<string> {
  const record = (kind: "audio" | "video") =>
    page.evaluate(async (kind) => {
      const [canvas, audio] = [document.createElement("canvas"), new AudioContext()];
      const [tone, sink] = [audio.createOscillator(), audio.createMediaStreamDestination()];
      tone.connect(sink);
      tone.start();
      const painter = setInterval(() => canvas.getContext("2d")?.fillRect(0, 0, 99, 99), 50);
      const recorder = new MediaRecorder(kind === "audio" ? sink.stream : canvas.captureStream(), {
        mimeType: `${kind}/webm`,
      });
      const parts: Blob[] = [];
      recorder.start(200);
      await new Promise((stopped) => {
        recorder.onstop = stopped;
        recorder.ondataavailable = ({ data }) => {
          if (data.size > 0 && parts.push(data) === 6) recorder.stop();
        };
      });
      clearInterval(painter);
      return [...new Uint8Array(await new Blob(parts).arrayBuffer())];
    }, kind);
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: join(folder, "photo.jpg") });
  await page.mouse.click(1, 1);
  for (const kind of ["audio", "video"] as const) writeFileSync(join(folder, `${kind}.webm`), Buffer.from(await record(kind)));
  const rows = ["photo.jpg", "audio.webm", "video.webm"].map((file) => `Rhea pennata,Rheidae,${file},A club,CC0-1.0`);
  const others = ["Rhea americana", "Rhea tarapacensis", "Rhea garleppi"].map((name) => `${name},Rheidae,photo.jpg,A club,CC0-1.0`);
  writeFileSync(join(folder, "club.csv"), ["scientific_name,family,file,author,licence", ...rows, ...others].join("\n"));
  return join(folder, "club.csv");
}

/** Imports a pack into a country that has no built-in birds, and plays one question of each kind. */
async function playEachKind(page: Page, hall: Hall, sheet: string): Promise<void> {
  execFileSync(BINARY, ["pack", "import", sheet, "--country", "AR", "--data-dir", hall.dataDir]);
  // With the sound off nothing plays by itself, so each recording needs its tap.
  await page.addInitScript(() => localStorage.setItem("parlour:muted", "on"));
  for (const kind of ["Pictures", "Sounds", "Videos"]) {
    await setUp(page, 1);
    await page.getByRole("radio", { name: kind }).check();
    await page.getByLabel("Birds of").selectOption("AR");
    await button(page, "Start the quiz").click();
    if (kind === "Pictures") {
      const photo = page.getByAltText("The bird to name");
      await expect.poll(() => photo.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(100);
    } else {
      const player = page.getByLabel("The bird to name");
      await button(page, "Play").click();
      await expect.poll(() => player.evaluate((media: HTMLMediaElement) => media.played.length)).toBeGreaterThan(0);
    }
    await expect(page.locator(".quiz-credit")).toBeHidden();
    await options(page).first().click();
    await expect(verdict(page).locator(".quiz-credit")).toContainText(/ · \S/);
    await expectAccessible(page, `quiz-pack-${kind}`);
    await button(page, "Results").click();
    await expect(page.locator(".quiz-review li")).toHaveCount(1);
  }
}

test("a club's pack plays with a photo, a sound and a video", async ({ hall, newVisitor }, { outputDir }) => {
  const page = await newVisitor(DESKTOP);
  const sheet = await makePack(page, outputDir);
  await playEachKind(page, hall, sheet);

  // A muted TV leaves its video waiting. The click that turns the sound on starts it, and Mute stops it.
  await setUp(page, 1, "Videos");
  await page.getByLabel("Birds of").selectOption("AR");
  await button(page, "Start the quiz").click();
  await expectBird(page, 1);
  await visit(page, `${page.url()}/tv`);
  for (const paused of [false, true]) {
    await button(page, "Mute sound").click();
    await expect(page.getByLabel("The bird to name")).toHaveJSProperty("paused", paused);
  }
});

test("a pack of real photos, sounds and video plays", async ({ hall, newVisitor }) => {
  test.skip(!existsSync(REAL_MEDIA), "the real media are not on this machine");
  const page = await newVisitor();
  await playEachKind(page, hall, REAL_MEDIA);
});
