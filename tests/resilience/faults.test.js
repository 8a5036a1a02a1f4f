// Faults that other game servers have had in the field, and that need a whole server and real time to show.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";

import WebSocket from "ws";

import { Client } from "../../protocol/clients/js/src/index.js";
import { startRelay } from "../clients/support/relay.js";
import { until } from "../clients/support/until.js";
import { enter, lobby, metric, readiness, serve, untilSaved } from "./crowd.js";

test("a client that stops answering is marked dropped after 20 seconds, with its socket still open", async (t) => {
  const server = await serve(t, { games: { maze: lobby } });
  const relay = await startRelay(server.port);
  t.after(() => relay.stop());
  const witness = await enter(t, server.url, "create", { game: "maze" });
  const silent = await new Client(relay.url, { WebSocket, timeout: 600 }).join({ room: witness.code });
  t.after(() => silent.disconnect());
  const { tick: silenced } = await witness.request({ type: "ping" });
  relay.silence();
  const dropped = await until(() => witness.events.find(({ topic }) => topic === "player.dropped"), 60);
  assert.equal(dropped.player, silent.playerId);
  assert.ok((dropped.tick - silenced) / witness.tickRate <= 21);
});

test("after joins, refusals, drops, resumes, kicks and restarts the gauges equal a recount", async (t) => {
  const server = await serve(t, { games: { maze: { ...lobby, holdSeconds: 600 } } });
  const anchor = await enter(t, server.url, "create", { game: "maze" });
  const others = [];
  let seed = 1;
  const pick = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const deeds = [
    async () => others.push(await enter(t, server.url, "join", { game: "maze" })),
    async () => others.push(await enter(t, server.url, "join", { room: anchor.code })),
    async () => others.push(await enter(t, server.url, "watch", { room: anchor.code })),
    async (player) => player.disconnect(),
    (player) => player.leave(),
    (player) => enter(t, server.url, "resume", player.ticket),
    (player) => server.admin("DELETE", `rooms/${player.code}/players/${player.playerId}`),
  ];
  await deeds[0]();
  for (let turn = 0; turn < 80; ++turn) {
    // Many are refused, which is part of it.
    await deeds[pick(deeds.length)](others[pick(others.length)]).catch(() => {});
    if (turn === 40) await server.restart();
  }
  await until(async () => {
    const { rooms } = await server.admin("GET", "rooms");
    const seats = (await Promise.all(rooms.map(({ room }) => server.admin("GET", `rooms/${room}`)))).flatMap(
      ({ seats }) => seats,
    );
    const gauges = await Promise.all(
      ["rooms", "players", "connected_players"].map((name) => metric(server, `gamekeeper_${name}`)),
    );
    assert.ok(rooms.length > 1 && seats.length > rooms.length);
    return gauges.join() === [rooms.length, seats.length, seats.filter(({ connected }) => connected).length].join();
  });
});

test("nothing that a player or a spectator can read holds the seed, before or after a crash", async (t) => {
  const server = await serve(t, { games: { maze: { ...lobby, lobbySeconds: 0, record: true } } });
  let heard = "";
  const client = new Client(server.url, { WebSocket, onTraffic: (_, text) => (heard += text) });
  const player = await client.join({ game: "maze", subscribe: ["*"] });
  const spectator = await client.watch({ room: player.code, subscribe: ["*"] });
  t.after(() => [player, spectator].forEach((room) => room.disconnect()));
  const { name } = await until(async () => (await server.admin("GET", "recordings")).recordings[0]);
  await untilSaved([server], [player]);
  await server.restart("SIGKILL");
  await until(() => player.epoch === 2 && spectator.status !== "reconnecting");

  const path = `/api/admin/recordings/${name}`;
  const recording = await fetch(server.url + path, { headers: { Authorization: `Bearer ${server.adminToken}` } });
  const { seed } = JSON.parse(
    gunzipSync(await recording.arrayBuffer())
      .toString()
      .split("\n")[0],
  );
  for (const open of ["/api/rooms", "/api/games", "/healthz", path])
    heard += await (await fetch(server.url + open)).text();
  assert.match(seed, /^\d{10,}$/);
  assert.ok(heard.includes("snapshot") && !heard.includes(seed) && !heard.includes(BigInt(seed).toString(16)));
});

test("an overloaded server refuses new rooms, still admits to its own, and recovers when the load falls", async (t) => {
  const heavy = {
    rules: "sandbox",
    map: ["P..."],
    tickRate: 240,
    lobbySeconds: 0,
    countdownSeconds: 0,
    script: "busy.lua",
  };
  const files = { "busy.lua": "function game.onTick(ctx) for i = 1, 400000 do end end" };
  const server = await serve(t, { games: { heavy, maze: lobby }, files, flags: ["--threads", "1"] });
  const early = await enter(t, server.url, "create", { game: "maze" });
  const codes = [];
  const refusal = await until(async () => {
    const made = await enter(t, server.url, "create", { game: "heavy" }).catch((error) => error);
    if (made instanceof Error) return made;
    codes.push(made.code);
    await until(() => made.tick > 20);
  }, 120);
  assert.equal(refusal.code, "server_busy");
  await until(async () => (await readiness(server)) === "overloaded");
  await enter(t, server.url, "join", { room: early.code });

  for (const code of codes) await server.admin("DELETE", `rooms/${code}`);
  await until(async () => (await readiness(server)) === "ok");
  await enter(t, server.url, "create", { game: "maze" });
});
