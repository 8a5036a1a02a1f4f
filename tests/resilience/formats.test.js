// What each stored format holds must open whole for ever. When the format's number rises, add its folder with:
//   MAKE_FORMAT=2 node tests/resilience/formats.test.js
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";

import { until } from "../clients/support/until.js";
import { startRedis } from "./cluster.js";
import { allResults, enter, fillRooms, lobby, savedResults, serve, shortGames } from "./crowd.js";

const formats = fileURLToPath(new URL("formats", import.meta.url));
const database = "gamekeeper-data/gamekeeper.db";

const stores = {
  async sqlite(t, options, folder) {
    const files = folder ? { [database]: gunzipSync(readFileSync(join(folder, "sqlite.db.gz"))) } : options.files;
    const server = await serve(t, { ...options, files });
    const keep = (into) =>
      writeFileSync(join(into, "sqlite.db.gz"), gzipSync(readFileSync(join(server.folder, database))));
    return { server, keep };
  },
  async redis(t, options, folder) {
    const redis = await startRedis(t, folder && join(folder, "redis.rdb"));
    const keep = (into) => {
      redis.cli("SAVE");
      copyFileSync(join(redis.folder, "dump.rdb"), join(into, "redis.rdb"));
    };
    return { server: await serve(t, { ...options, flags: ["--redis", redis.url] }), keep };
  },
};

/** Each player's token, with all that they saw at the last tick, in the middle of a round after one with a result. */
async function make(t, name, folder) {
  const { server, keep } = await stores[name](t, shortGames);
  const players = (await fillRooms(t, [server.url], 1)).flat();
  const pause = async (player) => {
    await until(() => savedResults(player).length > 0 && player.state.phase === "playing", 90);
    await server.admin("POST", `rooms/${player.code}/pause`);
  };
  await Promise.all(players.filter(({ isHost }) => isHost).map(pause));
  const results = await allResults(server);
  await server.kill("SIGTERM");
  await until(() => players.every(({ status }) => status !== "connected"));
  mkdirSync(folder, { recursive: true });
  keep(folder);
  const seats = players.map(({ ticket, tick, state }) => ({ token: ticket.token, tick, state }));
  writeFileSync(join(folder, `${name}.json.gz`), gzipSync(JSON.stringify({ seats, results })));
}

/** A later version may show more. */
function assertHolds(actual, expected, path = "state") {
  if (typeof expected !== "object") assert.equal(actual, expected, path);
  else for (const [key, value] of Object.entries(expected)) assertHolds(actual?.[key], value, `${path}.${key}`);
}

async function open(t, name, folder) {
  const { seats, results } = JSON.parse(gunzipSync(readFileSync(join(folder, `${name}.json.gz`))));
  // None of the rooms' games is served any more.
  const { server } = await stores[name](t, { games: { other: lobby } }, folder);
  assert.deepEqual((await allResults(server)).slice(0, results.length), results);
  // A room waits for its second player, so the first sees it just as it was saved, unless the machine is very slow.
  const comeBack = (which) =>
    seats
      .filter((_, index) => index % 2 === which)
      .map(async (seat) => [await enter(t, server.url, "resume", { token: seat.token }), seat]);
  const firsts = await Promise.all(comeBack(0));
  const unmoved = firsts.filter(([player, { tick }]) => player.first.tick === tick);
  assert.ok(unmoved.length > 0);
  for (const [player, { state }] of unmoved) assertHolds(player.first.state, state);
  for (const [player, { state }] of [...firsts, ...(await Promise.all(comeBack(1)))]) {
    assert.deepEqual([player.epoch, player.playerId], [1, state.you.player]);
    const next = results.find(({ room }) => room === player.code).id.replace(/\d+$/, state.round);
    await until(() => savedResults(player).includes(next), 90);
  }
}

for (const name of Object.keys(stores)) {
  if (process.env.MAKE_FORMAT) {
    test(`make ${name}`, (t) => make(t, name, join(formats, process.env.MAKE_FORMAT)));
  } else {
    for (const format of readdirSync(formats)) {
      test(`format ${format} in ${name} gives its results, and its rooms play on to their next`, (t) =>
        open(t, name, join(formats, format)));
    }
  }
}
