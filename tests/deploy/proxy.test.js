// One server behind the committed Caddyfile.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";

import { until } from "../clients/support/until.js";
import { reloadKeepsSockets, startCaddy } from "./support/caddy.js";
import { crossYard, entered, startYard } from "./support/play.js";

async function startBoth(t, env) {
  const server = await startYard(t, env);
  return { server, caddy: await startCaddy(t, "Caddyfile", { SERVER: server }) };
}

test("a client plays over wss://, and carries on through a restart of the server", async (t) => {
  const { server, caddy } = await startBoth(t);
  const dialled = [];
  const room = await entered(t, caddy.client(dialled).join({ game: "yard" }));
  await crossYard(room);
  assert.match(dialled[0], /^wss:/);

  await server.restart();
  await until(() => dialled.length > 1 && room.status === "connected");
  await crossYard(room);
});

test("each player's own address counts toward the limit, whatever they claim it is", async (t) => {
  const { caddy } = await startBoth(t, { GAMEKEEPER_TRUSTED_PROXY: "127.0.0.1", GAMEKEEPER_MAX_PER_ADDRESS: "2" });
  const outcomeFrom = async (localAddress, headers) => {
    const socket = caddy.socket({ localAddress, headers });
    t.after(() => socket.terminate());
    await once(socket, "open");
    socket.send(JSON.stringify({ type: "ping" }));
    const closed = once(socket, "close").then(([, reason]) => String(reason).split(":")[0]);
    return Promise.race([once(socket, "message").then(([text]) => JSON.parse(text).type), closed]);
  };
  assert.equal(await outcomeFrom("127.0.0.2"), "pong");
  assert.equal(await outcomeFrom("127.0.0.2"), "pong");
  assert.equal(await outcomeFrom("127.0.0.2", { "X-Forwarded-For": "192.0.2.7" }), "too_many_connections");
  assert.equal(await outcomeFrom("127.0.0.3"), "pong");
});

test("neither the access log nor an error holds a ticket or a token", async (t) => {
  const { server, caddy } = await startBoth(t);
  const headers = { Authorization: "Bearer secret-token", Referer: "https://localhost/?room=secret-code" };
  await caddy.fetch("/api/games?ticket=secret-ticket", { headers });
  await server.kill();
  assert.equal((await caddy.fetch("/api/rooms?ticket=secret-ticket", { headers })).status, 502);
  await until(
    () => /http\.log\.access.*"\/api\/games/.test(caddy.output) && /http\.log\.error.*"\/api\/rooms/.test(caddy.output),
  );
  assert.doesNotMatch(caddy.output, /secret-/);
});

const skip = !reloadKeepsSockets && "this Caddy is older than 2.7";
test("reloading Caddy leaves a player's socket open", { skip }, async (t) => {
  const { caddy } = await startBoth(t);
  const dialled = [];
  const room = await entered(t, caddy.client(dialled).join({ game: "yard" }));
  await caddy.reload();
  await crossYard(room);
  assert.equal(dialled.length, 1);
});
