// What a restart and a crash do to rooms, seats and results.
import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { until } from "../clients/support/until.js";
import {
  checkEventNumbers,
  checkResults,
  enter,
  fillRooms,
  lobby,
  long,
  savedResults,
  serve,
  shortGames,
  untilBack,
  untilSaved,
  worst,
} from "./crowd.js";

test("SIGTERM exits with 0 and loses no tick, no event and no seat", async (t) => {
  const server = await serve(t, shortGames);
  const players = (await fillRooms(t, [server.url], 1)).flat();
  const seats = players.map(({ playerId }) => playerId);
  for (let times = 0; times < 3; ++times) {
    await sleep(700);
    assert.equal(await server.kill("SIGTERM"), 0);
    await server.start();
    await untilBack(
      players,
      players.map(() => times),
    );
  }
  assert.deepEqual(
    players.map(({ playerId }) => playerId),
    seats,
  );
  for (const { before, after, crashed } of players.flatMap(({ breaks }) => breaks))
    assert.ok(after >= before && !crashed);
  const counts = players
    .at(-1)
    .events.filter(({ topic }) => topic === "game.count")
    .map(({ data }) => data);
  assert.ok(
    counts.length > 0 && counts.every((count, index) => index === 0 || count === counts[index - 1] + 1 || count === 1),
  );
  checkEventNumbers(players);
  await checkResults(server, players);
});

test("after SIGKILL at any moment every room comes back, and no saved result is lost, changed or doubled", async (t) => {
  const server = await serve(t, { ...shortGames, flags: ["--max-per-address", "0"] });
  const rooms = await fillRooms(t, [server.url], long ? 10 : 1);
  const players = rooms.flat();
  await untilSaved([server], players);
  await until(() => players.every((player) => savedResults(player).length > 0), 90);

  const behind = [];
  let results = [];
  for (let kills = 0; kills < (long ? 100 : 4); ++kills) {
    await sleep(Math.random() * 1500);
    const times = players.map(({ breaks }) => breaks.length);
    await server.restart("SIGKILL");
    // Sometimes again, while rooms are being restored and players are on their way.
    if (kills % 4 === 3) {
      await sleep(Math.random() * 200);
      await server.restart("SIGKILL");
    }
    await untilBack(players, times);
    for (const [index, { breaks, tickRate }] of players.entries()) {
      for (const { before, after, crashed } of breaks.slice(times[index])) {
        assert.ok(crashed);
        if (after !== undefined) behind.push((before - after) / tickRate);
      }
    }
    assert.equal((await server.admin("GET", "rooms")).rooms.length, rooms.length);
    results = await checkResults(server, players, results);
  }
  checkEventNumbers(players);
  t.diagnostic(`${rooms.length} rooms, ${results.length} results, at most ${worst(behind)} s behind`);
  if (long) assert.ok(Math.max(...behind) <= 1.5);
});

test("a room keeps its game when the files change or go, and new rooms get the new one", async (t) => {
  const server = await serve(t, { games: { maze: { ...lobby, map: "maze.txt" } }, files: { "maze.txt": "H..S" } });
  const player = await enter(t, server.url, "join", { game: "maze" });
  await server.kill("SIGTERM");
  rmSync(join(server.folder, "maze.txt"));
  writeFileSync(join(server.folder, "maze.json"), JSON.stringify(lobby));
  await server.start();
  await until(() => player.breaks.length > 0 && player.status === "connected");
  assert.equal(player.world.grid.width, 4);
  assert.equal((await enter(t, server.url, "join", { room: player.code })).world.grid.width, 4);
  assert.equal((await enter(t, server.url, "join", { game: "maze" })).world.grid.width, 16);
});

test("a restored room takes quick matches, waits for a missing player, and then has a bot play the seat", async (t) => {
  const server = await serve(t, { games: { maze: lobby } });
  const stays = await enter(t, server.url, "join", { game: "maze" });
  const goes = await enter(t, server.url, "join", { game: "maze" });
  await server.kill("SIGTERM");
  const { ticket } = goes;
  goes.disconnect();
  await server.start();
  const waiting = await server.admin("GET", `rooms/${stays.code}`);
  assert.ok(waiting.paused && waiting.seats.every(({ connected }) => connected));
  await until(() => stays.state.players[goes.playerId].connected === false);
  assert.equal((await enter(t, server.url, "join", { game: "maze" })).code, stays.code);
  const back = await enter(t, server.url, "resume", ticket);
  assert.equal(back.playerId, goes.playerId);
});

test("a result has each seat's place, whether it finished, and the ticks that a bot played", async (t) => {
  const race = { ...shortGames.games.race, seats: 4, bots: 0, lobbySeconds: 60, graceSeconds: 2 };
  const server = await serve(t, { games: { race } });
  const winner = await enter(t, server.url, "create", { game: "race", name: "winner" });
  const [parked, dropped, quitter] = [
    await enter(t, server.url, "join", { room: winner.code, name: "parked" }),
    await enter(t, server.url, "join", { room: winner.code, name: "dropped" }),
    await enter(t, server.url, "join", { room: winner.code, name: "quitter" }),
  ];
  for (const player of [parked, dropped, quitter]) player.input({ brake: 1 });
  await until(() => quitter.state.phase === "playing");
  await quitter.leave();
  await until(() => winner.events.some(({ topic }) => topic === "race.finished"));
  // Whoever leaves after the line keeps their place.
  await winner.leave();
  dropped.disconnect();

  await until(() => savedResults(parked).length > 0);
  const [result] = (await server.admin("GET", "results")).results;
  assert.equal(result.id, savedResults(parked)[0]);
  const seats = Object.fromEntries(result.seats.map((seat) => [seat.name, seat]));
  assert.deepEqual(
    ["winner", "dropped", "parked", "quitter"].map((name) => [
      seats[name].place,
      seats[name].finished,
      seats[name].botTicks > 0,
      seats[name].left,
    ]),
    [
      [1, true, false, undefined],
      [2, false, true, undefined],
      [3, false, false, undefined],
      [undefined, false, false, true],
    ],
  );
  assert.equal(seats.winner.figures.laps, 1);
});
