// A real Redis on loopback, and nodes that share it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { until } from "../clients/support/until.js";
import { serve } from "./crowd.js";

export const password = "hush p@ss/word";

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Only the user `keeper` may connect. It keeps an append-only file in `folder`, unless it starts from a `dump`. */
export async function startRedis(t, dump) {
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), "gamekeeper-redis-"));
  let child;
  const redis = {
    port,
    folder,
    url: `redis://keeper:${encodeURIComponent(password)}@127.0.0.1:${port}/2`,
    cli: (...words) =>
      execFileSync("redis-cli", ["-p", port, "-n", "2", "--user", "keeper", ...words].map(String), {
        env: { ...process.env, REDISCLI_AUTH: password },
        encoding: "utf8",
      }).trim(),
    async start() {
      // Redis 7.0 replays its file as the default user, and silently drops what that user may not do.
      const users = [
        "--user",
        "default",
        "off",
        "~*",
        "+@all",
        "--user",
        "keeper",
        "on",
        `>${password}`,
        "~gk:*",
        "+@all",
      ];
      child = spawn(
        "redis-server",
        [
          "--bind",
          "127.0.0.1",
          "--port",
          port,
          "--dir",
          folder,
          "--save",
          "",
          "--appendonly",
          dump ? "no" : "yes",
          "--appendfsync",
          "always",
          ...users,
        ].map(String),
      );
      let output = "";
      child.stdout.on("data", (text) => (output += text));
      await until(() => output.includes("Ready to accept"));
    },
    async kill() {
      if (child.kill("SIGKILL")) await once(child, "exit");
    },
    signal: (name) => child.kill(name),
    empty: () => rmSync(join(folder, "appendonlydir"), { recursive: true }),
  };
  t.after(() => redis.kill().then(() => rmSync(folder, { recursive: true, force: true })));
  if (dump) copyFileSync(dump, join(folder, "dump.rdb"));
  await redis.start();
  return redis;
}

/** Each node gets its `id`. */
export async function startCluster(t, count, options) {
  const redis = await startRedis(t);
  const nodes = [];
  while (nodes.length < count) {
    const node = await serve(t, {
      ...options,
      flags: ["--redis", redis.url, "--threads", "1", "--max-per-address", "0"],
    });
    node.id = (await node.admin("GET", "nodes")).nodes.find(({ url }) => url === node.url).node;
    nodes.push(node);
  }
  return { redis, nodes };
}
