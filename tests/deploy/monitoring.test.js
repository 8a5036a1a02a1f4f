// The committed Prometheus configuration, alerts and dashboard, against a real server and a real Prometheus.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import WebSocket from "ws";

import { Client } from "../../protocol/clients/js/src/index.js";
import { until } from "../clients/support/until.js";
import { crossYard, entered, startYard } from "./support/play.js";
import { committed, freePort, Program } from "./support/program.js";

const promtool = (args, input) => execFileSync("promtool", args, { input, encoding: "utf8" });
const read = (path) => readFileSync(path, "utf8");
const matchesIn = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

const dashboard = JSON.parse(read(committed("grafana/dashboard.json")));
const panelQueries = dashboard.panels.flatMap((panel) => panel.targets.map((target) => target.expr));

/** Only the addresses, the token's path and the pace differ from the committed configuration. */
async function startScraped(t) {
  const prometheus = new Program();
  t.after(() => prometheus.stop());
  execFileSync(committed("make-secrets"), [prometheus.folder]);
  const server = await startYard(t, { GAMEKEEPER_READ_TOKEN_FILE: join(prometheus.folder, "node/read-token") });

  cpSync(committed("prometheus"), prometheus.folder, { recursive: true });
  const file = join(prometheus.folder, "prometheus.yml");
  const config = read(file)
    .replace("/secrets/", `${prometheus.folder}/prometheus/`)
    .replace(/targets: .*/, `targets: ["127.0.0.1:${server.port}"]`)
    .replaceAll("_interval: 10s", "_interval: 1s");
  writeFileSync(file, config);
  promtool(["check", "config", file]);

  const address = `127.0.0.1:${await freePort()}`;
  const flags = [`--config.file=${file}`, "--storage.tsdb.path=series", `--web.listen-address=${address}`];
  await prometheus.run("prometheus", flags, async () => (await fetch(`http://${address}/-/ready`)).ok);
  const ask = async (path) => {
    const reply = await (await fetch(`http://${address}/api/v1/${path}`)).json();
    assert.equal(reply.status, "success", `${decodeURIComponent(path)}: ${reply.error}`);
    return reply.data;
  };
  return { server, ask, query: async (expr) => (await ask(`query?query=${encodeURIComponent(expr)}`)).result };
}

test("each alert fires on its fault, and not short of it", () => {
  const cases = fileURLToPath(new URL("alerts.yml", import.meta.url));
  promtool(["test", "rules", cases]);
  const tested = new Set(matchesIn(read(cases), /alertname="(\w+)"/g));
  assert.deepEqual(tested, new Set(matchesIn(read(committed("prometheus/alerts.yml")), /- alert: (\w+)/g)));
});

test("Prometheus scrapes the server with the generated token", async (t) => {
  const { server, ask, query } = await startScraped(t);
  await crossYard(await entered(t, new Client(server.url, { WebSocket }).join({ game: "yard" })));
  await until(async () => (await query("gamekeeper_connected_players == 1")).length > 0, 60);

  await t.test("promtool accepts what is served", async () => {
    const reply = await fetch(`${server.url}/metrics`, { headers: { Authorization: `Bearer ${server.adminToken}` } });
    assert.equal(reply.status, 200);
    promtool(["check", "metrics"], await reply.text());
  });

  await t.test("every metric that an alert or the dashboard names is served", async () => {
    const rules = (await ask("rules")).groups.flatMap((group) => group.rules.map((rule) => rule.query));
    const variables = dashboard.templating.list.map((variable) => variable.query);
    const named = matchesIn([...rules, ...variables, ...panelQueries].join(" "), /\b((?:gamekeeper|process)_\w+)/g);
    assert.ok(rules.length > 0 && named.length > rules.length);
    const served = await ask("label/__name__/values");
    assert.deepEqual(
      named.filter((name) => !served.includes(name)),
      [],
    );
  });

  await t.test("every panel of the dashboard has data", async () => {
    await until(async () => (await query("rate(gamekeeper_ticks_total[1m]) > 0")).length > 0);
    const variables = { job: "gamekeeper", instance: ".*", __rate_interval: "1m" };
    for (const expr of panelQueries) {
      assert.notEqual((await query(expr.replace(/\$(\w+)/g, (_, name) => variables[name]))).length, 0, expr);
    }
  });
});
