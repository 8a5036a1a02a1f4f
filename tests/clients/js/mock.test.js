// The client against servers that redirect, refuse, close or speak another version.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import WebSocket, { WebSocketServer } from "ws";

import { until } from "../support/until.js";
import { clientFor, collect } from "./clients.js";

/** `answer(request, peer)` gets each entry. `entries` has them, each with the `path` that it came to. */
async function startMock(t, answer = (_, peer) => peer.welcome()) {
  const listener = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(listener, "listening");
  t.after(() => {
    for (const socket of listener.clients) socket.terminate();
    listener.close();
  });
  const mock = { url: `ws://127.0.0.1:${listener.address().port}`, entries: [], listener };
  listener.on("connection", (socket, { url: path }) => {
    socket.on("message", (text) => {
      const request = JSON.parse(text);
      if (!["join", "resume"].includes(request.type)) return;
      const send = (message) => socket.send(JSON.stringify(message));
      const reply = (message) => send({ ...message, id: request.id });
      const welcome = (more) => {
        reply({
          type: "welcome",
          protocol: 1,
          room: "R",
          game: "g",
          rules: "race",
          tickRate: 20,
          token: "T",
          epoch: 1,
          ...more,
        });
        send({ type: "world", rules: "race" });
        send({ type: "snapshot", tick: 5, state: { phase: "lobby", entities: {}, you: {} } });
      };
      mock.entries.push({ ...request, path });
      mock.peer = { socket, send, reply, welcome };
      answer(request, mock.peer);
    });
  });
  return mock;
}

const join = (t, mock, options) => clientFor(t, mock.url, options).join({ game: "g" });
const redirectingTo = (url) => (_, peer) => peer.reply({ type: "redirect", url: url() });
const trail = (mock) => mock.entries.map(({ type, path }) => `${type} ${path}`);

test("a redirect is followed to exactly its URL, and a later drop starts from the first address", async (t) => {
  const owner = await startMock(t);
  const front = await startMock(
    t,
    redirectingTo(() => `${owner.url}/node/a/ws?ticket=x%2By`),
  );
  await join(t, front);
  owner.peer.socket.terminate();
  await until(() => owner.entries.length === 2 && front.listener.clients.size === 0);
  assert.deepEqual(trail(front), ["join /ws", "resume /ws"]);
  assert.deepEqual(trail(owner), ["join /node/a/ws?ticket=x%2By", "resume /node/a/ws?ticket=x%2By"]);
});

test("a redirect to a node that is down starts again from the first address", async (t) => {
  const gone = await startMock(t);
  gone.listener.close();
  const front = await startMock(t, (request, peer) =>
    front.entries.length > 1 ? peer.welcome() : redirectingTo(() => gone.url)(request, peer),
  );
  await join(t, front);
  assert.deepEqual(trail(front), ["join /ws", "join /ws"]);
});

test("a room that moves is resumed where it went, after its last event", async (t) => {
  const [from, to] = [await startMock(t), await startMock(t)];
  const statuses = collect(await join(t, from), "status");
  from.peer.send({ type: "tick", tick: 6, events: [{ n: 2 ** 40, topic: "a.b" }] });
  from.peer.send({ type: "redirect", url: `${to.url}/ws?ticket=y` });
  from.peer.socket.close(4012, "room_moved: to another node");
  await until(() => statuses.length === 2);
  const { type, token, epoch, after, path } = to.entries[0];
  assert.deepEqual(
    [type, token, epoch, after, path, from.entries.length],
    ["resume", "T", 1, 2 ** 40, "/ws?ticket=y", 1],
  );
});

test("redirects in a circle, or to what is no WebSocket, are refused", async (t) => {
  const circle = await startMock(
    t,
    redirectingTo(() => circle.url),
  );
  await assert.rejects(join(t, circle), { code: "too_many_redirects" });
  assert.equal(circle.entries.length, 6);
  await assert.rejects(
    join(
      t,
      await startMock(
        t,
        redirectingTo(() => "nowhere"),
      ),
    ),
    { code: "bad_redirect" },
  );
});

test("a secure connection is not redirected to a plain one", async (t) => {
  const plain = await startMock(t);
  const front = await startMock(
    t,
    redirectingTo(() => plain.url),
  );
  class AsIfSecure extends WebSocket {
    constructor(url) {
      super(url.replace("wss:", "ws:"));
    }
  }
  await assert.rejects(join(t, { url: front.url.replace("ws:", "wss:") }, { WebSocket: AsIfSecure }), {
    code: "bad_redirect",
  });
  assert.deepEqual(plain.entries, []);
});

