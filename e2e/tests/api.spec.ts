// The hall as an API client meets it: the OpenAPI document, and the example bot.

import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";

import { expect, test } from "../support/fixtures";

type Json = Record<string, unknown>;

interface Document extends Json {
  paths: Record<
    string,
    Record<string, { security?: unknown[]; responses: Record<string, { $ref?: string }> }>
  >;
}

const BOT = join(import.meta.dirname, "../../examples/bot.py");
const NO_ROOM = "00000000-0000-4000-8000-000000000000";

/** A client that checks all that it sends and gets against the hall's own document. */
async function checkedClient(url: string) {
  const document = (await (await fetch(`${url}/api/openapi.json`)).json()) as Document;
  const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(document, "api");
  const check = (pointer: string, value: unknown) => {
    const valid = ajv.validate(`api${pointer}/content/application~1json/schema`, value);
    expect.soft(valid, `${pointer}: ${ajv.errorsText()} in ${JSON.stringify(value)}`).toBe(true);
  };
  let token = "";

  async function call(
    method: string,
    route: string,
    id = "",
    body?: Json,
  ): Promise<{ status: number; json: Json }> {
    const operation = `#/paths/${encodeURI(route.replaceAll("/", "~1"))}/${method}`;
    if (body) check(`${operation}/requestBody`, body);
    const response = await fetch(url + route.replace(/\{\w+\}/g, id), {
      method,
      headers: token ? { authorization: `Bearer ${token}` } : {},
      body: JSON.stringify(body),
      redirect: "manual",
    });
    const described = document.paths[route]?.[method]?.responses[response.status];
    expect(described, `${response.status} from ${method} ${route}`).toBeDefined();
    if (response.headers.get("content-type") !== "application/json")
      return { status: response.status, json: {} };
    const json = (await response.json()) as Json;
    check(described?.$ref ?? `${operation}/responses/${response.status}`, json);
    return { status: response.status, json };
  }

  async function ok(method: string, route: string, id = "", body?: Json): Promise<Json> {
    const { status, json } = await call(method, route, id, body);
    expect(status, JSON.stringify(json)).toBeLessThan(300);
    return json;
  }

  async function signUp() {
    token = (await ok("post", "/api/auth/guest", "", {})).token as string;
  }
  return { document, call, ok, signUp };
}

test.use({ config: "[poker]\nbetween_hands_ms = 300\n[limits]\nactions_per_10s = 1000\n" });

test("the document is valid OpenAPI 3.1, and says which routes need a token", async ({ hall }) => {
  const { document, call } = await checkedClient(hall.url);
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  validator.resolveRefs();

  for (const [route, operations] of Object.entries(document.paths)) {
    for (const [method, { security }] of Object.entries(operations)) {
      const { json } = await call(method, route, NO_ROOM);
      // An operation's own `security` makes the token optional.
      expect
        .soft(json.error === "missing_token", `${method} ${route} needs a token`)
        .toBe(!security);
    }
  }
});

test("each game's views, commands and answers fit their schemas", async ({ hall }) => {
  const { document, call, ok, signUp } = await checkedClient(hall.url);
  await signUp();
  const bingo = (await ok("post", "/api/game/private", "", { stake: 3500 })).room as string;
  const table = (await ok("post", "/api/tables/instant")).tableId as string;
  const quiz = (await ok("post", "/api/games/", "", { length: 2 })).token as string;
  const act = (room: string, command: Json) => ok("post", "/api/rooms/{id}/actions", room, command);
  const view = (room: string) => ok("get", "/api/rooms/{id}", room);

  await act(bingo, { type: "add_bot", actionId: "first" });
  await act(bingo, { type: "chat", text: "Hello" });
  await act(bingo, { type: "select", numbers: [1, 2, 3, 4, 5, 6, 7, 8, 9] });
  await act(bingo, {
    type: "arrange",
    grid: [
      [1, 2, 3],
      [4, 5, 6],
      [7, 8, 9],
    ],
  });
  await act(bingo, { type: "start" });
  await expect.poll(async () => (await view(bingo)).latest).not.toBeNull();
  await call("post", "/api/game/{lobby_id}/claim", bingo, {});
  await expect.poll(async () => (await view(table)).options).toBeDefined();
  const hand = (await view(table)).handId as string;
  await act(table, { type: "fold" });
  await ok("get", "/api/games/{token}/question", quiz);
  await act(quiz, { type: "answer", sequence: 1 });

  for (const [route, operations] of Object.entries(document.paths)) {
    if (!operations.get) continue;
    for (const id of [bingo, table, quiz, hand]) await call("get", route, id);
  }
});

test("the example bot plays its hands and cashes out", async ({ hall }) => {
  const { stdout } = await promisify(execFile)("python3", [BOT, hall.url, "--hands", "2"]);
  expect(stdout).toMatch(/^\w\w \w\w \|.* -> (fold|check|call|bet|raise)/m);
  expect(stdout).toMatch(/Left the table with [\d,]+ coins/);
});
