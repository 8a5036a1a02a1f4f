// What the proxy costs beside the server: racers over wss:// on loopback, and Caddy's CPU and memory.
// Usage: node tests/deploy/proxy.bench.js [PLAYERS] [SECONDS]
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { startServer } from "../clients/support/server.js";
import { until } from "../clients/support/until.js";
import { startCaddy } from "./support/caddy.js";

const [players = 200, seconds = 15] = process.argv.slice(2).map(Number);

/** Linux counts user and system time in hundredths of a second. */
function processorSecondsOf(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11);
  return (Number(user) + Number(system)) / 100;
}

const kilobytesOf = (pid) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);

test(`${players} racers through Caddy for ${seconds} s`, async (t) => {
  const server = await startServer({ flags: ["--max-per-address", "0"] });
  t.after(() => server.stop());
  const caddy = await startCaddy(t, "Caddyfile", { SERVER: server });
  const idleKilobytes = kilobytesOf(caddy.pid);

  const sockets = [];
  const racing = new Set();
  let frames = 0;
  let bytes = 0;
  for (let player = 0; player < players; ++player) {
    const socket = caddy.socket();
    t.after(() => socket.terminate());
    socket.on("message", (frame) => {
      ++frames;
      bytes += frame.length;
      if (!racing.has(socket) && frame.includes('"phase":"playing"')) racing.add(socket);
      if (racing.has(socket)) socket.send(JSON.stringify({ type: "input", seq: frames, throttle: 1, steer: 0.1 }));
    });
    await once(socket, "open");
    sockets.push(socket);
  }
  for (const socket of sockets) socket.send(JSON.stringify({ type: "join", game: "race" }));
  await until(() => racing.size === players);

  frames = bytes = 0;
  const before = processorSecondsOf(caddy.pid);
  await sleep(1000 * seconds);
  const microseconds = (1e6 * (processorSecondsOf(caddy.pid) - before)) / frames;
  t.diagnostic(`${(frames / players / seconds).toFixed(1)} frames a second, of ${Math.round(bytes / frames)} bytes`);
  t.diagnostic(`Caddy's CPU per frame and its input: ${microseconds.toFixed(1)} µs`);
  t.diagnostic(`Caddy's memory per player: ${Math.round((kilobytesOf(caddy.pid) - idleKilobytes) / players)} KB`);
});
