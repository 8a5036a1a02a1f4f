// Three nodes and a Redis, and the loss of each.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { binary } from "../clients/support/server.js";
import { until } from "../clients/support/until.js";
import { freePort, password, startCluster, startRedis } from "./cluster.js";
import {
  checkEventNumbers,
  checkResults,
  enter,
  fillRooms,
  lobby,
  long,
  metric,
  readiness,
  savedResults,
  shortGames,
  untilBack,
  untilSaved,
  worst,
} from "./crowd.js";

const roomsOf = async (node) => (await node.admin("GET", "rooms")).rooms;
const breaksOf = (players) => players.flatMap(({ breaks }) => breaks);

/** The players know only the first node's address, as if it were the proxy's. */
async function busyCluster(t) {
  const { redis, nodes } = await startCluster(t, 3, shortGames);
  const players = (await fillRooms(t, [nodes[0].url], long ? 20 : 2)).flat();
  await untilSaved(nodes, players);
  const playersOn = async (node) => {
    const codes = (await roomsOf(nodes[0])).filter((room) => room.node === node.id).map(({ room }) => room);
    assert.ok(codes.length > 0);
    return players.filter(({ code }) => codes.includes(code));
  };
  return { redis, nodes, players, playersOn };
}

async function untilEachSavesAResult(players) {
  const counts = players.map((player) => savedResults(player).length);
  await until(() => players.every((player, index) => savedResults(player).length > counts[index]), 90);
}

test("twenty simultaneous quick matches through three nodes fill five rooms of four, spread over the nodes", async (t) => {
  const { nodes } = await startCluster(t, 3, { games: { maze: lobby } });
  assert.equal(new Set(nodes.map(({ adminToken }) => adminToken)).size, 1);
  const players = await Promise.all(
    Array.from({ length: 20 }, (_, index) => enter(t, nodes[index % 3].url, "join", { game: "maze" })),
  );
  assert.equal(new Set(players.map(({ code }) => code)).size, 5);
  assert.ok(players.every(({ urls }) => urls.length <= 1));
  for (const node of nodes) {
    const listed = async () =>
      (await (await fetch(`${node.url}/api/rooms`)).json()).rooms.map(({ players }) => players);
    await until(async () => (await listed()).join() === "4,4,4,4,4");
  }
  assert.equal(new Set((await roomsOf(nodes[0])).map(({ node }) => node)).size, 3);

  await players[7].leave();
  await until(async () => (await roomsOf(nodes[0])).some((room) => room.players === 3));
  assert.equal((await enter(t, nodes[2].url, "join", { game: "maze" })).code, players[7].code);
});

test("when a node is killed the others restore its rooms, and nobody else notices", async (t) => {
  const { nodes, players, playersOn } = await busyCluster(t);
  const moved = await playersOn(nodes[1]);
  await nodes[1].kill("SIGKILL");
  await untilBack(moved);
  assert.deepEqual(breaksOf(players.filter((player) => !moved.includes(player))), []);
  assert.ok(breaksOf(moved).every(({ crashed }) => crashed));
  await untilEachSavesAResult(players);
  await checkResults(nodes[2], players);
  checkEventNumbers(players);
  const behind = worst(breaksOf(moved).map(({ before, after }) => (before - after) / 20));
  const paused = worst(breaksOf(moved).map(({ paused }) => paused));
  t.diagnostic(`${moved.length} players were back within ${paused} s, at most ${behind} s behind`);
  if (long) assert.ok(behind <= 1.5 && paused <= 10);
});

test("a drain and a SIGTERM hand rooms over with no tick lost", async (t) => {
  const { nodes, players, playersOn } = await busyCluster(t);
  const drained = await playersOn(nodes[1]);
  await nodes[2].admin("POST", `nodes/${nodes[1].id}/drain`);
  await untilBack(drained);
  assert.equal(await readiness(nodes[1]), "draining");
  assert.ok((await enter(t, nodes[1].url, "create", { game: "rail" })).urls.length > 0);

  // The only address that they know goes with it.
  const stopped = await playersOn(nodes[0]);
  const times = stopped.map(({ breaks }) => breaks.length);
  assert.equal(await nodes[0].kill("SIGTERM"), 0);
  await untilBack(stopped, times);
  for (const { before, after, crashed } of breaksOf(players)) assert.ok(after >= before && !crashed);
  await assert.rejects(nodes[1].admin("POST", `nodes/${nodes[2].id}/drain`), /409.*no_other_node/);
  await checkResults(nodes[2], players);
  const paused = worst(breaksOf(players).map(({ paused }) => paused));
  t.diagnostic(`${breaksOf(players).length} moves paused play for at most ${paused} s`);
  if (long) assert.ok(paused < 1);
});

