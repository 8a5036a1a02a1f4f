// The compose files, as Compose itself reads them. It needs `docker compose` or `docker-compose`, but no engine.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { committed } from "./support/program.js";

const [compose, ...plugin] =
  spawnSync("docker", ["compose", "version"]).status === 0 ? ["docker", "compose"] : ["docker-compose"];

function servicesOf(file, DOMAIN = "play.example.com") {
  const args = [...plugin, "--file", committed(file), "config", "--format", "json"];
  return JSON.parse(execFileSync(compose, args, { env: { ...process.env, DOMAIN }, stdio: "pipe" })).services;
}

const namesWhere = (services, holds) => Object.keys(services).filter((name) => holds(services[name], name));

for (const file of ["compose.yaml", "compose.cluster.yaml"]) {
  const services = servicesOf(file);

  test(`${file} asks for a domain`, () => {
    assert.throws(() => servicesOf(file, ""), /DOMAIN=play\.example\.com/);
  });

  test(`${file} publishes only the proxy's ports, and every root is read-only`, () => {
    assert.deepEqual(
      namesWhere(services, (service) => service.ports),
      ["caddy"],
    );
    assert.deepEqual(
      namesWhere(services, (service) => !service.read_only),
      [],
    );
  });

  test(`${file} mounts only what is there`, () => {
    const binds = Object.values(services).flatMap((service) =>
      service.volumes.filter((volume) => volume.type === "bind"),
    );
    assert.deepEqual(
      binds.filter((bind) => !existsSync(bind.source)),
      [],
    );
  });

  test(`${file} gives each server the proxy and the public URL that its Caddyfile implies`, () => {
    const caddyfile = readFileSync(
      committed(`caddy/${services.caddy.command?.at(-1).split("/").at(-1) ?? "Caddyfile"}`),
      "utf8",
    );
    const routes = [...caddyfile.matchAll(/(?:handle_path (\S+)\/\* \{\s+)?reverse_proxy \{\$\w+:([\w-]+):7350\}/g)];
    assert.deepEqual(
      routes.map(([, , name]) => name),
      namesWhere(services, (service) => service.environment?.GAMEKEEPER_TRUSTED_PROXY),
    );
    for (const [, path = "", name] of routes) {
      assert.equal(services[name].environment.GAMEKEEPER_PUBLIC_URL, `https://play.example.com${path}`);
    }
  });
}

test("Prometheus scrapes every node, and has neither Valkey's network nor its password", () => {
  const services = servicesOf("compose.cluster.yaml");
  const nodes = namesWhere(services, (service) => service.environment?.GAMEKEEPER_REDIS_FILE);
  const targets = JSON.parse(/targets: (.*)/.exec(readFileSync(committed("prometheus/prometheus.yml"), "utf8"))[1]);
  assert.deepEqual(
    targets,
    nodes.map((name) => `${name}:7350`),
  );
  assert.deepEqual(
    namesWhere(services, (service) => "store" in (service.networks ?? {})),
    [...nodes, "valkey"],
  );
  const secrets = services.prometheus.volumes
    .map((volume) => volume.source)
    .filter((name) => name.endsWith("-secrets"));
  assert.deepEqual(secrets, ["prometheus-secrets"]);
});
