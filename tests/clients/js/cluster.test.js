// The client in a real cluster of two nodes.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";

import { runProgram } from "../support/program.js";
import { startServer } from "../support/server.js";
import { until } from "../support/until.js";
import { clientFor, collect, countsOn, meadow } from "./clients.js";
import { checkMessage } from "./schemas.js";

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

async function startNode(t, redisPort) {
  const port = await freePort();
  const flags = ["--redis", `redis://127.0.0.1:${redisPort}`, "--public-url", `http://127.0.0.1:${port}`];
  const node = await startServer({ ...meadow, port, flags });
  t.after(() => node.stop());
  return node;
}

test("players reach a room from either node, and follow it when its node is drained", async (t) => {
  const redisPort = await freePort();
  const redis = runProgram(t, "redis-server", ["--bind", "127.0.0.1", "--port", String(redisPort), "--save", ""]);
  await redis.says(/Ready to accept/);
  const nodes = [await startNode(t, redisPort), await startNode(t, redisPort)];
  await until(async () => (await nodes[0].admin("GET", "nodes")).nodes.length === 2);

  const clients = nodes.map((node) => clientFor(t, node.url));
  const host = await clients[0].create({ game: "meadow" });
  const rooms = [host, await clients[1].join({ room: host.code })];
  const redirects = () => clients.flatMap((client) => client.received("redirect"));
  assert.ok(redirects().length > 0);
  const counts = rooms.map((room) => collect(room, "game.count"));
  const statuses = rooms.map((room) => collect(room, "status"));
  await until(() => counts.every(({ length }) => length > 0));

  const { node } = await until(async () => (await nodes[0].admin("GET", "rooms")).rooms[0]);
  await nodes[0].admin("POST", `nodes/${node}/drain`);
  await until(() => statuses.every((each) => each.at(-1) === "connected"));
  const heard = counts.map(({ length }) => length);
  await until(() => counts.every(({ length }, index) => length > heard[index] + 30));
  assert.ok(counts.every(countsOn));
  assert.ok(redirects().some(({ id }) => id === undefined));
  for (const redirect of redirects()) checkMessage("in", redirect);
});
