import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { button, startGame } from "../support/bingo";
import { expect, expectAccessible, test } from "../support/fixtures";
import { wholeViews } from "../support/wire";

const CHECK_DRAW = join(import.meta.dirname, "../../examples/check_draw.py");

interface BingoRecord {
  seed: string;
  calls: number[];
  seats: { grid: number[][]; grid_source: string }[];
}

test.describe("a game that plays itself", () => {
  test.use({ config: "[bingo]\narrangement_ms = 0\ncall_interval_ms = 1\n" });

  test("the Python checker reproduces its draw, and catches changes", async ({
    hall,
    request,
  }, info) => {
    const players: ((path: string, data: object) => Promise<{ lobby_id: string }>)[] = [];
    for (const name of ["Ada", "Ben"]) {
      const guest = await request.post(`${hall.url}/api/auth/guest`, { data: { name } });
      const { token, player_id } = (await guest.json()) as { token: string; player_id: string };
      players.push(async (path, data) => {
        const headers = { authorization: `Bearer ${token}` };
        const answer = await request.post(hall.url + path, {
          headers,
          data: { alien_id: player_id, ...data },
        });
        await expect(answer).toBeOK();
        return (await answer.json()) as { lobby_id: string };
      });
    }
    let room = "";
    for (const post of players)
      room = (await post("/api/game/join", { buy_in_amount: 3500 })).lobby_id;
    await players[0]?.(`/api/game/${room}/numbers/select`, {
      numbers: [9, 8, 7, 6, 5, 40, 30, 20, 10],
    });
    for (const [number, post] of players.entries()) {
      await post(`/api/rooms/${room}/actions`, {
        type: "ready",
        entropy: `${9 - number}`.repeat(64),
      });
    }
    const download = () => request.get(`${hall.url}/api/rooms/${room}/record`);
    await expect.poll(async () => (await download()).status()).toBe(200);
    const honest = (await (await download()).json()) as BingoRecord;
    expect(honest.seats.map((seat) => seat.grid_source)).toEqual(["shuffled", "dealt"]);

    const check = (change: (record: BingoRecord) => unknown) => {
      const record = structuredClone(honest);
      change(record);
      writeFileSync(info.outputPath("record.json"), JSON.stringify(record));
      const { status, stdout, stderr } = spawnSync("python3", [
        CHECK_DRAW,
        info.outputPath("record.json"),
      ]);
      return `${status}: ${stdout.toString()}${stderr.toString()}`;
    };
    expect(honest.calls).toHaveLength(50);
    expect(check(() => {})).toBe(`0: The draw holds: ${honest.calls.join(" ")}\n`);
    expect(check((record) => (record.seed = "0".repeat(64)))).toMatch(/^1: .*not the committed/);
    expect(check((record) => record.calls.reverse())).toMatch(/^1: .*calls do not follow/);
    expect(check((record) => record.seats[0]?.grid.reverse())).toMatch(/^1: .*seat 0/);
    expect(check((record) => record.seats[1]?.grid.reverse())).toMatch(/^1: .*seat 1/);
  });
});

test.describe("a hall that cheats", () => {
  test.use({ config: "[bingo]\ncall_interval_ms = 60000\n" });

  test("is caught when it drops a player's entropy or shows another ball", async ({
    newVisitor,
  }) => {
    const [ada, ben] = [await newVisitor(), await newVisitor()];
    await ada.route("**/room/act", (route) => {
      const postData = route
        .request()
        .postData()
        ?.replace(/[0-9a-f]{64}/, "7".repeat(64));
      return route.continue({ postData });
    });
    await ben.routeWebSocket(/socket/, (socket) => {
      const whole = wholeViews();
      socket.connectToServer().onMessage((message) => {
        const other = (_: string, ball: string) => `"latest":${(Number(ball) % 50) + 1}`;
        socket.send(whole(message).replace(/"latest":(\d+)/, other));
      });
    });
    await startGame(ada, ben);
    for (const page of [ada, ben]) {
      await button(page, "Bingo!").click();
      await button(page, "Claim anyway?").click();
    }
    await expect(
      ada.getByText("The entropy that this browser added is not in the draw."),
    ).toBeVisible();
    await expect(ben.getByText("calls are not the ones that this page was shown")).toBeVisible();
    await expect(ben.getByRole("heading", { name: "This draw failed its check" })).toBeVisible();
    await expectAccessible(ben, "bingo-failed-check");
  });
});
