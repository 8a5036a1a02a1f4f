// The admin API, on one server and through a node of a cluster that has none of the rooms.
import assert from "node:assert/strict";
import { test } from "node:test";

import { until } from "../clients/support/until.js";
import { startCluster } from "./cluster.js";
import { enter, lobby, metric, serve } from "./crowd.js";

const games = { maze: lobby, taped: { ...lobby, record: true } };

const setUps = {
  async "one server"(t) {
    const server = await serve(t, { games });
    return [server, server];
  },
  async "a cluster"(t) {
    const { nodes } = await startCluster(t, 2, { games });
    await nodes[0].admin("POST", `nodes/${nodes[0].id}/drain`);
    await until(async () => (await nodes[1].admin("GET", "nodes")).nodes.some(({ draining }) => draining));
    return nodes;
  },
};

for (const [name, setUp] of Object.entries(setUps)) {
  test(`on ${name} an admin makes a room, drives it, kicks a player and closes it`, async (t) => {
    const [asked, owner] = await setUp(t);
    const { room: code } = await asked.admin("POST", "rooms", { game: "maze", options: { seats: 3 } });
    const inRoom = (method, path, body) => asked.admin(method, `rooms/${code}${path}`, body);
    const ada = await enter(t, asked.url, "join", { room: code });
    const bob = await enter(t, asked.url, "join", { room: code });
    const listed = () => asked.admin("GET", "rooms").then(({ rooms }) => rooms);
    await until(async () => (await listed())[0]?.players === 2);
    assert.deepEqual(
      (await listed()).map(({ room, seats, public: open }) => [room, seats, open]),
      [[code, 3, false]],
    );
    assert.deepEqual((await (await fetch(`${asked.url}/api/rooms`)).json()).rooms, []);

    await assert.rejects(ada.commandMode("start", "boss"), { code: "forbidden" });
    await inRoom("POST", "/mode", { action: "start", mode: "boss" });
    await inRoom("POST", "/difficulty", { difficulty: "dumb" });
    await inRoom("POST", "/start");
    await until(
      () =>
        ada.state.phase === "playing" && ada.state.difficulty === "dumb" && ada.state.modes.boss.status === "running",
    );

    await inRoom("POST", "/pause");
    const paused = await inRoom("GET", "");
    assert.equal(Object.keys(paused.state.entities).length, 2);
    await assert.rejects(ada.action("lure"), { code: "paused" });
    assert.equal((await enter(t, asked.url, "watch", { room: code })).tick, paused.tick);
    await inRoom("POST", "/step");
    await until(async () => (await inRoom("GET", "")).tick > paused.tick);
    assert.deepEqual(await ada.request({ type: "ping" }).then(({ tick, paused }) => [tick, paused]), [
      paused.tick + 1,
      true,
    ]);
    await inRoom("POST", "/resume");

    const { ticket } = bob;
    await inRoom("DELETE", `/players/${bob.playerId}`);
    await until(() => bob.status === "closed" && Object.keys(ada.state.players).length === 1);
    assert.equal(bob.error.code, "kicked");
    assert.equal(await enter(t, asked.url, "resume", ticket), undefined);
    assert.deepEqual([await metric(owner, "gamekeeper_players"), await metric(owner, "gamekeeper_spectators")], [1, 1]);

    await inRoom("DELETE", "");
    await until(async () => ada.status === "closed" && (await listed()).length === 0);
    assert.equal(ada.error.code, "room_closed");
    assert.deepEqual([await metric(owner, "gamekeeper_players"), await metric(owner, "gamekeeper_rooms")], [0, 0]);
  });

  test(`on ${name} a bad request says what is wrong, and a recording can be fetched`, async (t) => {
    const [asked] = await setUp(t);
    const { code } = await enter(t, asked.url, "create", { game: "taped" });
    for (const [method, path, body, expected] of [
      ["POST", "rooms", { game: "mace" }, /404.*did you mean \\"maze/],
      ["POST", "rooms", { game: "maze", options: { seats: 5 } }, /400.*options.seats is 5/],
      ["POST", "rooms", [], /400/],
      ["GET", "rooms/NOSUCHRM", undefined, /404.*room_not_found/],
      ["GET", "rooms/%FF%00", undefined, /404.*room_not_found/],
      ["POST", `rooms/${code}/mode`, { action: "stop", mode: "boss" }, /400.*action is/],
      ["POST", `rooms/${code}/mode`, { action: "pause", mode: "boss" }, /409/],
      ["POST", `rooms/${code}/paus`, undefined, /404.*did you mean \\"pause/],
      ["DELETE", `rooms/${code}/players/9`, undefined, /404.*player_not_found/],
      ["DELETE", `rooms/${code}/players/ada`, undefined, /400/],
      ["GET", "results?after=x", undefined, /400.*not a cursor/],
      ["GET", "results?limit=0", undefined, /400.*limit/],
      ["DELETE", "results", undefined, /400.*not a cursor/],
      ["GET", "recordings/..%2Fadmin-token", undefined, /404/],
      ["POST", "nodes/NOBODY/drain", undefined, /404.*node_not_found/],
      ["POST", "results", undefined, /405.*GET, DELETE/],
    ]) {
      await assert.rejects(asked.admin(method, path, body), expected);
    }
    const { name: file } = await until(async () => (await asked.admin("GET", "recordings")).recordings[0]);
    const headers = { Authorization: `Bearer ${asked.adminToken}` };
    let reply = await fetch(`${asked.url}/api/admin/recordings/${file}`, { headers, redirect: "manual" });
    if (reply.status === 307) reply = await fetch(reply.headers.get("Location"), { headers });
    assert.equal(Buffer.from(await reply.arrayBuffer()).readUInt16BE(), 0x1f8b);
  });
}

test("the most rooms, in all and from one address, refuse the next until one closes", async (t) => {
  const server = await serve(t, { games, flags: ["--max-rooms", "7", "--max-per-address", "6"] });
  const codes = [];
  while (codes.length < 6) {
    const player = await enter(t, server.url, "create", { game: "maze" });
    codes.push(player.code);
    player.disconnect();
    await until(async () => (await metric(server, "gamekeeper_connected_players")) === 0);
  }
  await assert.rejects(enter(t, server.url, "create", { game: "maze" }), { code: "too_many_rooms" });
  await server.admin("POST", "rooms", { game: "maze" });
  await assert.rejects(server.admin("POST", "rooms", { game: "maze" }), /503.*server_full/);
  await server.admin("DELETE", `rooms/${codes[0]}`);
  await enter(t, server.url, "create", { game: "maze" });
});
