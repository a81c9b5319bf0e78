// Sets as their owner makes them.

import type { Locator, Page } from "@playwright/test";

import { expect, visit } from "./fixtures";

/** Each photo is one flat colour, by which a test knows it as a player would. */
export const COLOURS = ["red", "lime", "blue", "yellow", "cyan", "magenta", "black", "white", "gray"];

export const labels = (page: Page): Locator => page.getByRole("textbox", { name: "Word or right answer" });

/** Makes the page's visitor a member with a password. */
export async function becomeMember(page: Page, name: string): Promise<void> {
  await visit(page, "/sets");
  for (const [path, body] of [
    ["/api/auth/guest", { name }],
    ["/api/auth/register", { login: name, password: "correct horse" }],
  ] as const) {
    const response = await page.request.post(path, { data: body });
    expect(response.ok(), await response.text()).toBe(true);
    const { token } = (await response.json()) as { token?: string };
    if (token) await page.context().addCookies([{ name: "parlour_token", value: token, url: new URL(page.url()).origin }]);
  }
}

/** A JPEG of each colour, named after it. */
export async function photos(page: Page, colours: string[], width = 320): Promise<{ name: string; mimeType: string; buffer: Buffer }[]> {
  const urls = await page.evaluate(
    ({ colours, width }) =>
      colours.map((colour) => {
        const canvas = Object.assign(document.createElement("canvas"), { width, height: (width * 3) / 4 });
        Object.assign(canvas.getContext("2d") ?? {}, { fillStyle: colour });
        canvas.getContext("2d")?.fillRect(0, 0, width, width);
        return canvas.toDataURL("image/jpeg");
      }),
    { colours, width },
  );
  return urls.map((url, at) => ({
    name: `${colours[at]}.jpg`,
    mimeType: "image/jpeg",
    buffer: Buffer.from(url.split(",")[1] ?? "", "base64"),
  }));
}

/** Which of the colours a picture shows. */
export async function colourOf(picture: Locator): Promise<string> {
  return picture.evaluate(async (image: HTMLImageElement, colours) => {
    await image.decode();
    const pixel = (paint: (context: CanvasRenderingContext2D) => void) => {
      const context = document.createElement("canvas").getContext("2d");
      if (context) paint(context);
      return [...(context?.getImageData(0, 0, 1, 1).data ?? [])];
    };
    const shown = pixel((context) => context.drawImage(image, 0, 0));
    const isShown = (fillStyle: string) =>
      pixel((context) => Object.assign(context, { fillStyle }).fillRect(0, 0, 1, 1)).every(
        (value, channel) => Math.abs(value - (shown[channel] ?? 0)) < 16,
      );
    return colours.find(isShown) ?? "";
  }, COLOURS);
}
