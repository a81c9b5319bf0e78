// One room, and each person in it in their own language.

import type { Page } from "@playwright/test";

import { button } from "../support/bingo";
import { SMALL_PHONE, TV, expect, expectAccessible, hydrated, test, visit } from "../support/fixtures";
import { roomOf } from "../support/party";
import { recognise, setUp } from "../support/quiz";

test.use({ config: "[quiz]\nquestion_ms = 600000\nreveal_ms = 600000\n" });

/** The languages whose texts this page has fetched, as it fetches them. */
function watchTexts(page: Page): Set<string> {
  const languages = new Set<string>();
  page.on("request", (request) => {
    const language = /\/texts\/(\w+)/.exec(request.url())?.[1];
    if (language) languages.add(language);
  });
  return languages;
}

async function openQuiz(host: Page, ...choices: string[]): Promise<string> {
  await setUp(host, 1, "With friends", ...choices);
  await host.getByLabel("Your name").fill("Hal");
  await button(host, "Open a room").click();
  return host.locator(".room-code").innerText();
}

async function joinInSpanish(page: Page, code: string): Promise<void> {
  await visit(page, `/join/${code}`);
  await page.getByLabel("Tu nombre").fill("Inés");
  await button(page, "Unirse al quiz").click();
  await expect(button(page, "Unirse al quiz")).toBeHidden();
}

test("an English host, a Spanish phone and a German TV play one quiz", async ({ newVisitor }) => {
  const [host, tv] = [await newVisitor(), await newVisitor(TV)];
  const ines = await newVisitor({ ...SMALL_PHONE, locale: "es-MX" });
  const fetched = watchTexts(ines);
  const code = await openQuiz(host);
  await joinInSpanish(ines, code);
  await visit(tv, `/tv/${code}`);
  await tv.getByRole("link", { name: "Deutsch" }).click();
  await expect(tv.locator("html")).toHaveAttribute("lang", "de");
  await hydrated(tv);

  await button(host, "Start the quiz").click();
  await expect(ines.getByRole("heading", { name: "Ave 1 de 1" })).toBeVisible();
  const name = await recognise(host);
  await expect(tv.getByText(name("name_de"), { exact: true })).toBeVisible();
  await expectAccessible(ines, "spanish-question");
  await ines.getByText(name("name_es"), { exact: true }).click();
  await host.getByText(name("name_en"), { exact: true }).click();
  const verdict = ines.getByRole("region", { name: "La respuesta" });
  await expect(verdict).toContainText("¡Correcto!");
  await expect(verdict).toContainText(name("name_es"));
  await expect(host.getByRole("region", { name: "The answer" })).toContainText("Right!");
  expect([...fetched]).toEqual(["es"]);

  await button(ines, "Menú de la sala").click();
  await ines.getByRole("link", { name: "Deutsch" }).click();
  await expect(ines.getByText(name("name_de")).first()).toBeVisible();
});

test("a bird's name is typed in the player's language", async ({ newVisitor }) => {
  const [host, ines] = [await newVisitor(), await newVisitor({ locale: "es" })];
  await joinInSpanish(ines, await openQuiz(host, "Intermediate"));
  await button(host, "Start the quiz").click();
  const name = await recognise(host);
  await ines.getByRole("combobox").fill(name("name_es"));
  await ines.getByRole("option", { name: name("name_es") }).first().click();
  await button(host, "I don’t know").click();
  await expect(ines.getByRole("region", { name: "La respuesta" })).toContainText("¡Correcto!");
});

test("bird bingo is called, printed and checked in German", async ({ newVisitor }) => {
  const host = await newVisitor({ locale: "de" });
  const tv = await newVisitor({ ...TV, locale: "de" });
  await tv.addInitScript(() => {
    speechSynthesis.speak = (line) => void (document.documentElement.dataset.spoken = `${line.lang} ${line.text}`);
  });
  // An English host opens the room, so that its stored names are not the German ones.
  const opener = await newVisitor();
  await visit(opener, "/classic_bingo?set=birds&style=words");
  await button(opener, "Open a room").click();
  await opener.waitForURL(/\/room\//);
  const room = roomOf(opener);
  // Otherwise both browsers would try to add to the draw.
  await expect.poll(async () => (await opener.request.get(`/api/rooms/${room}`)).text()).toContain('"stirred":true');
  await host.context().addCookies(await opener.context().cookies());
  await visit(host, `/room/${room}`);
  await visit(tv, `/room/${room}/tv`);
  await tv.locator("body").click();
  await button(host, "Starten").click();
  await host.request.post(`/api/rooms/${room}/actions`, { data: { type: "call" } });

  const view = (await (await host.request.get(`/api/rooms/${room}?language=de`)).json()) as {
    called: number[];
    settings: { items: { labels: { number: number; label: string }[] } };
  };
  const { labels } = view.settings.items;
  const called = labels.find(({ number }) => number === view.called[0])!.label;
  await expect(tv.locator("html")).toHaveAttribute("data-spoken", new RegExp(`^de-DE .*${called}`));
  await host.request.post(`/api/rooms/${room}/actions`, { data: { type: "stop" } });
  await expect(host.getByText("Dein Browser hat diese Ziehung geprüft")).toBeVisible();
  await host.goto(`/classic_bingo/print?room=${room}&count=60`);
  await expect(host.getByText("Höckerschwan").first()).toBeVisible();
  await expect(host).toHaveTitle("Bingokarten");
});

test("no language makes a small phone scroll sideways", async ({ newVisitor }) => {
  // The server draws these pages, so the test saves the time of their WASM.
  const page = await newVisitor({ ...SMALL_PHONE, javaScriptEnabled: false });
  await page.request.post("/api/page/hall/name", { form: { name: "Ada" } });
  const paths = ["", "leaderboards", "profile", "party", "classic_bingo", "poker", "tournament", "quiz/daily", "sets"];
  for (const language of ["nl", "de", "fr", "es"]) {
    for (const path of paths) {
      expect((await page.goto(`/${path}?lang=${language}`))?.status()).toBe(200);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), `/${path} in ${language}`).toBe(320);
    }
  }
});
