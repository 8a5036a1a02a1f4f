// The packed npm package, as somebody outside the checkout gets it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { promisify } from "node:util";

import { projectRoot, startServer } from "../support/server.js";
import { until } from "../support/until.js";
import { clientFor } from "./clients.js";

const match = `
  import { Client } from "gamekeeper-client";
  import WebSocket from "ws";

  const room = await new Client(process.argv[2], { WebSocket }).create({ game: "sandbox", options: { roundSeconds: 1 } });
  const start = { ...room.me };
  room.on("round.started", () => room.input({ move: [1, 0] }));
  room.on("round.finished", async ({ results }) => {
    console.log(JSON.stringify({ moved: room.me.x > start.x, placed: results.some((row) => row.player === room.playerId) }));
    await room.leave();
  });
  await room.start();`;

const typed = `
  import { Client, GamekeeperError, Replica, type Pose, type Room } from "gamekeeper-client";

  const client = new Client("http://127.0.0.1:7350", { storage: null, delay: 0.1 });
  const race: Room<"race"> = (await client.resume<"race">()) ?? (await client.join<"race">({ game: "race", name: "Ada" }));
  export const numbers: number[] = [race.state.laps, race.world.road.points[0]![2], race.mode("rain").remaining];
  export const pose: Pose | undefined = race.pose("7");
  race.input({ throttle: 1 });
  race.on("mode.completed", ({ mode }) => numbers.push(mode.elapsed));
  race.on("race.lap", ({ lap }) => numbers.push(lap));
  race.on("changed", (car, id, patch) => numbers.push(car.gap ?? id.length, patch.x ?? 0));
  race.on("game.goal", (event) => event.data);
  race.on("status", (status, error) => status === "closed" && error?.code);
  race.start().catch((error: unknown) => error instanceof GamekeeperError && error.code);
  (await client.watch({ room: race.code })).on("hud", (hud) => numbers.push(hud.lap ?? hud.tokens ?? 0));
  (await client.create({ game: "hunt" })).input({ move: "up" });
  new Replica().receive({ type: "tick" });

  // @ts-expect-error A race has no such control.
  race.input({ move: "up" });
  // @ts-expect-error A race has no such state.
  race.state.hidersLeft;
  // @ts-expect-error A mode's event has no lap.
  race.on("mode.started", ({ lap }) => lap);
  // @ts-expect-error That is neither a topic nor a change.
  race.on("add", () => {});
  // @ts-expect-error A join needs a game or a room.
  client.join({ name: "Ada" });`;

const manual = readFileSync(join(projectRoot, "docs/javascript.md"), "utf8");
const exampleIn = (language) => manual.split(`\`\`\`${language}\n`)[1].split("```")[0];

describe("the packed package", () => {
  const project = mkdtempSync(join(tmpdir(), "gamekeeper-package-"));
  const write = (name, text) => writeFileSync(join(project, name), text);
  const run = (command, ...args) =>
    promisify(execFile)(command, args, { cwd: project }).catch((error) => assert.fail(error.message + error.stdout));
  let server;

  before(async () => {
    write("package.json", '{"type": "module"}');
    await run("npm", "pack", join(projectRoot, "protocol/clients/js"));
    await run(
      "npm",
      "install",
      "--offline",
      "--no-audit",
      `./${readdirSync(project).find((name) => name.endsWith(".tgz"))}`,
    );
    symlinkSync(join(projectRoot, "node_modules/ws"), join(project, "node_modules/ws"));
    server = await startServer();
  });
  after(async () => {
    await server?.stop();
    rmSync(project, { recursive: true });
  });

  test("has the project's version, and brings nothing with it", () => {
    const { version } = JSON.parse(readFileSync(join(project, "node_modules/gamekeeper-client/package.json"), "utf8"));
    assert.ok(readFileSync(join(projectRoot, "CMakeLists.txt"), "utf8").includes(`Gamekeeper VERSION ${version} `));
    assert.deepEqual(
      readdirSync(join(project, "node_modules")).filter((name) => name[0] !== "."),
      ["gamekeeper-client", "ws"],
    );
  });

  test("plays a match, and then lets the process end", async () => {
    write("match.js", match);
    assert.deepEqual(JSON.parse((await run(process.execPath, "match.js", server.url)).stdout), {
      moved: true,
      placed: true,
    });
  });

  test("runs the manual's first example", async (t) => {
    write("first.js", exampleIn("js").replace("http://127.0.0.1:7350", server.url));
    const child = execFile(process.execPath, ["first.js"], { cwd: project });
    t.after(() => child.kill());
    let printed = "";
    child.stdout.on("data", (text) => (printed += text));
    await until(() => /heading: -?\d.* place \d/s.test(printed));
  });

  test("type-checks in a strict project, where what the server sends fits its types", async (t) => {
    const client = clientFor(t, server.url);
    const games = await client.games();
    const declarations = await Promise.all(
      games.map(async ({ name, rules }) => {
        const room = await client.create({ game: name, options: { lobbySeconds: 0 } });
        await until(() => room.state.phase === "playing");
        return `export const ${name}: [State<"${rules}">, World<"${rules}">] = ${JSON.stringify([room.state, room.world])};`;
      }),
    );
    declarations.push(`export const games: GameListing[] = ${JSON.stringify(games)};`);
    write("sent.ts", `import type { GameListing, State, World } from "gamekeeper-client";\n${declarations.join("\n")}`);
    write("typed.ts", typed);
    write("manual.ts", `declare const console: { log(...values: unknown[]): void };\n${exampleIn("ts")}`);
    const strict = {
      strict: true,
      noUncheckedIndexedAccess: true,
      exactOptionalPropertyTypes: true,
      skipLibCheck: false,
    };
    write(
      "tsconfig.json",
      JSON.stringify({ compilerOptions: { ...strict, module: "nodenext", lib: ["es2022"], types: [], noEmit: true } }),
    );
    await run(join(projectRoot, "node_modules/.bin/tsc"));
  });
});
