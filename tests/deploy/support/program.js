// Another project's program, run on loopback in a temporary folder.
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { projectRoot } from "../../clients/support/server.js";
import { until } from "../../clients/support/until.js";

/** A path under docker/. */
export const committed = (path) => join(projectRoot, "docker", path);

/** It is below the ports that Linux gives out by itself, so no connection takes it before its program listens. */
export const freePort = () =>
  until(async () => {
    const port = randomInt(15000, 32000);
    const probe = createServer().listen(port, "127.0.0.1");
    const free = await once(probe, "listening").catch(() => false);
    await new Promise((closed) => probe.close(closed));
    return free && port;
  });

export class Program {
  folder = mkdtempSync(join(tmpdir(), "gamekeeper-deploy-"));
  /** All that it has printed. */
  output = "";
  #child;
  #killAtExit = () => this.#child?.kill("SIGKILL");

  get pid() {
    return this.#child.pid;
  }

  get running() {
    return this.#child?.exitCode === null && this.#child.signalCode === null;
  }

  /** Resolves once `isReady` does so with a truthy value. It may throw until then. */
  async run(command, args, isReady, env = {}) {
    this.#child = spawn(command, args, { cwd: this.folder, env: { ...process.env, ...env } });
    process.once("exit", this.#killAtExit);
    for (const stream of [this.#child.stdout, this.#child.stderr]) stream.on("data", (text) => (this.output += text));
    await once(this.#child, "spawn");
    await until(async () => !this.running || (await isReady().catch(() => false)), 120);
    if (!this.running) throw new Error(`${command} ended as it started:\n${this.output}`);
  }

  /** Resolves with its exit status, and keeps its folder. */
  async ended() {
    if (this.running) await once(this.#child, "exit");
    process.off("exit", this.#killAtExit);
    return this.#child?.exitCode;
  }

  async kill() {
    this.#child?.kill("SIGKILL");
    await this.ended();
  }

  async stop() {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
