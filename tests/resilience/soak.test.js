// Churn, stalled readers and bad messages, for 20 minutes with GAMEKEEPER_LONG and otherwise for a few seconds.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import WebSocket from "ws";

import { until } from "../clients/support/until.js";
import { enter, long, metric, serve, shortGames } from "./crowd.js";

const seconds = long ? 1200 : 5;
const visitorsAtOnce = long ? 60 : 10;
const pick = (items) => items[Math.floor(Math.random() * items.length)];

const nonsense = [
  "",
  "{",
  "[".repeat(5000),
  '{"type":"input","seq":1e999}',
  '{"type":"action","name":7}',
  '{"type":"subscribe","topics":["a*b"]}',
  '{"type":"join","game":"hunt"}',
  Buffer.from([0xff, 0xfe, 0]),
];

/** What a visitor does once it has asked for a room. */
const manners = [
  async (socket) => {
    await sleep(Math.random() * 2000);
    socket.send('{"type":"leave"}');
    await sleep(100);
  },
  () => sleep(Math.random() * 2000),
  async (socket) => {
    for (let count = 0; count < 20; ++count) socket.send(pick(nonsense));
    await sleep(300);
    socket.send("x".repeat(20_000));
    await sleep(100);
  },
  // It asks for much, and reads none of it.
  async (socket) => {
    socket.pause();
    for (let turns = Math.random() * (long ? 250 : 20); turns > 0; --turns) {
      for (let count = 0; count < 20; ++count) socket.send('{"type":"resync"}');
      await sleep(100);
    }
  },
];

test("memory and descriptors stay flat, and nothing is left when everybody has gone", async (t) => {
  const games = Object.fromEntries(
    Object.entries(shortGames.games).map(([name, game]) => [
      name,
      { ...game, holdSeconds: 2, record: name === "rail" },
    ]),
  );
  const server = await serve(t, {
    ...shortGames,
    games,
    flags: ["--recordings-mb", "2", "--max-per-address", "0", "--threads", "2"],
  });
  const measure = async () => ({
    megabytes: (await metric(server, "process_resident_memory_bytes")) / 2 ** 20,
    descriptors: await metric(server, "process_open_fds"),
  });
  // An event loop opens its descriptors when it is first used.
  const firstPlayers = [
    await enter(t, server.url, "create", { game: "hunt" }),
    await enter(t, server.url, "create", { game: "hunt" }),
  ];
  for (const player of firstPlayers) await player.leave();
  await until(async () => (await metric(server, "gamekeeper_connections")) === 0);
  const idle = await measure();

  const end = performance.now() + 1000 * seconds;
  const tokens = ["NOSUCHRM.TOKEN"];
  let visits = 0;
  const visit = async () => {
    for (; performance.now() < end; ++visits) {
      const socket = new WebSocket(server.socketUrl).on("error", () => {});
      socket.once("message", (text) => (tokens[1 + (visits % 50)] = JSON.parse(text).token ?? tokens[0]));
      await once(socket, "open");
      const entry = {
        type: pick(["join", "join", "create", "resume"]),
        game: pick(Object.keys(games)),
        token: pick(tokens),
      };
      socket.send(JSON.stringify({ ...entry, subscribe: ["*"] }));
      await pick(manners)(socket);
      socket.terminate();
    }
  };
  const visitors = Array.from({ length: visitorsAtOnce }, visit);
  const samples = [];
  while (performance.now() < end) samples.push(await sleep(seconds * 25).then(measure));
  await Promise.all(visitors);

  const quarter = (index, key) => {
    const part = samples.slice((index * samples.length) >> 2, ((index + 1) * samples.length) >> 2);
    return part.reduce((sum, sample) => sum + sample[key], 0) / part.length;
  };
  for (const key of ["megabytes", "descriptors"]) {
    t.diagnostic(
      `${visits} visits; mean ${key} by quarter: ${[0, 1, 2, 3].map((index) => quarter(index, key).toFixed(1))}`,
    );
    if (long) assert.ok(quarter(3, key) < 1.1 * quarter(1, key));
  }
  for (const gauge of ["rooms", "players", "connected_players"])
    await until(async () => (await metric(server, `gamekeeper_${gauge}`)) === 0, 90);
  // The scrapes may have opened one more connection.
  await until(async () => (await measure()).descriptors <= idle.descriptors + 1);
  assert.equal(await server.kill("SIGTERM"), 0);
  assert.doesNotMatch(server.output, /"level":"error"/);
});
