// How long the JavaScript client takes over a 16-car tick from the real server, and how large it is.
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";
import WebSocket from "ws";

import { Client } from "../../protocol/clients/js/src/index.js";
import { projectRoot, startServer } from "../clients/support/server.js";
import { until } from "../clients/support/until.js";

const recordedTicks = 400;
const passes = 200;

/** What one of 16 drivers is sent, up to its snapshot and after it. */
async function recordRace() {
  const map = join(projectRoot, "server/games/race/heron-park.csv");
  const server = await startServer({
    games: { race: { rules: "race", map, bots: 15, lobbySeconds: 0, countdownSeconds: 0 } },
  });
  const texts = [];
  const onTraffic = (direction, text) => direction === "in" && texts.push(text);
  const room = await new Client(server.url, { WebSocket, onTraffic }).join({ game: "race", subscribe: ["*"] });
  // In a circle, so that this car moves on every tick too.
  room.on("state", () => room.input({ throttle: 0.3, steer: 1 }));
  await until(() => room.tick > recordedTicks, 120);
  room.disconnect();
  await server.stop();
  const isTick = (text) => text.startsWith('{"type":"tick"');
  return { opening: texts.slice(0, texts.findIndex(isTick)), ticks: texts.filter(isTick) };
}

/** A room whose socket is `feed`, so that all but the network is timed. */
async function roomWithFeed(opening) {
  let socket;
  class Socket {
    constructor() {
      socket = this;
    }
    close() {}
  }
  const feed = (data) => socket.onmessage({ data });
  const joining = new Client("http://127.0.0.1", { WebSocket: Socket, timeout: 3600 }).join({ game: "race" });
  opening.forEach(feed);
  const room = await joining;
  await new Promise((resolve) => setTimeout(resolve, 10));
  return { room, feed };
}

/** Processor time a tick: the median pass, and the best, which shows how busy the machine was. */
function timeEach(ticks, take, rewind = () => {}) {
  const means = Array.from({ length: passes }, () => {
    rewind();
    const start = process.cpuUsage();
    for (const text of ticks) take(text);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / ticks.length;
  });
  means.sort((a, b) => a - b);
  return `${means[passes / 2].toFixed(1)} µs a tick (best ${means[0].toFixed(1)})`;
}

const { opening, ticks } = await recordRace();
const { room, feed } = await roomWithFeed(opening);
let changes = 0;
room.on("changed", () => ++changes);
const applied = timeEach(ticks, feed, () => opening.slice(1).forEach(feed));
room.disconnect();
const cars = (changes / passes / ticks.length).toFixed(1);
console.log(
  `${ticks.length} ticks of ${Math.round(ticks.join("").length / ticks.length)} bytes, with ${cars} cars changed in each`,
);
console.log(`parsed and applied: ${applied}`);
console.log(`JSON.parse alone:   ${timeEach(ticks, JSON.parse)}`);

const entryPoints = [join(projectRoot, "protocol/clients/js/src/index.js")];
const [{ contents }] = (await build({ entryPoints, bundle: true, minify: true, format: "esm", write: false }))
  .outputFiles;
console.log(`minified: ${contents.length} bytes, and gzipped: ${gzipSync(contents).length}`);
