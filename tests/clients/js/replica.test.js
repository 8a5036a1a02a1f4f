// State, parts, interpolation and timers, from messages alone.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Clock } from "../../../protocol/clients/js/src/clock.js";
import { Inbox } from "../../../protocol/clients/js/src/inbox.js";
import { Replica } from "../../../protocol/clients/js/src/index.js";
import { applyPatch, patchBetween } from "../../../protocol/clients/js/src/merge.js";
import { collect } from "./clients.js";

const car = (more) => ({ kind: "car", x: 0, y: 0, heading: 0, speed: 20, ...more });
const stateWith = (more) => ({
  phase: "playing",
  players: {},
  entities: {},
  modes: {},
  standings: [],
  you: {},
  ...more,
});
const move = (replica, tick, change) => replica.receive({ type: "tick", tick, patch: { entities: { 7: change } } });
const near = (got, wanted, within = 1e-9) => assert.ok(Math.abs(got - wanted) <= within, `${got} is not ${wanted}`);

function replicaOf(state, tick = 100) {
  const replica = new Replica();
  replica.receive({ type: "welcome", protocol: 1, room: "R", game: "g", rules: "race", tickRate: 20, epoch: 1 });
  replica.receive({ type: "snapshot", tick, state: stateWith(state) });
  return replica;
}

/** Numbers from 0 to 1, the same for a seed. */
const randomFrom = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;

function randomObject(random, depth) {
  const keys = ["a", "b", "7", "__proto__", "constructor", "toString"].filter(() => random() < 0.5);
  const values = [
    () => 1,
    () => "x",
    () => false,
    () => [1, { a: 2 }],
    () => [],
    () => randomObject(random, depth - 1),
  ];
  return Object.fromEntries(keys.map((key) => [key, values[Math.min(depth > 0 ? 5 : 4, Math.floor(random() * 8))]()]));
}

test("the patch between any two states turns one into the other", () => {
  const random = randomFrom(1);
  for (let round = 0; round < 2000; ++round) {
    const [from, to] = [randomObject(random, 3), randomObject(random, 3)];
    applyPatch(from, JSON.parse(JSON.stringify(patchBetween(from, to) ?? {})));
    assert.deepEqual(from, to);
    assert.equal(patchBetween(from, to), undefined);
  }
  assert.deepEqual(Object.keys(Object.prototype), []);
});

test("compact motion, cut anywhere into parts, is heard as the patch that it stands for", () => {
  const replica = replicaOf({ entities: { 9: car({ x: 0.1 }), 7: car({ heading: 1.001 }), 8: car() } });
  const changes = [];
  replica.on("changed", (entity, id, change) => changes.push([id, change]));
  const first = { type: "tick", tick: 101, patch: { entities: { 9: { gap: 2 } } }, motion: [9, 47, 0], more: true };
  const untouched = structuredClone(first);
  replica.receive(first);
  replica.receive({ type: "tick", tick: 101, motion: [0, -2000, -2, 0, -35, 8, 0] });
  assert.deepEqual(changes, [
    ["7", { y: -0.35, heading: 1.009 }],
    ["9", { gap: 2, x: 0.57, speed: 0 }],
  ]);
  assert.deepEqual(first, untouched);
  assert.equal(replica.pose("9", 101).x, 0.57);
});

test("a snapshot reports only what differs, and keeps the entities that stay", () => {
  const replica = replicaOf({ entities: { 1: car(), 2: car(), 3: car() } });
  const kept = replica.state.entities[2];
  const log = [];
  for (const name of ["added", "changed", "removed"]) replica.on(name, (_, id, patch) => log.push([name, id, patch]));
  assert.deepEqual(
    log.splice(0).map(([, id]) => id),
    ["1", "2", "3"],
  );

  replica.receive({
    type: "snapshot",
    tick: 101,
    state: stateWith({ entities: { 1: car(), 2: car({ x: 5 }), 4: car() } }),
  });
  assert.deepEqual(log, [
    ["changed", "2", { x: 5 }],
    ["removed", "3", undefined],
    ["added", "4", undefined],
  ]);
  assert.equal(kept.x, 5);
});

test("a listener sees the whole tick applied", () => {
  const replica = replicaOf({ entities: { 1: car(), 2: car() } });
  const seen = [];
  replica.on("changed", () => seen.push(replica.state.entities[2].x));
  replica.on("race.*", () => seen.push(replica.state.entities[2].x));
  replica.receive({
    type: "tick",
    tick: 101,
    patch: { entities: { 1: { x: 1 }, 2: { x: 2 } } },
    events: [{ n: 1, topic: "race.lap" }],
  });
  assert.deepEqual(seen, [2, 2, 2]);
});

test("an event reaches its topic, each family and the star, until the listener is removed", () => {
  const replica = replicaOf({});
  const heard = [];
  const stops = ["game.a.b", "game.a.*", "game.*", "*", "game.a", "mode.*"].map((name) =>
    replica.on(name, () => heard.push(name)),
  );
  replica.receive({ type: "tick", tick: 100, events: [{ n: 2 ** 40, topic: "game.a.b" }] });
  stops.forEach((stop) => stop());
  replica.receive({ type: "tick", tick: 100, events: [{ n: 2 ** 40 + 1, topic: "game.a.b" }] });
  assert.deepEqual(heard.sort(), ["*", "game.*", "game.a.*", "game.a.b"]);
  assert.equal(replica.lastEvent, 2 ** 40 + 1);
});

