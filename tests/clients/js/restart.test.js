// The client through the real server's restarts and crashes, and an admin's commands.
import assert from "node:assert/strict";
import { test } from "node:test";

import { startServer } from "../support/server.js";
import { until } from "../support/until.js";
import { clientFor, collect, countsOn, meadow } from "./clients.js";
import { checkMessage } from "./schemas.js";

/** A player who is walking, and hearing the count. */
async function play(t) {
  const server = await startServer(meadow);
  t.after(() => server.stop());
  const client = clientFor(t, server.url);
  const room = await client.join({ game: "meadow" });
  const counts = collect(room, "game.count");
  room.input({ move: [1, 0] });
  await until(() => counts.length > 0);
  return { server, client, room, counts };
}

async function walksOn(room) {
  await until(() => room.status === "connected");
  const { x } = room.me;
  await until(() => room.pose(room.state.you.entity).x > x + 1);
}

test("play goes on through a restart, with no event lost or repeated", async (t) => {
  const { server, client, room, counts } = await play(t);
  const watcher = await client.watch({ room: room.code });
  const { me, epoch } = room;
  await server.kill();
  await until(() => room.status === "reconnecting");
  assert.deepEqual([room.error.code, room.error.closeCode], ["server_restarting", 4012]);

  await server.start();
  await walksOn(room);
  await until(() => watcher.tick >= room.tick);
  assert.ok(room.me === me && room.epoch === epoch && countsOn(counts));
});

test("play goes on through a crash, in a new epoch, with the subscriptions that the crash lost", async (t) => {
  const { server, room, counts } = await play(t);
  // Long enough for a checkpoint.
  await until(() => counts.length > 180);
  const { playerId, epoch } = room;
  const started = collect(room, "mode.started");
  await room.request({ type: "ping" });
  await server.kill("SIGKILL");
  await until(() => room.status === "reconnecting");

  await server.start();
  await walksOn(room);
  await room.commandMode("start", "brief");
  await until(() => started.length > 0 && Math.abs(room.now - room.tick) < 10);
  assert.ok(room.playerId === playerId && room.epoch > epoch);
  assert.ok(counts.every(({ n }, index) => index === 0 || n > counts[index - 1].n));
});

test("timers stand while an admin has the room paused", async (t) => {
  const { server, client, room } = await play(t);
  await server.admin("POST", `rooms/${room.code}/pause`);
  await until(() => room.paused);
  const { tick } = room;
  assert.equal(room.now, tick);

  await server.admin("POST", `rooms/${room.code}/step`);
  await until(() => room.tick > tick);
  await room.request({ type: "ping" });
  assert.deepEqual([room.paused, room.now], [true, tick + 1]);
  checkMessage("in", client.received("pong").at(-1));

  await server.admin("POST", `rooms/${room.code}/resume`);
  await until(() => !room.paused);
  await walksOn(room);
});

test("a kicked player stays out", async (t) => {
  const { server, client, room } = await play(t);
  await server.admin("DELETE", `rooms/${room.code}/players/${room.playerId}`);
  await until(() => room.status === "closed");
  assert.deepEqual([room.error.code, client.sent("resume")], ["kicked", []]);
});

test("an admin's watch gets minds, also after a restart", async (t) => {
  const { server, client, room } = await play(t);
  await assert.rejects(client.watch({ room: room.code, admin: "wrong" }), { code: "bad_auth" });
  const watcher = await client.watch({ room: room.code, admin: server.adminToken });
  const minds = collect(watcher, "minds");
  await watcher.showMinds(true);
  await until(() => minds.length > 0);

  await server.kill();
  await until(() => watcher.status === "reconnecting");
  minds.length = 0;
  await server.start();
  await until(() => minds.length > 0);
});
