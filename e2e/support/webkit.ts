// WebKitGTK through its WebDriver, because Playwright can drive only its own build of WebKit.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

import { expect } from "@playwright/test";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

export const hasWebKit = ["WebKitWebDriver", "Xvfb"].every((name) => spawnSync("which", [name]).status === 0);

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Gives `use` a browser on a virtual screen, and closes both afterwards. */
export async function withWebKit(use: (browser: WebKit) => Promise<void>): Promise<void> {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  const display = `:${String(await once(screen.stdout, "data")).trim()}`;
  const port = await freePort();
  const env = { ...process.env, DISPLAY: display, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  const browser = new WebKit(`http://127.0.0.1:${port}`);
  try {
    await browser.start();
    await use(browser);
    await browser.quit();
  } finally {
    driver.kill();
    screen.kill();
  }
}

export class WebKit {
  constructor(private address: string) {}

  private async call<T>(method: string, path: string, body?: object): Promise<T> {
    const response = await fetch(this.address + path, { method, body: body && JSON.stringify(body) });
    const { value } = (await response.json()) as { value: T };
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  }

  async start(): Promise<void> {
    await expect(() => this.call("GET", "/status")).toPass();
    const { sessionId } = await this.call<{ sessionId: string }>("POST", "/session", { capabilities: {} });
    this.address += `/session/${sessionId}`;
  }

  async quit(): Promise<void> {
    await this.call("DELETE", "");
  }

  /** Runs a function in the page. It can use only its arguments. */
  run<A extends unknown[], R>(script: (...args: A) => R, ...args: A): Promise<R> {
    return this.call("POST", "/execute/sync", { script: `return (${String(script)})(...arguments)`, args });
  }

  async visit(url: string): Promise<void> {
    await this.call("POST", "/url", { url });
    await expect.poll(() => this.run(() => "hydrated" in document.documentElement.dataset)).toBe(true);
  }

  async expectText(text: string, timeout?: number): Promise<void> {
    await expect.poll(() => this.run(() => document.body.innerText), { timeout }).toContain(text);
  }

  /** A real click on the first match with this text, once the page takes taps there. */
  async click(selector: string, text = ""): Promise<void> {
    const find = (selector: string, text: string) =>
      [...document.querySelectorAll(selector)].find(
        (it) => it.textContent.includes(text) && !it.closest("[data-settling], :disabled, dialog:not([open])"),
      );
    await expect(async () => {
      const found = (await this.run(find, selector, text)) as unknown as Record<string, string> | null;
      if (!found) throw new Error(`no ${selector} with "${text}" is ready`);
      await this.call("POST", `/element/${found[ELEMENT]}/click`, {});
    }).toPass({ timeout: 60_000, intervals: [100] });
  }
}
