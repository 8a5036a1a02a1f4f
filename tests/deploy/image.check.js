// The image that docker/check-image has built. That script sets TOOL, IMAGE and BASE_IMAGE.
import assert from "node:assert/strict";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import WebSocket from "ws";

import { Client } from "../../protocol/clients/js/src/index.js";
import { until } from "../clients/support/until.js";
import { containerKinds } from "./support/containers.js";
import { crossYard, entered, yard } from "./support/play.js";
import { freePort } from "./support/program.js";

const { TOOL, IMAGE, BASE_IMAGE } = process.env;
const Container = containerKinds[TOOL];
const config = Container.configOf(IMAGE);

async function startContainer(t, games) {
  const container = new Container(IMAGE, await freePort(), games);
  t.after(() => container.stop());
  await container.start();
  return container;
}

function folderWithYard(t) {
  const folder = mkdtempSync(join(tmpdir(), "gamekeeper-games-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "yard.json"), JSON.stringify(yard));
  chmodSync(join(folder, "yard.json"), 0o644);
  chmodSync(folder, 0o755);
  return folder;
}

test("the image adds under 30 MB to its base", (t) => {
  const megabytesOf = (image) => Container.layerBytesOf(image).reduce((sum, bytes) => sum + bytes) / 1e6;
  const added = megabytesOf(IMAGE) - megabytesOf(BASE_IMAGE);
  t.diagnostic(`it adds ${added.toFixed(1)} MB`);
  assert.ok(added > 0 && added < 30);
});

test("the server is the container's own process, is not root, and is the version on the label", async (t) => {
  const container = await startContainer(t);
  assert.deepEqual(config.Entrypoint, ["gamekeeper"]);
  assert.match(container.status(), /^Name:\s+gamekeeper$/m);
  assert.match(container.status(), /^Uid:(\s+10001){4}$/m);
  assert.ok(
    container.exec("gamekeeper", "--version").stdout.includes(config.Labels["org.opencontainers.image.version"]),
  );
});

test("the health check passes, and fails where no server listens", async (t) => {
  const container = await startContainer(t);
  const [form, ...command] = config.Healthcheck.Test;
  assert.equal(form, "CMD");
  assert.equal(container.exec(...command).status, 0);
  assert.equal(container.exec(...command, "--port", String(await freePort())).status, 1);
});

test("with nothing mounted it serves the bundled games, and one command prints the admin token", async (t) => {
  const container = await startContainer(t);
  const room = await entered(t, new Client(container.url, { WebSocket }).join({ game: "race" }));
  const headers = { Authorization: `Bearer ${container.exec("gamekeeper", "token").stdout.trim()}` };
  const { rooms } = await (await fetch(`${container.url}/api/admin/rooms`, { headers })).json();
  assert.deepEqual(
    rooms.map((each) => each.room),
    [room.code],
  );
});

test("a match of a mounted game goes on in a new container with the same volume, and nothing else is written", async (t) => {
  const container = await startContainer(t, folderWithYard(t));
  const room = await entered(t, new Client(container.url, { WebSocket }).join({ game: "yard" }));
  await crossYard(room);
  const { entity } = room.state.you;

  assert.deepEqual(await container.terminate(), { status: 0, changed: [] });
  await until(() => room.status === "reconnecting");
  await container.start();
  await until(() => room.status === "connected");
  assert.equal(room.state.phase, "playing");
  assert.equal(room.state.you.entity, entity);
  await crossYard(room);
});
