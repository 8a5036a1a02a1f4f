// Three nodes behind the committed cluster Caddyfile, with the committed Valkey settings and generated secrets.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { until } from "../clients/support/until.js";
import { startCaddy } from "./support/caddy.js";
import { crossYard, entered, startYard } from "./support/play.js";
import { committed, freePort, Program } from "./support/program.js";

const names = ["a", "b", "c"];

async function startRedis(t) {
  const redis = new Program();
  t.after(() => redis.stop());
  execFileSync(committed("make-secrets"), [redis.folder]);
  const port = await freePort();
  const urlFile = join(redis.folder, "node/redis-url");
  writeFileSync(urlFile, readFileSync(urlFile, "utf8").replace("valkey:6379", `127.0.0.1:${port}`));
  const args = [
    committed("valkey/valkey.conf"),
    "--include",
    "valkey/password.conf",
    "--bind",
    "127.0.0.1",
    "--port",
    port,
  ];
  await redis.run("redis-server", args, async () => redis.output.includes("Ready to accept connections"));
  return redis;
}

async function startCluster(t) {
  const redis = await startRedis(t);
  const port = await freePort();
  const nodes = {};
  for (const name of names) {
    nodes[name] = await startYard(t, {
      GAMEKEEPER_REDIS_FILE: join(redis.folder, "node/redis-url"),
      GAMEKEEPER_READ_TOKEN_FILE: join(redis.folder, "node/read-token"),
      GAMEKEEPER_PUBLIC_URL: `https://localhost:${port}/node/${name}`,
      GAMEKEEPER_TRUSTED_PROXY: "127.0.0.1",
      GAMEKEEPER_THREADS: "1",
    });
  }
  const caddy = await startCaddy(t, "Caddyfile.cluster", { NODE_A: nodes.a, NODE_B: nodes.b, NODE_C: nodes.c }, port);
  return { redis, nodes, caddy };
}

/** The node that took a client in, from the addresses that it dialled. */
const lastNodeIn = (dialled) => /\/node\/(\w)\/ws/.exec(dialled.at(-1))[1];

/** A room in play, which was asked for through the public address, and its node. */
async function openRoom(t, caddy) {
  const room = await entered(t, caddy.client().create({ game: "yard" }));
  await crossYard(room);
  const dialled = [];
  (await caddy.client(dialled, "/node/a").watch({ room: room.code })).disconnect();
  return { room, owner: lastNodeIn(dialled) };
}

test("a node that does not have the room redirects through the one public address", async (t) => {
  const { caddy } = await startCluster(t);
  const { room, owner } = await openRoom(t, caddy);
  const dialled = [];
  const other = names.find((name) => name !== owner);
  const friend = await entered(t, caddy.client(dialled, `/node/${other}`).join({ room: room.code }));
  assert.equal(dialled.length, 2);
  assert.equal(dialled[1].split("?")[0], `${caddy.url.replace("http", "ws")}/node/${owner}/ws`);
  await crossYard(friend);
});

for (const signal of ["SIGTERM", "SIGKILL"]) {
  test(`after ${signal} to a room's node, no request fails and the match goes on`, async (t) => {
    const { nodes, caddy } = await startCluster(t);
    const { room, owner } = await openRoom(t, caddy);
    const { player } = room.state.you;
    await nodes[owner].kill(signal);
    for (let request = 0; request < 6; ++request) assert.equal((await caddy.fetch("/api/games")).status, 200);

    await until(() => room.request({ type: "ping" }).catch(() => false), 60);
    await crossYard(room);
    assert.equal(room.state.you.player, player);
  });
}

test("with no node ready, the nodes still answer for themselves, and a running room plays on", async (t) => {
  const { redis, nodes, caddy } = await startCluster(t);
  const { room } = await openRoom(t, caddy);
  await redis.kill();
  for (const { port } of Object.values(nodes)) {
    await until(() => new RegExp(`status code out of tolerances.*127.0.0.1:${port}`).test(caddy.output));
  }
  assert.equal((await caddy.fetch("/api/games")).status, 200);
  assert.equal(JSON.parse((await caddy.fetch("/readyz")).body).status, "store_failing");
  await crossYard(room);
});

test("secrets are made once, differ between clusters, and Redis wants its own", async (t) => {
  const [first, second] = [await startRedis(t), await startRedis(t)];
  const secretsOf = ({ folder }) =>
    ["valkey/password", "node/read-token"].map((file) => readFileSync(join(folder, file), "utf8"));
  const kept = secretsOf(first);
  const { port } = new URL(readFileSync(join(first.folder, "node/redis-url"), "utf8"));
  execFileSync(committed("make-secrets"), [first.folder]);
  assert.deepEqual(secretsOf(first), kept);
  assert.equal(new Set([...kept, ...secretsOf(second)]).size, 4);
  assert.match(execFileSync("redis-cli", ["-h", "127.0.0.1", "-p", port, "ping"], { encoding: "utf8" }), /NOAUTH/);
});
