// The real server, in a temporary working folder and on a free port.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { until } from "./until.js";

export const projectRoot = fileURLToPath(new URL("../../..", import.meta.url));
export const binary = resolve(process.env.GAMEKEEPER_BINARY ?? join(projectRoot, "build/gamekeeper"));

class Server {
  folder = mkdtempSync(join(tmpdir(), "gamekeeper-"));
  port;
  /** All that it has printed, over every restart. */
  output = "";
  #arguments;
  #env;
  #child;
  #killAtExit = () => this.#child?.kill("SIGKILL");

  constructor(args, env, port) {
    this.port = port;
    this.#arguments = args;
    this.#env = env;
    process.on("exit", this.#killAtExit);
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  get pid() {
    return this.#child.pid;
  }

  get socketUrl() {
    return `ws://127.0.0.1:${this.port}/ws`;
  }

  /** The one that the server made for itself. */
  get adminToken() {
    return readFileSync(join(this.folder, "gamekeeper-data/admin-token"), "utf8").trim();
  }

  /** Calls a route under /api/admin/, and gives the reply's JSON. */
  async admin(method, path, body) {
    const headers = { Authorization: `Bearer ${this.adminToken}` };
    const reply = await fetch(`${this.url}/api/admin/${path}`, { method, headers, body: JSON.stringify(body) });
    if (!reply.ok) throw new Error(`${method} ${path}: ${reply.status} ${await reply.text()}`);
    return reply.json();
  }

  /** Starts it, after the first time on the same port. */
  async start() {
    const args = ["serve", ...this.#arguments, "--port", String(this.port)];
    const child = spawn(binary, args, { cwd: this.folder, env: { ...process.env, ...this.#env } });
    this.#child = child;
    await once(child, "spawn");
    const from = this.output.length;
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (this.output += text));
    let ended = false;
    child.on("close", () => (ended = true));
    const [, port] = await until(() => {
      if (ended) throw new Error(`the server ended before it listened:\n${this.output.slice(from)}`);
      return /serving on http:\/\/\S+:(\d+)\s/.exec(this.output.slice(from));
    }, 120);
    this.port = Number(port);
  }

  /** Ends the process, keeps its folder, and gives its exit status. */
  async kill(signal = "SIGTERM") {
    const child = this.#child;
    if (child?.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    return (await once(child, "close"))[0];
  }

  /** SIGTERM is a clean restart, and SIGKILL a crash. */
  async restart(signal = "SIGTERM") {
    await this.kill(signal);
    await this.start();
  }

  /** Ends it for good, and removes its folder. */
  async stop() {
    await this.kill("SIGKILL");
    process.off("exit", this.#killAtExit);
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/**
 * Starts `gamekeeper serve`. With no `games` or `paths` it serves the bundled games. Call `stop()` when done.
 *   games: {name: a game file's object}, which are written to the folder and served
 *   files: {relative path: text}, for the maps and scripts that those name
 *   paths: game files or folders to serve, absolute or in the folder
 *   flags, env: more arguments, and environment variables
 *   port: for when a flag must name it
 */
export async function startServer({ games = {}, files = {}, paths = [], flags = [], env = {}, port = 0 } = {}) {
  const gameFiles = Object.entries(games).map(([name, game]) => [`${name}.json`, JSON.stringify(game)]);
  const server = new Server([...gameFiles.map(([path]) => path), ...paths, ...flags], env, port);
  for (const [path, text] of [...gameFiles, ...Object.entries(files)]) {
    mkdirSync(dirname(join(server.folder, path)), { recursive: true });
    writeFileSync(join(server.folder, path), text);
  }
  try {
    await server.start();
  } catch (error) {
    await server.stop();
    throw error;
  }
  return server;
}
