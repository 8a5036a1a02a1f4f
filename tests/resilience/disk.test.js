// A data folder that is damaged, full, in use or too new.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { binary } from "../clients/support/server.js";
import { until } from "../clients/support/until.js";
import {
  checkResults,
  enter,
  metric,
  readiness,
  savedResults,
  serve,
  shortGames,
  untilBack,
  untilSaved,
} from "./crowd.js";

const databaseOf = (server) => join(server.folder, "gamekeeper-data/gamekeeper.db");
const sql = (server, text) =>
  execFileSync("sqlite3", ["-cmd", ".timeout 10000", databaseOf(server), text], { encoding: "utf8" }).trim();
const startAnother = (server) =>
  spawnSync(binary, ["serve", "--port", "0"], { cwd: server.folder, encoding: "utf8", timeout: 60_000 });

test("a damaged checkpoint costs only its room, and is kept aside and logged", async (t) => {
  const server = await serve(t);
  const [lost, kept] = [
    await enter(t, server.url, "create", { game: "maze" }),
    await enter(t, server.url, "create", { game: "maze" }),
  ];
  await server.kill("SIGTERM");
  sql(server, `UPDATE rooms SET checkpoint = substr(checkpoint, 1, 200) WHERE code = '${lost.code}'`);
  await server.start();
  await untilBack([kept]);
  await until(() => lost.status === "closed");
  assert.equal(lost.error.code, "bad_token");
  assert.equal(
    sql(server, "SELECT code, length(checkpoint), cause FROM damaged"),
    `${lost.code}|200|its checksum is wrong`,
  );
  assert.match(server.output, new RegExp(`kept aside.*${lost.code}`));
});

test("no token is stored, and a closed room leaves nothing behind", async (t) => {
  const server = await serve(t);
  const player = await enter(t, server.url, "create", { game: "maze" });
  await untilSaved([server], [player]);
  const folder = join(server.folder, "gamekeeper-data");
  const stored = readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "latin1"))
    .join();
  assert.ok(stored.includes(player.code) && !stored.includes(player.ticket.token.split(".")[1]));
  await player.leave();
  await until(() => sql(server, "SELECT count(*) FROM rooms; SELECT count(*) FROM games") === "0\n0");
});

test("a disk that takes no writes leaves play running, holds results back, and heals by itself", async (t) => {
  const server = await serve(t, shortGames);
  const player = await enter(t, server.url, "create", { game: "scripted" });
  const limitFiles = (bytes) => execFileSync("prlimit", ["--pid", String(server.pid), `--fsize=${bytes}:`]);
  limitFiles(0);
  await until(async () => (await readiness(server)) === "store_failing");
  await player.request({ type: "ping" });
  await player.request({ type: "ping" });
  const [announced, round] = [savedResults(player).length, player.state.round];
  await until(() => player.state.round >= round + 2, 60);
  assert.equal(savedResults(player).length, announced);
  assert.ok((await metric(server, "gamekeeper_waiting_results")) > 0);
  assert.equal(server.output.match(/the store is failing/g).length, 1);

  limitFiles("unlimited");
  await until(async () => (await readiness(server)) === "ok" && savedResults(player).length >= round + 1);
  const rounds = (await checkResults(server, [player])).map((result) => result.round);
  assert.deepEqual(
    rounds,
    rounds.map((_, index) => index + 1),
  );

  limitFiles(0);
  assert.equal(await server.kill("SIGTERM"), 1);
  assert.match(server.output, /the last state of 1 rooms .* could not be saved/);
});

test("data from a newer version, or that is no database, is refused untouched", async (t) => {
  const server = await serve(t);
  await enter(t, server.url, "create", { game: "maze" });
  await server.kill("SIGTERM");
  const expectRefusal = (pattern) => {
    const before = readFileSync(databaseOf(server));
    const { status, stderr } = startAnother(server);
    assert.equal(status, 1);
    assert.match(stderr, pattern);
    assert.deepEqual(readFileSync(databaseOf(server)), before);
  };
  sql(server, "PRAGMA user_version = 2");
  expectRefusal(/is from a newer Gamekeeper/);
  writeFileSync(databaseOf(server), "Some other program's file, long enough to have a header. ".repeat(10));
  expectRefusal(/gamekeeper.db: file is not a database/);
});

test("a second server on the same folder is refused, and the first is none the worse", async (t) => {
  const server = await serve(t);
  const player = await enter(t, server.url, "create", { game: "maze" });
  const { status, stderr } = startAnother(server);
  assert.equal(status, 1);
  assert.match(stderr, /another server is using the data folder/);
  await untilSaved([server], [player]);
  assert.deepEqual(player.breaks, []);
});
