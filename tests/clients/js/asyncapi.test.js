// The AsyncAPI document is valid, and describes what really crosses the wire.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Parser } from "@asyncapi/parser";

import { projectRoot, startServer } from "../support/server.js";
import { until } from "../support/until.js";
import { clientFor, collect, meadow, wide } from "./clients.js";
import { asyncApi, checkMessage, checkWire, keysOf, readDocument } from "./schemas.js";

const { messages, schemas } = asyncApi.components;

function checkWhole(room) {
  const rules = room.rules[0].toUpperCase() + room.rules.slice(1);
  checkWire(`#/components/schemas/${rules}World`, room.world);
  checkWire(`#/components/schemas/${rules}State`, room.state);
  // The schema is open to what scripts add, and the rule sets must not make use of that.
  if (["flags", "meadow"].includes(room.game)) return;
  assert.deepEqual(
    Object.keys(room.hud).filter((key) => !schemas.Hud.properties[key]),
    [],
  );
}

/** The bundled games, and others for what those lack or take too long to reach: zones, parts, a race's end. */
function startGames() {
  const garden = readDocument("docs/examples/phaser/garden.tmj");
  garden.layers.at(-1).objects.push({ id: 99, name: "lawn", x: 16, y: 16, width: 120, height: 176 });
  const games = {
    ...meadow.games,
    wide,
    garden: readDocument("docs/examples/phaser/garden.json"),
    sprint: {
      rules: "race",
      map: [
        [0, 0],
        [30, 0],
        [30, 30],
        [0, 30],
      ],
      bots: 2,
      laps: 1,
      graceSeconds: 1,
      viewRadius: 15,
      car: { grip: 40, acceleration: 20 },
    },
  };
  const bundled = join(projectRoot, "server/games");
  const paths = readdirSync(bundled).map((name) => join(bundled, name));
  return startServer({ games, paths, files: { ...meadow.files, "garden.tmj": JSON.stringify(garden) } });
}

/** Each rule set's input on the nth beat. */
const controls = {
  hunt: (n) => ({ move: ["up", "right", "down", "left", "none"][n % 5] }),
  race: (n) => ({ throttle: 1, brake: 0, steer: n % 9 < 6 ? 1 : -0.5 }),
  rail: (n) => ({ turn: ["left", "right", "straight"][n % 3] }),
  sandbox: (n) => ({ move: [Math.cos(n), Math.sin(n)] }),
};

/** Makes every kind of request, whether or not this game grants it. */
async function askEverything(room, game) {
  const requests = [
    ...game.actions.filter((name) => name !== "fail").map((name) => () => room.action(name, { any: [1] })),
    ...game.modes.flatMap((mode) =>
      ["start", "pause", "resume", "fail"].map((action) => () => room.commandMode(action, mode)),
    ),
    () => room.commandMode("start", "no-such-mode"),
    () => room.setDifficulty("smart", game.teams[0]?.name),
    () => room.subscribe("mode.*"),
    () => room.unsubscribe("mode.ready", game.modes.slice(0, 1)),
    () => room.request({ type: "resync" }),
    () => room.request({ type: "ping" }),
  ];
  for (const request of requests) await request().catch((error) => assert.equal(error.closeCode, undefined));
}

async function playGame(client, game, admin) {
  const options = game.options.roundSeconds && game.name !== "meadow" ? { roundSeconds: 8 } : {};
  const host = await client.create({ game: game.name, name: "Ada", data: { skin: 2 }, options, subscribe: ["*"] });
  const watcher = await client.watch({ room: host.code, subscribe: { topics: ["*"] } });
  const overseer = await client.watch({ room: host.code, subscribe: ["*"], admin, motion: "patch" });
  await overseer.showMinds(true);
  const dropped = await client.join({ room: host.code, name: "Bo" });
  const saved = collect(host, "result.saved");
  let beat = 0;
  const steering = setInterval(() => host.input(controls[host.rules](++beat)), 300).unref();
  const states = [];
  for (const room of [host, watcher, overseer]) {
    room.on("state", (state, patch) => {
      const { game, rules, world, hud } = room;
      if (patch.phase || room.tick % 20 === 0) states.push({ game, rules, world, ...structuredClone({ state, hud }) });
    });
  }
  if (host.state.phase === "lobby") await host.start().catch(() => {});
  await until(() => host.state.phase !== "lobby" && host.state.phase !== "countdown");
  await askEverything(host, game);
  dropped.disconnect();
  await until(() => !host.state.players[dropped.playerId].connected);
  await (await client.resume(dropped.ticket)).leave();
  const ends = options.roundSeconds || game.name === "sprint";
  await until(() => (ends ? saved.length > 0 : beat > 30), 90);
  clearInterval(steering);
  await Promise.all([watcher.leave(), overseer.leave(), host.leave()]);
  return states;
}

test("the official parser accepts the document", async () => {
  const { document: parsed, diagnostics } = await new Parser().parse(JSON.stringify(asyncApi));
  const warning = 1;
  assert.deepEqual(
    diagnostics.filter(({ severity }) => severity <= warning),
    [],
  );
  assert.equal(parsed.allMessages().length, Object.keys(messages).length);
});

test("every message of a run through every game fits its schema", async (t) => {
  const server = await startGames();
  t.after(() => server.stop());
  const client = clientFor(t, server.url);
  const games = await client.games();
  const states = await Promise.all(games.map((game) => playGame(client, game, server.adminToken)));

  const seen = new Set(
    client.traffic.flatMap(Object.entries).map(([direction, message]) => checkMessage(direction, message)),
  );
  states.flat().forEach(checkWhole);
  assert.deepEqual(
    Object.keys(messages)
      .filter((key) => !seen.has(key))
      .sort(),
    ["redirect"],
  );
  assert.ok(client.received("snapshot").some(({ more }) => more));

  const described = keysOf(schemas.Event.oneOf).flatMap(
    (key) => schemas[key].properties.topic.enum ?? schemas[key].properties.topic.const,
  );
  assert.deepEqual(
    games.flatMap(({ topics }) => topics).filter((topic) => !described.includes(topic)),
    [],
  );
  const topics = new Set(client.received("tick").flatMap(({ events = [] }) => events.map(({ topic }) => topic)));
  t.diagnostic(
    `Checked ${client.traffic.length} messages, with no ${described.filter((topic) => topic && !topics.has(topic)).join(", ")}`,
  );
});

test("a member that is unknown, missing or of the wrong type does not", () => {
  const tick = (more) => () => checkMessage("in", { type: "tick", tick: 1, ...more });
  const lap = { n: 1, topic: "race.lap", tick: 1, entity: "7", lap: 1, place: 1 };
  tick({ patch: { entities: { 7: { x: 1 }, 8: null } }, events: [lap] })();
  assert.throws(tick({ patch: { entities: { 7: { colour: "red" } } } }), /colour/);
  assert.throws(tick({ patch: { entities: { 7: { x: "1" } } } }), /must be number/);
  assert.throws(tick({ events: [{ ...lap, place: undefined }] }));
  assert.throws(tick({ events: [{ ...lap, topic: "race.pit" }] }));
  assert.throws(() => checkMessage("out", { type: "input", steer: 2 }), /must be <= 1/);

  const state = {
    phase: "lobby",
    round: 1,
    difficulty: "dumb",
    players: {},
    entities: {},
    standings: [],
    you: {},
    laps: 3,
  };
  checkWire("#/components/schemas/RaceState", state);
  assert.throws(() => checkWire("#/components/schemas/SandboxState", state), /laps/);
});
