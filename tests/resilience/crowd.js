// Short games of every kind, and players who note what a restart does to them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import WebSocket from "ws";

import { Client } from "../../protocol/clients/js/src/index.js";
import { projectRoot, startServer } from "../clients/support/server.js";
import { until } from "../clients/support/until.js";

/** The full counts, and the limits on time, which hold only on a machine that is not doing other things. */
export const long = "GAMEKEEPER_LONG" in process.env;

const brisk = { seats: 4, lobbySeconds: 0.3, countdownSeconds: 0.2, resultsSeconds: 0.3, holdSeconds: 60 };
const bundled = (path) => readFileSync(join(projectRoot, "server/games", path), "utf8");

/** Their rounds end within seconds, whatever the players do. */
export const shortGames = {
  games: {
    hunt: { ...brisk, rules: "hunt", map: "manor.txt", bots: 3, roundSeconds: 2 },
    race: {
      ...brisk,
      rules: "race",
      map: {
        points: [
          [0, 0],
          [60, 0],
          [120, 0],
        ],
        closed: false,
      },
      bots: 3,
      graceSeconds: 1,
    },
    rail: { ...brisk, rules: "rail", map: "yard.txt", bots: 2, roundSeconds: 2 },
    sandbox: {
      ...brisk,
      rules: "sandbox",
      map: ["P.......", "........"],
      bots: 1,
      roundSeconds: 2,
      npcs: [{ kind: "hen", strategy: "randomWalk" }],
    },
    scripted: { ...brisk, rules: "sandbox", map: ["P.......", "........"], roundSeconds: 2, script: "count.lua" },
  },
  files: {
    "manor.txt": bundled("hunt/manor.txt"),
    "yard.txt": bundled("rail/yard.txt"),
    "count.lua": `
      function game.onTick(ctx)
        ctx.room.state.count = (ctx.room.state.count or 0) + 1
        ctx.events.announce("count", ctx.room.state.count)
      end`,
  },
};

/** Its lobby lasts, so nothing happens unless the test makes it. */
export const lobby = {
  rules: "hunt",
  map: ["H.......#.......", "........#.......", "...............S"],
  seats: 4,
  bots: 0,
  lobbySeconds: 3600,
  countdownSeconds: 0,
  modes: [{ id: "boss", duration: 600, host: false }],
};

/** A server that ends with its test. */
export async function serve(test, options = { games: { maze: lobby } }) {
  const server = await startServer(options);
  test.after(() => server.stop());
  return server;
}

const inputs = { hunt: { move: "left" }, race: { throttle: 1 }, rail: { turn: "left" }, sandbox: { move: [1, 0.2] } };

/**
 * Enters a room with the real client. Its `breaks` get an item for each time that it came back: the last tick before,
 * the first after, whether the epoch grew, and the seconds of play that it lost.
 */
export async function enter(test, url, how, request) {
  const seen = { events: [], breaks: [], urls: [] };
  let last;
  let epoch;
  let tickRate;
  let returning;
  const onTraffic = (direction, text) => {
    if (direction !== "in") return;
    const [, type, tick] = /^{"type":"(\w+)"(?:,"tick":(\d+))?/.exec(text);
    if (type === "redirect") seen.urls.push(JSON.parse(text).url);
    if (type === "welcome") {
      const before = epoch;
      ({ epoch, tickRate } = JSON.parse(text));
      if (last) seen.breaks.push((returning = { before: last.tick, at: last.at, crashed: epoch > before }));
    }
    if (type === "snapshot") seen.first ??= JSON.parse(text);
    if (type !== "tick" && type !== "snapshot") return;
    last = { tick: Number(tick), at: performance.now() };
    if (!returning) return;
    returning.after ??= last.tick;
    // A tick with nothing to say is not sent, so the silence may have been partly play.
    const played = (last.tick - returning.before) / tickRate;
    if (last.tick > returning.after) returning.paused ??= (last.at - returning.at) / 1000 - played;
  };
  const room = await new Client(url, { WebSocket, onTraffic })[how]({ subscribe: ["*"], ...request });
  if (!room) return undefined;
  test.after(() => room.disconnect());
  room.on("event", (event) => seen.events.push(event));
  if (room.playerId) room.input(inputs[room.rules]);
  return Object.assign(room, seen);
}

/** Rooms of two players, the same number of each short game. `urls` are taken in turn. */
export async function fillRooms(test, urls, roomsOfEach) {
  const rooms = [];
  for (let round = 0; round < roomsOfEach; ++round) {
    for (const game of Object.keys(shortGames.games)) {
      const url = urls[rooms.length % urls.length];
      const host = await enter(test, url, "create", { game });
      rooms.push([host, await enter(test, url, "join", { room: host.code })]);
    }
  }
  return rooms;
}

export const savedResults = (player) =>
  player.events.filter(({ topic }) => topic === "result.saved").map(({ result }) => result);

export async function allResults(server) {
  const results = [];
  for (let page = { next: "" }; ;) {
    page = await server.admin("GET", `results?limit=7&after=${page.next}`);
    if (page.results.length === 0) return results;
    results.push(...page.results);
  }
}

/** Gives the stored results, having checked them against the earlier list and all that was announced. */
export async function checkResults(server, players, earlier = []) {
  const announced = players.flatMap(savedResults);
  const stored = await allResults(server);
  assert.deepEqual(stored.slice(0, earlier.length), earlier);
  assert.equal(new Set(stored.map(({ room, round }) => `${room} ${round}`)).size, stored.length);
  const ids = new Set(stored.map(({ id }) => id));
  assert.deepEqual(
    announced.filter((id) => !ids.has(id)),
    [],
  );
  return stored;
}

export function checkEventNumbers(players) {
  for (const { events } of players) assert.ok(events.every(({ n }, index) => index === 0 || n > events[index - 1].n));
}

/** Waits until each has resumed, more often than `times`, and seen the room move on. */
export async function untilBack(players, times = players.map(() => 0)) {
  await until(
    () =>
      players.every((player, index) => {
        assert.notEqual(player.status, "closed", player.error?.message);
        return player.status === "connected" && player.breaks.length > times[index] && "paused" in player.breaks.at(-1);
      }),
    90,
  );
}

export async function metric(server, name) {
  const text = await (
    await fetch(`${server.url}/metrics`, { headers: { Authorization: `Bearer ${server.adminToken}` } })
  ).text();
  return Number(new RegExp(`^${name} (\\S+)`, "m").exec(text)[1]);
}

/** Waits until each room has played past its next checkpoint, and the store has caught up with that. */
export async function untilSaved(servers, players) {
  const pass = async (player) => {
    const tick = async () => (await player.request({ type: "ping" })).tick;
    const goal = (await tick()) + 1.2 * player.tickRate;
    await until(async () => (await tick()) > goal, 90);
  };
  await Promise.all(players.map(pass));
  const since = performance.now();
  for (const server of servers)
    await until(async () => {
      const waited = (performance.now() - since) / 1000;
      return (await metric(server, "gamekeeper_checkpoint_age_seconds")) < waited;
    });
}

export const readiness = async (server) => (await (await fetch(`${server.url}/readyz`)).json()).status;
export const worst = (values) => Math.max(...values).toFixed(2);