for (const emptied of [false, true]) {
  test(`a node that was frozen past its lease overwrites nothing${emptied ? ", even in an emptied Redis" : ""}`, async (t) => {
    const { redis, nodes, players, playersOn } = await busyCluster(t);
    const moved = await playersOn(nodes[1]);
    const codes = [...new Set(moved.map(({ code }) => code))];
    const fences = () => codes.map((code) => redis.cli("HMGET", `gk:room:${code}`, "takeovers", "node"));
    process.kill(nodes[1].pid, "SIGSTOP");
    await until(() => fences().every((fence) => fence.startsWith("1\n")));
    const adopted = fences();
    if (emptied) redis.cli("FLUSHALL");
    process.kill(nodes[1].pid, "SIGCONT");

    await untilBack(moved);
    await until(async () => (await metric(nodes[1], "gamekeeper_rooms")) === 0);
    assert.deepEqual(fences(), adopted);
    assert.ok(moved.every(({ epoch }) => epoch === 2));
    if (emptied) for (const player of players) player.events.length = 0;
    await untilEachSavesAResult(players);
    await checkResults(nodes[1], players);
    assert.equal((await roomsOf(nodes[1])).length, players.length / 2);
  });

  test(`a restart of Redis${emptied ? " that empties it" : ""} ends no match, and meanwhile new rooms are refused`, async (t) => {
    const { redis, nodes, players } = await busyCluster(t);
    const before = await roomsOf(nodes[0]);
    await untilEachSavesAResult(players);
    await redis.kill();
    if (emptied) redis.empty();
    await until(async () => (await readiness(nodes[1])) === "store_failing");
    await assert.rejects(nodes[1].admin("POST", "rooms", { game: "rail" }), /503.*Redis cannot be reached/);
    // For longer than any lease.
    const ticks = players.map(({ tick }) => tick);
    await until(() => players.every(({ tick }, index) => tick > ticks[index] + 5 * 20), 90);
    if (emptied) for (const player of players) player.events.length = 0;

    await redis.start();
    // Before its node may have listed it again.
    for (const node of nodes) await enter(t, node.url, "watch", { room: players[0].code });
    await untilEachSavesAResult(players);
    const placesOf = (rooms) => rooms.map(({ room, node }) => room + node).sort();
    assert.deepEqual(placesOf(await roomsOf(nodes[2])), placesOf(before));
    await checkResults(nodes[0], players);
    assert.deepEqual(breaksOf(players), []);

    // The games' files are back too.
    await nodes[1].kill("SIGTERM");
    await until(async () => (await roomsOf(nodes[0])).every(({ node }) => node !== nodes[1].id));
    assert.equal((await roomsOf(nodes[0])).length, before.length);
  });
}

test("a Redis that stalls for about a lease moves no room", async (t) => {
  const { redis, nodes, players } = await busyCluster(t);
  for (const milliseconds of [3200, 3700]) {
    // Only a node that has been in touch for a lease takes rooms over.
    await sleep(4000);
    redis.signal("SIGSTOP");
    await sleep(milliseconds);
    redis.signal("SIGCONT");
    await untilSaved(nodes, players);
  }
  assert.deepEqual(breaksOf(players), []);
});

test("a node that restarts at once at the same address sends nobody round in circles", async (t) => {
  const { nodes } = await startCluster(t, 1, { games: { maze: lobby } });
  const player = await enter(t, nodes[0].url, "create", { game: "maze" });
  await untilSaved(nodes, [player]);
  await nodes[0].restart("SIGKILL");
  assert.deepEqual((await enter(t, nodes[0].url, "create", { game: "maze" })).urls, []);
  await until(() => player.epoch === 2, 60);
  assert.deepEqual(player.urls, []);
});

test("results can be read and removed while Redis is full", async (t) => {
  const { redis, nodes } = await startCluster(t, 1, shortGames);
  await untilEachSavesAResult([await enter(t, nodes[0].url, "create", { game: "rail" })]);
  redis.cli("CONFIG", "SET", "maxmemory", 1);
  await until(async () => (await readiness(nodes[0])) === "store_failing");
  const { results, next } = await nodes[0].admin("GET", "results");
  assert.ok(results.length > 0);
  await nodes[0].admin("DELETE", `results?through=${next}`);
  assert.deepEqual((await nodes[0].admin("GET", "results")).results, []);
});

test("a wrong address or password, or newer data, is a clear error that does not print the password", async (t) => {
  const redis = await startRedis(t);
  const expectRefusal = (url, pattern, ...flags) => {
    const words = ["serve", "--port", "0", "--data", `${redis.folder}/data`, "--redis", url, ...flags];
    const { status, stdout, stderr } = spawnSync(binary, words, { encoding: "utf8", timeout: 60_000 });
    assert.equal(status, 1);
    assert.match(stderr, pattern);
    assert.doesNotMatch(stdout + stderr, /hush|wrong/);
  };
  expectRefusal(`redis://keeper:wrong@127.0.0.1:${redis.port}`, /refused the user or the password/);
  expectRefusal(`redis://127.0.0.1:${redis.port}`, /needs a password/);
  expectRefusal(redis.url.replace(redis.port, await freePort()), /Redis at 127.0.0.1:\d+: Connection refused/);
  expectRefusal(`redis://keeper:${password}@127.0.0.1`, /percent-encode/);
  expectRefusal(redis.url, /needs --public-url/, "--host", "0.0.0.0");
  redis.cli("SET", "gk:format", 2);
  expectRefusal(redis.url, /newer Gamekeeper/);
  assert.equal(redis.cli("DBSIZE"), "1");
});
