// The client against the real server.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { Client, GamekeeperError } from "../../../protocol/clients/js/src/index.js";
import { startRelay } from "../support/relay.js";
import { startServer } from "../support/server.js";
import { until } from "../support/until.js";
import { clientFor, collect, countsOn, meadow, memoryStorage, wide } from "./clients.js";

describe("with a real server", () => {
  let server;
  before(async () => (server = await startServer({ ...meadow, games: { ...meadow.games, wide } })));
  after(() => server.stop());

  async function play(t, options, url = server.url) {
    const client = clientFor(t, url, options);
    const room = await client.create({ game: "meadow", name: "Ada" });
    await until(() => room.state.phase === "playing" || void room.poll());
    return { client, room };
  }

  async function relayFor(t) {
    const relay = await startRelay(server.port);
    t.after(relay.stop);
    return relay;
  }

  test("a join resolves with the world and the state, and the room is listed", async (t) => {
    const client = clientFor(t, server.socketUrl);
    const room = await client.join({ game: "meadow", name: "Ada" });
    assert.deepEqual([room.status, room.game, room.rules, room.tickRate], ["connected", "meadow", "sandbox", 60]);
    assert.deepEqual([room.world.grid.width, room.state.players[room.playerId].name, room.isHost], [200, "Ada", true]);
    assert.deepEqual(
      (await client.rooms()).map((listing) => listing.room),
      [room.code],
    );
    assert.deepEqual((await client.games()).map((game) => game.name).sort(), ["meadow", "wide"]);
    await room.leave();
    await until(async () => (await client.rooms()).length === 0);
  });

  test("compact motion is the default, lasts through a resume, and gives the state that patches give", async (t) => {
    const { client, room: first } = await play(t);
    const plainClient = clientFor(t, server.url);
    const plain = await plainClient.watch({ room: first.code, motion: "patch" });
    first.disconnect();
    const room = await client.resume(first.ticket);
    const from = Math.max(room.tick, plain.tick);
    const [compactly, plainly] = [room, plain].map((each) => {
      const byTick = new Map();
      each.on("state", ({ entities }) => each.tick > from && byTick.set(each.tick, structuredClone(entities)));
      return byTick;
    });
    client.traffic.length = 0;
    room.input({ move: [0.83, 0.07] });
    await until(() => compactly.size > 40 && plain.tick >= [...compactly.keys()][40]);
    for (const [tick, entities] of [...compactly].slice(0, 40)) assert.deepEqual(entities, plainly.get(tick));
    assert.ok(client.received("tick").some(({ motion }) => motion));
    assert.ok(!plainClient.received("tick").some(({ motion }) => motion));
    await Promise.all([plain.leave(), room.leave()]);
  });

  test("a friend and a spectator see a player come, move and go", async (t) => {
    const { client, room } = await play(t);
    const watcher = await client.watch({ room: room.code });
    const [added, changed, removed] = ["added", "changed", "removed"].map((name) => collect(watcher, name));
    const friend = await client.join({ room: room.code.toLowerCase() });
    const seq = friend.input({ move: [1, 0] });
    await until(() => friend.ack === seq && changed.at(-1)?.x > 0.5 && watcher.pose(friend.state.you.entity).x > 0.5);
    await friend.leave();
    await until(() => removed.length > 0);
    assert.deepEqual(
      added.map((entity) => entity.player),
      [room.playerId, friend.playerId],
    );
    assert.deepEqual(removed, [added[1]]);
    assert.deepEqual(
      [watcher.me, watcher.isHost, friend.status, friend.error.code],
      [undefined, false, "closed", "left"],
    );
  });

  test("listening to a topic subscribes to it, and to nothing else", async (t) => {
    const { room } = await play(t);
    const [all, completed] = [collect(room, "event"), collect(room, "mode.completed")];
    await room.commandMode("start", "brief");
    await until(() => completed.length > 0);
    assert.deepEqual(
      all.map(({ topic, mode }) => [topic, mode.id]),
      [["mode.completed", "brief"]],
    );
  });

  test("a mode's timer runs down in seconds", async (t) => {
    const { room } = await play(t);
    await room.commandMode("start", "long");
    const first = await until(() => room.mode("long").remaining);
    assert.ok(first > 570 && first < 601, String(first));
    await until(() => room.mode("long").remaining < first - 0.1);
    await room.commandMode("complete", "long");
    await until(() => room.mode("long").cooldown > 270);
  });

  test("an action's effect comes on the HUD", async (t) => {
    const { room } = await play(t);
    const huds = collect(room, "hud");
    await room.action("echo", [1, "two"]);
    assert.deepEqual(await until(() => huds.at(-1)?.echo), [1, "two"]);
  });

  test("a refusal rejects with the server's code, and leaves the room open", async (t) => {
    const { client, room } = await play(t);
    await assert.rejects(
      client.join({ game: "chess" }),
      (error) => error instanceof GamekeeperError && error.code === "unknown_game",
    );
    await assert.rejects(client.watch({ room: "NOSUCHRM" }), { code: "room_not_found" });
    await assert.rejects(room.commandMode("pause", "long"), { code: "mode_not_running" });
    await assert.rejects(room.action("echo", "é".repeat(9000)), { code: "too_large" });
    const errors = collect(room, "error");
    room.input({ throttle: 1 });
    room.on("mode.complete", () => {});
    await until(() => errors.length === 2);
    assert.deepEqual(
      errors.map(({ code }) => code),
      ["bad_input", "bad_request"],
    );
    assert.equal(room.status, "connected");
  });

  test("a wrong address, or no WebSocket class, is explained", async (t) => {
    assert.throws(() => new Client("localhost:7350"), { code: "bad_address" });
    await assert.rejects(new Client(server.url, { WebSocket: null }).join({ game: "meadow" }), {
      code: "no_websocket",
    });
    const relay = await relayFor(t);
    relay.cut();
    await assert.rejects(clientFor(t, relay.url).join({ game: "meadow" }), {
      code: "unreachable",
      message: /127\.0\.0\.1/,
    });
    await assert.rejects(clientFor(t, relay.url).games(), { code: "unreachable" });
  });

  test("a player's __proto__ stays a key", async (t) => {
    const { client, room } = await play(t);
    const data = JSON.parse('{"__proto__": {"polluted": true}, "constructor": {"prototype": {"polluted": true}}}');
    const other = await client.join({ room: room.code, data });
    await until(() => room.state.players[other.playerId]);
    for (const each of [room, other]) assert.deepEqual(each.state.players[other.playerId].data, data);
    assert.equal({}.polluted, undefined);
  });

  test("a world and a snapshot that come in parts are whole", async (t) => {
    const client = clientFor(t, server.url);
    const room = await client.create({ game: "wide" });
    assert.ok(client.received("world").length > 1 && client.received("snapshot").length > 1);
    assert.deepEqual(room.world.grid.rows, Array(400).fill(".".repeat(400)));
    assert.equal(Object.keys(room.state.entities).length, wide.pickups[0].at.length + 1);
  });

  test("an input that is repeated within a tick is sent once, and a changed one at once", async (t) => {
    const { client, room } = await play(t);
    t.mock.method(performance, "now", () => 0);
    for (const x of [1, 1, 1, 0, 0]) room.input({ move: [x, 0] });
    assert.deepEqual(
      client.sent("input").map(({ move }) => move[0]),
      [1, 0],
    );
  });

  test("after a drop the seat, the input and every event come back", async (t) => {
    const relay = await relayFor(t);
    const { client, room } = await play(t, {}, relay.url);
    const [counts, statuses] = [collect(room, "game.count"), collect(room, "status")];
    const { playerId } = room;
    room.input({ move: [1, 0] });
    await until(() => counts.length > 0);
    relay.cut();
    await until(() => room.status === "reconnecting");
    const started = collect(room, "mode.started");
    await assert.rejects(room.start(), { code: "connection_lost" });
    const [heard, x] = [counts.length, room.me.x];
    relay.mend();

    await until(() => counts.length > heard + 30 && room.me.x > x + 2);
    await room.commandMode("start", "brief");
    await until(() => started.length > 0);
    assert.deepEqual(
      [statuses, room.playerId, client.sent("input").length],
      [["reconnecting", "connected"], playerId, 2],
    );
    assert.ok(countsOn(counts));
  });

  test("a connection that falls silent is replaced", async (t) => {
    const relay = await relayFor(t);
    const { room } = await play(t, { timeout: 2 }, relay.url);
    const counts = collect(room, "game.count");
    const causes = [];
    room.on("status", (_, error) => causes.push(error?.code));
    await until(() => counts.length > 0);
    relay.silence();
    await until(() => causes.length >= 2 && counts.length > 150);
    assert.deepEqual(causes.slice(0, 2), ["timed_out", undefined]);
    assert.ok(countsOn(counts));
  });

  test("it gives up after reconnectFor", async (t) => {
    const relay = await relayFor(t);
    const { room } = await play(t, { reconnectFor: 0.2 }, relay.url);
    relay.cut();
    await until(() => room.status === "closed");
    assert.equal(room.error.code, "unreachable");
  });

  test("a new client with the same storage takes the seat back, with the events since", async (t) => {
    const storage = memoryStorage();
    assert.equal(await clientFor(t, server.url, { storage }).resume(), undefined);
    const { room } = await play(t, { storage });
    const earlier = collect(room, "game.count");
    await until(() => earlier.length > 3);
    room.disconnect();

    const again = await clientFor(t, server.url, { storage }).resume();
    const later = collect(again, "game.count");
    await until(() => later.length > 3);
    assert.equal(again.playerId, room.playerId);
    assert.ok(countsOn([...earlier, ...later]));
    await again.leave();
    assert.equal(storage.items.size, 0);
    assert.equal(await clientFor(t, server.url).resume(again.ticket), undefined);
  });

  test("a client whose seat was taken over does not fight for it", async (t) => {
    const { client, room } = await play(t);
    const other = await client.resume(room.ticket);
    await until(() => room.status === "closed");
    assert.deepEqual([room.error.code, room.error.closeCode, other.status], ["replaced", 4000, "connected"]);
  });

  test("a script's failure closes the room for good", async (t) => {
    const { client, room } = await play(t);
    const errors = collect(room, "error");
    await room.action("fail").catch(() => {});
    await until(() => room.status === "closed");
    assert.equal(room.error.code, "script_failed");
    assert.deepEqual(
      errors.map(({ code }) => code),
      ["script_failed"],
    );
    assert.deepEqual(client.sent("resume"), []);
  });

  test("a game that stops polling builds no backlog: it gets one snapshot and all its events", async (t) => {
    const { client, room } = await play(t, { poll: true });
    const [counts, changes] = [collect(room, "game.count"), collect(room, "state")];
    room.input({ move: [1, 0] });
    const ticks = client.received("tick").length;
    await until(() => client.received("tick").length > ticks + 300, 120);
    assert.deepEqual([counts.length, changes.length], [0, 0]);

    await until(() => (room.poll(), counts.length > 0));
    assert.ok(counts.length > 290 && countsOn(counts));
    assert.ok(changes.length < counts.length - 290 && room.me.x > 9);
    assert.equal(client.sent("resync").length, 1);
  });
});
