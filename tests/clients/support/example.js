// What every example that speaks the protocol with no SDK must do.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { WebSocket, WebSocketServer } from "ws";

import { Client } from "../../../protocol/clients/js/src/index.js";
import { startServer } from "./server.js";
import { until } from "./until.js";

const pulse = { lobbySeconds: 0, countdownSeconds: 0, bots: 0, modes: [{ id: "pulse", every: 0.5, duration: 0.2 }] };

/** Serves `game` as "example", with play starting at once, and a mode that starts twice a second. */
export async function serveExample(t, game) {
  const server = await startServer({ games: { example: { ...pulse, ...game } } });
  t.after(() => server.stop());
  return server;
}

/** Spectates the room that the program says it is in, and resolves once its player has an entity. */
export async function watchExample(t, server, program) {
  const [, code] = await program.says(/in room (\w+)/i);
  const room = await new Client(server.url, { WebSocket }).watch({ room: code });
  t.after(() => room.disconnect());
  return { room, entity: await until(() => Object.values(room.state.entities).find((entity) => entity.player)) };
}

/** A server that answers the first request of each connection with `answer(send, id, socket)`, and notes it in `entries`. */
async function mockServer(t, answer) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  t.after(() => server.close());
  const entries = [];
  server.on("connection", (socket, { url }) => {
    socket.on("error", () => {}); // The program is killed when its test ends.
    socket.once("message", (text) => {
      const request = JSON.parse(text);
      entries.push({ url, request });
      answer((...messages) => messages.forEach((message) => socket.send(JSON.stringify(message))), request.id, socket);
    });
  });
  return { url: `ws://127.0.0.1:${server.address().port}/ws`, entries };
}

/**
 * @param start `(t, url, game)` runs the example, which prints its room, its mode events and why it ends.
 * @param game A game file that it can play.
 * @param world The members of a small `world` of those rules.
 */
export function testExample({ start, game, world }) {
  const welcome = {
    type: "welcome",
    protocol: 1,
    room: "MOCK",
    rules: game.rules,
    tickRate: 20,
    player: "1",
    token: "T",
    epoch: 3,
  };
  const state = { phase: "playing", players: { 1: { score: 0 } }, entities: {}, you: {} };
  const greeting = [welcome, { type: "world", ...world }, { type: "snapshot", tick: 1, state }];
  const modeEvent = (n, id) => ({ n, topic: "mode.started", mode: { id } });

  test("it keeps its seat, and hears events again, after the server restarts", async (t) => {
    const server = await serveExample(t, game);
    const program = start(t, server.socketUrl, "example");
    await program.says(/mode.started pulse/);
    await server.restart();
    await program.says(/in room (\w+)(.*)\n[^]*reconnecting\n[^]*in room \1\2\n[^]*mode.started pulse/i);
  });

  test("it follows a redirect to the real server", async (t) => {
    const server = await serveExample(t, game);
    const front = await mockServer(t, (send, id) => send({ type: "redirect", id, url: server.socketUrl }));
    await start(t, front.url, "example").says(/mode.started pulse/);
    assert.equal(front.entries.length, 1);
  });

  test("it resumes where its room moved, and after a drop at its first address, with the exact last event", async (t) => {
    const n = 2 ** 40 + 1;
    let nodeSocket;
    const node = await mockServer(t, (send, id, socket) => {
      send(...greeting, { type: "weather", wind: 3 });
      send({ type: "tick", tick: 2, events: [modeEvent(n - 1, "first-part")], more: true });
      send({ type: "tick", tick: 2, events: [modeEvent(n, "last-part")], unknown: {} });
      nodeSocket = socket;
    });
    const front = await mockServer(t, (send, id, socket) => {
      if (front.entries.length > 1) return send({ type: "error", id, code: "unavailable", message: "soon" });
      send(...greeting, { type: "redirect", url: `${node.url}?ticket=a%2Bb` });
      socket.close(4012, "room_moved: elsewhere");
    });
    const program = start(t, front.url, "example");
    await program.says(/first-part\n.*last-part/);
    nodeSocket.terminate();
    await until(() => front.entries.length >= 3);
    await program.says(/reconnecting/i);

    const resume = { type: "resume", id: "entry", token: "T", epoch: 3 };
    assert.deepEqual(node.entries, [{ url: "/ws?ticket=a%2Bb", request: { ...resume, after: 0 } }]);
    assert.deepEqual(front.entries[2].request, { ...resume, after: n });
  });

  test("it gives up on redirects that go in a circle", async (t) => {
    const front = await mockServer(t, (send, id) => send({ type: "redirect", id, url: front.url }));
    await start(t, front.url, "example").says(/too_many_redirects/);
    assert.equal(front.entries.length, 6);
  });

  test("it follows no redirect to another scheme", async (t) => {
    const front = await mockServer(t, (send, id) =>
      send({ type: "redirect", id, url: front.url.replace("ws", "http") }),
    );
    await start(t, front.url, "example").says(/bad_redirect/);
    assert.equal(front.entries.length, 1);
  });

  test("it understands a final close from its reason alone", async (t) => {
    for (const [code, reason] of [
      [4004, "kicked: by an admin"],
      [1011, "script_failed: rules.lua:3"],
    ]) {
      const front = await mockServer(t, (send, id, socket) => {
        send(...greeting);
        socket.close(code, reason);
      });
      await start(t, front.url, "example").says(new RegExp(reason));
      assert.equal(front.entries.length, 1);
    }
  });

  test("it names both versions when the protocol differs", async (t) => {
    const front = await mockServer(t, (send) => send({ ...welcome, protocol: 2 }));
    await start(t, front.url, "example").says(/protocol_mismatch: .*2.*1/);
  });

  test("it reports a refusal by its code, and an address with no socket", async (t) => {
    const server = await serveExample(t, game);
    await start(t, server.socketUrl, "chess").says(/unknown_game: .*chess/);
    await start(t, `${server.socketUrl}/nothing`, "example").says(/unreachable: /);
  });
}
