// The Godot example, run by the headless engine against the real server.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { serveExample, testExample, watchExample } from "../support/example.js";
import { runProgram } from "../support/program.js";
import { projectRoot } from "../support/server.js";
import { until } from "../support/until.js";

// Godot makes a folder for each project under the user's own.
const home = mkdtempSync(join(tmpdir(), "gamekeeper-godot-"));
after(() => rmSync(home, { recursive: true }));

function start(t, url, game) {
  const flags = [
    "--path",
    join(projectRoot, "docs/examples/godot"),
    "--script",
    join(projectRoot, "tests/clients/godot/play.gd"),
  ];
  const godot = runProgram(t, "stdbuf", ["-oL", "godot3-server", ...flags], { ADDRESS: url, GAME: game, HOME: home });
  t.after(() => assert.doesNotMatch(godot.output, /SCRIPT ERROR/));
  return godot;
}

const game = { rules: "sandbox", map: [`P${".".repeat(300)}`] };

test("it joins, walks when a key is pressed, and hears of a mode", async (t) => {
  const server = await serveExample(t, game);
  const godot = start(t, server.socketUrl, "example");
  const { room, entity } = await watchExample(t, server, godot);
  await until(() => entity.x > 3 && !entity.bot);
  await godot.says(/mode.completed pulse/);
  assert.equal(room.state.players[entity.player].name, "Godot");
});

test("a world and a snapshot far above the engine's 64 KiB arrive whole", async (t) => {
  const map = Array.from({ length: 512 }, () => ".".repeat(512));
  const at = Array.from({ length: 2000 }, (_, index) => [index % 512, Math.floor(index / 512)]);
  const server = await serveExample(t, { ...game, map, pickups: [{ at }] });
  await start(t, server.socketUrl, "example").says(/rows 512, entities 2001/);
});

testExample({ start, game, world: { grid: { rows: ["..."] } } });