test("parts are applied together, with their nulls, after the last", () => {
  const replica = replicaOf({ entities: { 1: car(), 2: car() } });
  const events = collect(replica, "event");
  replica.receive({
    type: "tick",
    tick: 101,
    more: true,
    patch: { entities: { 1: null } },
    events: [{ n: 1, topic: "a.b" }],
  });
  replica.receive({ type: "pong", tick: 100 });
  assert.ok(replica.state.entities[1]);
  replica.receive({ type: "tick", tick: 101, patch: { entities: { 2: { x: 3 } } }, events: [{ n: 2, topic: "a.b" }] });
  assert.deepEqual(replica.state.entities, { 2: car({ x: 3 }) });
  assert.deepEqual(
    events.map(({ n }) => n),
    [1, 2],
  );
});

test("recorded messages are left unchanged, so they can be played again from any snapshot", () => {
  const recording = [
    { type: "snapshot", tick: 1, state: stateWith({ entities: { 7: car() } }) },
    { type: "tick", tick: 2, patch: { entities: { 7: { x: 1 }, 8: car() } } },
    { type: "tick", tick: 3, patch: { entities: { 7: { x: 2 }, 8: { x: 9 } } } },
  ];
  const original = structuredClone(recording);
  const replica = replicaOf({});
  for (const message of [...recording, ...recording.slice(0, 2)]) replica.receive(message);
  assert.deepEqual(recording, original);
  assert.deepEqual(replica.state.entities, { 7: car({ x: 1 }), 8: car() });
  near(replica.pose("7", 1.5).x, 0.5);
});

test("a pose lies between two ticks, turns the short way, and is never guessed beyond them", () => {
  const replica = replicaOf({ entities: { 7: car({ heading: 3 }) } });
  move(replica, 101, { x: 1, z: 2, heading: -3 });
  const pose = replica.pose("7", 100.5);
  assert.deepEqual([pose.x, pose.y, pose.z], [0.5, 0, 1]);
  near(pose.heading, Math.PI);
  assert.deepEqual([replica.pose("7", 50).x, replica.pose("7", 150).x], [0, 1]);
  move(replica, 102, null);
  assert.equal(replica.pose("7", 101), undefined);
});

test("an entity that stood still sets off only in the tick before it moved", () => {
  const replica = replicaOf({ entities: { 7: car() } });
  move(replica, 200, { x: 1 });
  assert.deepEqual(
    [150, 199, 199.5].map((tick) => replica.pose("7", tick).x),
    [0, 0, 0.5],
  );
});

test("a teleport is not glided over", () => {
  const replica = replicaOf({ entities: { 7: car() } });
  move(replica, 101, { x: 40 });
  assert.deepEqual(
    [100.9, 101].map((tick) => replica.pose("7", tick).x),
    [0, 40],
  );
});

test("a mode's timers are in seconds", () => {
  const modes = {
    a: { status: "running", endsAt: 160 },
    b: { status: "paused", remaining: 30 },
    c: { status: "completed", readyAt: 110 },
    d: { status: "running" },
  };
  const replica = replicaOf({ modes, entities: { 7: car({ modes: { a: { status: "running", endsAt: 90 } } }) } });
  const timers = ["a", "b", "c", "d", "e"].map((id) => Object.values(replica.mode(id, undefined, 100)));
  assert.deepEqual(timers, [
    ["running", 3, 0],
    ["paused", 1.5, 0],
    ["completed", 0, 0.5],
    ["running", Infinity, 0],
    ["idle", 0, 0],
  ]);
  assert.equal(replica.mode("a", replica.state.entities[7], 100).remaining, 0);
});

test("the clock stands while the room is paused, and follows its steps", () => {
  const replica = replicaOf({ entities: { 7: car() } });
  const pauses = collect(replica, "paused");
  replica.receive({ type: "pong", tick: 103, paused: true }, 0);
  assert.equal(replica.now, 103);
  move(replica, 104, { x: 1 });
  assert.equal(replica.now, 104);
  replica.receive({ type: "pong", tick: 104 }, performance.now() - 1000);
  assert.ok(replica.now >= 125);
  assert.deepEqual(pauses, [true, false]);
});

/** The clock's reading less the true tick at each arrival, where tick n is sent at n × 50 ms. */
function clockErrors(ticks, arrivalOf) {
  const clock = new Clock();
  let at = 0;
  return Array.from({ length: ticks }, (_, tick) => {
    at = Math.max(at, arrivalOf(tick));
    clock.hear(tick, at);
    return { at, error: clock.tickAt(at) - at / 50 };
  });
}

test("under 80 ms of jitter the clock runs within 5% of true speed, and near the least delay", () => {
  const random = randomFrom(2);
  const readings = clockErrors(2000, (tick) => 50 * tick + 80 * random()).slice(60);
  readings.slice(1).forEach(({ at, error }, index) => {
    near(error, readings[index].error, (0.05 * (at - readings[index].at)) / 50 + 1e-9);
    near(error, 0, 0.7);
  });
});

test("a stall of the network does not move the clock", () => {
  for (const { error } of clockErrors(200, (tick) => (tick >= 100 && tick < 140 ? 7000 : 50 * tick))) near(error, 0);
});

test("the clock follows a room that lost time within two seconds", () => {
  for (const lost of [40, 300, 5000]) {
    near(clockErrors(141, (tick) => 50 * tick + (tick >= 100 ? lost : 0)).at(-1).error, -lost / 50);
  }
});

test("an inbox that nobody reads keeps only its newest events, and says that others were missed", () => {
  const inbox = new Inbox();
  for (let n = 1; n <= 10000; ++n) inbox.add({ type: "tick", tick: n, ack: n, patch: {}, events: [{ n }] }, 0);
  assert.equal(inbox.take(), undefined);
  inbox.add({ type: "snapshot", tick: 10001 }, 0);
  assert.equal(inbox.take().message.type, "snapshot");
  const { events, missed, ack } = inbox.take().message;
  assert.deepEqual([events.length, events.at(-1).n, missed, ack], [4096, 10000, true, 10000]);
});
