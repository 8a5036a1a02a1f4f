// A connection through the committed Caddyfile outlasts the minute after which proxies tend to drop an idle one.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { until } from "../clients/support/until.js";
import { startCaddy } from "./support/caddy.js";
import { startYard } from "./support/play.js";

test("a player stays connected through 90 seconds with no message either way", async (t) => {
  const caddy = await startCaddy(t, "Caddyfile", { SERVER: await startYard(t) });
  // Not our client, which would keep the line busy with its own pings.
  const socket = caddy.socket();
  t.after(() => socket.terminate());
  const types = [];
  socket.on("message", (text) => types.push(JSON.parse(text).type));
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "join", game: "yard" }));
  await until(() => types.includes("snapshot"));

  types.length = 0;
  await sleep(90_000);
  socket.send(JSON.stringify({ type: "ping" }));
  await until(() => types.length > 0);
  assert.deepEqual(types, ["pong"]);
});