test("an entry that is unavailable is tried again, and a bad token is not", async (t) => {
  const script = ["unavailable", "", "unavailable", "bad_token"];
  const mock = await startMock(t, (_, peer) => {
    const code = script.shift();
    return code ? peer.reply({ type: "error", code, message: code }) : peer.welcome();
  });
  const room = await join(t, mock);
  mock.peer.socket.terminate();
  await until(() => room.status === "closed");
  assert.deepEqual(
    [room.error.code, mock.entries.map(({ type }) => type)],
    ["bad_token", ["join", "join", "resume", "resume"]],
  );
});

test("each close is resumed from or is final, as the protocol says", async (t) => {
  const passing = { server_restarting: 4012, server_full: 4013, timed_out: 4002, too_slow: 4003, something_new: 1011 };
  const final = {
    rate_limited: 1008,
    too_large: 1009,
    script_failed: 1011,
    room_failed: 1011,
    replaced: 4000,
    room_closed: 4001,
    kicked: 4004,
  };
  const mock = await startMock(t);
  for (const [reason, code] of Object.entries({ ...passing, ...final })) {
    const room = await join(t, mock);
    const seen = [];
    room.on("status", (status, error) => seen.push([status, error?.code, error?.closeCode, error?.message]));
    mock.peer.socket.close(code, `${reason}: the cause`);
    await until(() => seen.length > 0);
    assert.deepEqual(seen[0], [reason in final ? "closed" : "reconnecting", reason, code, "the cause"]);
    room.disconnect();
  }
});

test("the waits between tries double up to two seconds, less a random share of up to half", async (t) => {
  const mock = await startMock(t, (request, peer) =>
    request.type === "join" ? peer.welcome() : peer.socket.terminate(),
  );
  const room = await join(t, mock);
  await until(() => room.status === "connected");
  const waits = [];
  const { setTimeout } = globalThis;
  t.mock.method(Math, "random", () => 0.5);
  // The 30 s timer is the one with which ws waits for a closing handshake.
  t.mock.method(globalThis, "setTimeout", (then, wait) =>
    setTimeout(then, wait < 30000 && waits.push(wait) ? 0 : wait),
  );
  mock.peer.socket.terminate();
  await until(() => waits.length >= 7);
  assert.deepEqual(waits.slice(0, 7), [150, 150, 300, 600, 1200, 1500, 1500]);
});

test("a request that a drop cuts off rejects, and only so many may wait", async (t) => {
  const mock = await startMock(t);
  const room = await join(t, mock);
  const requests = Array.from({ length: 1025 }, () => room.start().catch(({ code }) => code));
  mock.peer.socket.terminate();
  const codes = await Promise.all(requests);
  assert.deepEqual([codes[0], codes[1024]], ["connection_lost", "too_many_requests"]);
});

test("another protocol version is named, with what to update", async (t) => {
  const mock = await startMock(t, (_, peer) => peer.welcome({ protocol: 2 }));
  await assert.rejects(join(t, mock), {
    code: "protocol_mismatch",
    message: /protocol 2, and this client 1; update the gamekeeper-client/,
  });
});

test("a server that never answers times out", async (t) => {
  await assert.rejects(join(t, await startMock(t, () => {}), { timeout: 0.1 }), { code: "timed_out" });
});

test("unknown messages and fields are ignored", async (t) => {
  const mock = await startMock(t, (_, peer) => peer.welcome({ novelty: 1 }));
  const room = await join(t, mock);
  for (const text of ['{"type":"novelty","tick":99,"patch":{"phase":"x"}}', "[]", "null", "{}", "hello"])
    mock.peer.socket.send(text);
  mock.peer.send({ type: "tick", tick: 6, novelty: 1, patch: { round: 2 } });
  await until(() => room.state.round === 2);
  assert.deepEqual([room.status, room.tick, room.state.phase], ["connected", 6, "lobby"]);
});

test("parts without end close the room", async (t) => {
  const mock = await startMock(t);
  const room = await join(t, mock);
  for (let part = 0; part < 3000; ++part) mock.peer.send({ type: "world", more: true });
  await until(() => room.status === "closed");
  assert.equal(room.error.code, "bad_message");
});

test("events that come with the snapshot reach the listeners added just after the join", async (t) => {
  const mock = await startMock(t, (_, peer) => {
    peer.welcome({ missed: true });
    peer.send({ type: "tick", tick: 5, events: [{ n: 1, topic: "a.b" }] });
  });
  const room = await join(t, mock);
  const [events, missed] = [collect(room, "event"), collect(room, "missed")];
  await until(() => events.length === 1 && missed.length === 1);
});

test("a listener that throws is reported, and stops neither the others nor the room", async (t) => {
  const mock = await startMock(t);
  const room = await join(t, mock);
  const reports = [];
  t.mock.method(globalThis, "queueMicrotask", (report) => reports.push(report));
  room.on("phase", () => assert.fail("mine"));
  const phases = collect(room, "phase");
  mock.peer.send({ type: "tick", tick: 6, patch: { phase: "playing" } });
  await until(() => phases.length === 1);
  assert.throws(reports[0], /mine/);
  assert.equal(room.status, "connected");
});
