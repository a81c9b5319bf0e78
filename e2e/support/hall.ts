// The real binary, with a data folder and a Redis of its own.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

/** A name for 127.0.0.1 that browsers treat as they do a LAN address: not a secure context. */
export const LAN_HOST = "games-night.test";

export const BINARY = resolve(
  process.env.PARLOUR_BIN ?? join(import.meta.dirname, "../../target/debug/parlour"),
);

export class Hall {
  readonly dataDir: string;
  /** The path of the link that makes the first operator. */
  claimPath = "";
  private readonly folder = mkdtempSync(join(tmpdir(), "parlour-e2e-"));
  private port = 0;
  private server?: ChildProcess;

  constructor(config: string) {
    this.dataDir = join(this.folder, "data");
    writeFileSync(join(this.folder, "parlour.toml"), config);
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  get lanUrl(): string {
    return `http://${LAN_HOST}:${this.port}`;
  }

  /** The first start takes a free port, and later ones take the same. */
  async start(binary = BINARY): Promise<void> {
    const flags = ["--listen", `127.0.0.1:${this.port}`, "--data-dir", this.dataDir];
    const server = spawn(
      binary,
      ["serve", ...flags, "--config", join(this.folder, "parlour.toml")],
      {
        env: { PARLOUR_LOG: "warn", ...process.env },
        stdio: ["ignore", "pipe", "inherit"],
      },
    );
    this.server = server;
    this.port = await new Promise((listening, failed) => {
      createInterface(server.stdout).on("line", (line) => {
        const port = /http:\/\/127\.0\.0\.1:(\d+)/.exec(line)?.[1];
        this.claimPath = /\/claim\?\S+/.exec(line)?.[0] ?? this.claimPath;
        if (port) listening(Number(port));
      });
      server.on("error", failed);
      server.on("exit", (code) => failed(new Error(`${binary} exited with ${code}`)));
    });
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    const server = this.server;
    if (server?.exitCode === null && server.kill(signal)) await once(server, "exit");
    this.server = undefined;
  }

  /** Drops a finished room's live keys now, as Redis does ten minutes after its end. */
  async expireRoom(room: string): Promise<void> {
    const script =
      "for _, key in ipairs(redis.call('KEYS', ARGV[1])) do " +
      "local left = redis.call('PTTL', key) " +
      "if left > 0 and left <= 600000 then redis.call('DEL', key) end end " +
      "return #redis.call('KEYS', ARGV[2])";
    const redis = connect(join(this.dataDir, "redis/redis.sock"));
    redis.write(`EVAL "${script}" 0 *:${room} *:room:${room}\r\n`);
    const roomsLeft = String(await once(redis, "data")).trim();
    redis.destroy();
    if (roomsLeft !== ":0") throw new Error(`room ${room} is still live: ${roomsLeft}`);
  }

  async close(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
