// The Phaser example, in Chromium, from an origin that is not the server's.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";

import { launchBrowser, openPage } from "../support/browser.js";
import { projectRoot, startServer } from "../support/server.js";
import { until } from "../support/until.js";
import { clientFor } from "./clients.js";

const example = join(projectRoot, "docs/examples/phaser");

/** Serves the example as it is after `npm install`. */
async function serveExample(t) {
  const folders = {
    "/node_modules/gamekeeper-client/": join(projectRoot, "protocol/clients/js"),
    "/node_modules/": join(projectRoot, "node_modules"),
    "/": example,
  };
  const types = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };
  const site = createServer((request, reply) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const prefix = Object.keys(folders).find((each) => pathname.startsWith(each));
    readFile(join(folders[prefix], pathname.slice(prefix.length))).then(
      (body) => reply.writeHead(200, { "Content-Type": types[extname(pathname)] ?? "application/json" }).end(body),
      () => reply.writeHead(404).end(),
    );
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());
  return `http://127.0.0.1:${site.address().port}`;
}

test("the Phaser example joins, moves by key, shows a mode event, and keeps its seat over a reload", async (t) => {
  const server = await startServer({ paths: [join(example, "garden.json")] });
  t.after(() => server.stop());
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const { page, problems } = await openPage(browser, `${await serveExample(t)}/index.html?server=${server.url}`);
  const playing = () => page.locator("#status", { hasText: "playing" }).waitFor({ timeout: 60000 });
  await playing();

  const client = clientFor(t, server.url);
  const watcher = await client.watch({ room: (await client.rooms())[0].room });
  const { entity } = watcher.state.players[1];
  const start = { ...watcher.state.entities[entity] };
  // Along the hedge, where the goose does not come.
  const [key, axis] = start.y === 6 ? ["ArrowUp", "y"] : ["ArrowLeft", "x"];
  await page.keyboard.down(key);
  await until(() => watcher.state.entities[entity][axis] < start[axis] - 2);
  await page.keyboard.up(key);

  const drawn = (id) => import("./main.js").then(({ game }) => game.scene.scenes[0].sprites.get(id).getCenter());
  await until(async () => {
    const [sprite, { x, y }] = [await page.evaluate(drawn, entity), watcher.state.entities[entity]];
    return Math.hypot(sprite.x - (x + 0.5) * 16, sprite.y - (y + 0.5) * 16) < 0.01;
  });
  await page.locator("#news", { hasText: "double-score" }).waitFor();

  await page.reload();
  await playing();
  await until(() => watcher.state.players[1].connected);
  assert.deepEqual(Object.keys(watcher.state.players), ["1"]);
  assert.deepEqual(problems, []);
});
