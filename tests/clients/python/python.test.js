// The Python bot, against the real server.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { serveExample, testExample, watchExample } from "../support/example.js";
import { runProgram } from "../support/program.js";
import { projectRoot } from "../support/server.js";
import { until } from "../support/until.js";

// By default Debian's own, which is the one that sees python3-websockets.
const python = process.env.GAMEKEEPER_PYTHON ?? "/usr/bin/python3";
const start = (t, url, game) =>
  runProgram(t, python, [join(projectRoot, "docs/examples/python/bot.py"), url, "--game", game]);

const oval = (width, height) =>
  Array.from({ length: 64 }, (_, index) => [
    width * Math.cos((index * Math.PI) / 32),
    height * Math.sin((index * Math.PI) / 32),
  ]);
const game = { rules: "race", map: oval(40, 25) };

test("it joins, hears of a mode, and drives a lap", async (t) => {
  const server = await serveExample(t, { ...game, laps: 1 });
  const bot = start(t, server.socketUrl, "example");
  const { room } = await watchExample(t, server, bot);
  await bot.says(/mode.started pulse/);
  await bot.says(/lap 1 in/, 90);
  await until(() => room.state.results);
  assert.equal(room.state.results[0].name, "Python");
  assert.doesNotMatch(bot.output, /reconnecting|bad_input/);
});

test("it drives on a road that comes in parts", async (t) => {
  const server = await serveExample(t, { ...game, map: oval(3000, 2000) });
  const { room, entity } = await watchExample(t, server, start(t, server.socketUrl, "example"));
  assert.ok(JSON.stringify(room.world).length > 60000);
  await until(() => entity.speed > 15);
  assert.ok(room.state.players[entity.player].connected);
});

testExample({ start, game, world: { road: {}, car: {} } });
