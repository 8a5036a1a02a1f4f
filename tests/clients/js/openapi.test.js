// The OpenAPI document is valid, and describes the real server's replies.
import assert from "node:assert/strict";
import { test } from "node:test";

import SwaggerParser from "@apidevtools/swagger-parser";

import { startServer } from "../support/server.js";
import { until } from "../support/until.js";
import { clientFor } from "./clients.js";
import { asyncApi, checkerFor, readDocument } from "./schemas.js";

const document = readDocument("server/web/openapi.json");
const check = checkerFor(document);
const segment = (text) => encodeURIComponent(text.replaceAll("/", "~1"));
const operations = Object.entries(document.paths).flatMap(([path, item]) =>
  Object.entries(item).flatMap(([method, operation]) =>
    method === "parameters" ? [] : { ...operation, path, method },
  ),
);

const brief = {
  rules: "hunt",
  description: "Over at once",
  map: ["#######", "#H.#.S#", "#.....#", "#######"],
  seats: 2,
  lobbySeconds: 3600,
  countdownSeconds: 0,
  roundSeconds: 0.5,
  record: true,
  modes: [{ id: "dusk" }],
};

/** Gives `call(operationId, status, {values of the path's and the query's parameters, body, token})`, which checks the reply. */
function callerOf(server, called) {
  return async (operationId, status, { body, token = server.adminToken, ...values } = {}) => {
    const { path, method, responses, parameters = [] } = operations.find((each) => each.operationId === operationId);
    const pointer = `#/paths/${segment(path)}/${method}`;
    const url = new URL(
      path.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "1"),
      server.url,
    );
    for (const { name } of parameters) if (name in values) url.searchParams.set(name, values[name]);
    if (body && status < 300) check(`${pointer}/requestBody/content/application~1json/schema`, body);
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    const reply = await fetch(url, { method: method.toUpperCase(), headers, body: JSON.stringify(body) });
    const text = await reply.text();
    assert.equal(reply.status, status, `${operationId}: ${text}`);

    const type = reply.headers.get("Content-Type").split(";")[0];
    const value = type === "application/json" ? JSON.parse(text) : text;
    check(`${responses[status]?.$ref ?? `${pointer}/responses/${status}`}/content/${segment(type)}/schema`, value);
    called.add(operationId);
    return value;
  };
}

test("the document is valid OpenAPI", () => SwaggerParser.validate(structuredClone(document)));

test("every route replies as the document says", async (t) => {
  const server = await startServer({ games: { brief }, flags: ["--read-token", "only-for-reading-results"] });
  t.after(() => server.stop());
  const called = new Set();
  const call = callerOf(server, called);

  const { room } = await call("createRoom", 201, { body: { game: "brief", public: true, options: { seats: 2 } } });
  const player = await clientFor(t, server.url).join({ room, name: "Ada" });
  for (const id of ["console", "health", "readiness", "listGames"]) await call(id, 200, { token: null });
  await call("webSocket", 426);
  assert.equal((await call("openApi", 200, { token: null })).info.title, document.info.title);
  assert.equal((await call("asyncApi", 200, { token: null })).info.title, asyncApi.info.title);
  for (const id of ["listRooms", "listAllRooms"]) assert.equal((await call(id, 200)).rooms.length, 1);

  await call("commandMode", 200, { room, body: { action: "start", mode: "dusk" } });
  await call("commandMode", 409, { room, body: { action: "start", mode: "dusk" } });
  await call("setDifficulty", 200, { room, body: { difficulty: "smart", team: "seekers" } });
  await call("setDifficulty", 400, { room, body: { difficulty: "wise" } });
  for (const id of ["showRoom", "pauseRoom", "stepRoom", "resumeRoom", "startRoom"]) await call(id, 200, { room });

  const token = "only-for-reading-results";
  await until(async () => (await call("listResults", 200, { token, limit: 10 })).results.length > 0);
  await call("deleteResults", 200, { through: (await call("listResults", 200)).next });
  const { name } = await until(async () => (await call("listRecordings", 200)).recordings[0]);
  await call("downloadRecording", 200, { name });
  await call("metrics", 200, { token });

  await call("kickPlayer", 404, { room, player: "99" });
  await clientFor(t, server.url).join({ room });
  await call("kickPlayer", 200, { room, player: player.playerId });
  await call("closeRoom", 200, { room });
  await call("showRoom", 404, { room: "NOSUCHRM" });
  await call("listAllRooms", 401, { token: null });
  await call("listAllRooms", 403, { token });
  await call("listNodes", 200);
  await call("drainNode", 404, { node: "no-such-node" });
  assert.deepEqual(
    operations.map(({ operationId }) => operationId).filter((id) => !called.has(id)),
    [],
  );
});
