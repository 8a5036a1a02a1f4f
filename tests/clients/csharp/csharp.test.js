// Compiles the C# client with Mono, and runs its tests against a mock transport and the real server.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { runProgram } from "../support/program.js";
import { projectRoot, startServer } from "../support/server.js";
import { until } from "../support/until.js";
import { compile, newtonsoft, packageRoot, sourcesIn } from "./mono.js";

const program = compile(
  "tests.exe",
  [join(packageRoot, "Runtime"), join(projectRoot, "tests/clients/csharp")].flatMap(sourcesIn),
);

const slowStart = { lobbySeconds: 600, countdownSeconds: 0, holdSeconds: 120, bots: 0 };
const field = { ...slowStart, rules: "sandbox", map: [`${".".repeat(200)}P.`], modes: [{ id: "boss", duration: 600 }] };
const games = {
  field,
  counter: { ...field, tickRate: 100, script: "counter.lua" },
  vast: {
    ...field,
    map: Array.from({ length: 400 }, () => ".".repeat(400)),
    pickups: [{ kind: "coin", at: Array.from({ length: 2000 }, (_, index) => [index % 400, Math.floor(index / 400)]) }],
  },
  circuit: {
    ...slowStart,
    rules: "race",
    map: [
      [0, 0],
      [300, 0],
      [300, 200],
      [0, 200],
    ],
  },
  maze: { ...slowStart, rules: "hunt", map: ["H...", "###.", "S...", "...."], seekers: { speed: 0.05 }, bots: 1 },
  yard: { ...slowStart, rules: "rail", map: [`S${".".repeat(400)}`], seats: 2 },
};
const counter = `function game.onTick(ctx)
  ctx.state.count = (ctx.state.count or 0) + 1
  ctx.room.show("count", ctx.state.count)
  ctx.events.announce("count", ctx.state.count)
end`;

/** Each method of the class becomes a subtest. */
async function runClass(t, name, server) {
  const mono = runProgram(t, "mono", ["--debug", program, name, server?.url ?? ""], { MONO_PATH: newtonsoft });
  for (let restarts = 0; !mono.ended; ++restarts) {
    const asked = () => mono.output.match(/(?<=^restart with )SIG\w+(?=\n)/gm)?.[restarts];
    await until(() => asked() || mono.ended, 240);
    if (asked()) await server.restart(asked());
  }
  assert.equal(mono.exitCode, 0, mono.output);
  const results = mono.output.match(/^\{"test".*/gm).map((line) => JSON.parse(line));
  for (const { test: rule, failure } of results) await t.test(rule, () => assert.ok(!failure, failure));
}

for (const name of ["LinkTests", "StateTests", "TimeTests"]) test(name, (t) => runClass(t, name));

for (const name of ["PlayTests", "RestartTests"]) {
  test(name, async (t) => {
    const server = await startServer({ games, files: { "counter.lua": counter } });
    t.after(() => server.stop());
    await runClass(t, name, server);
  });
}
