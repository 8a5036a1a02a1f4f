// A container of the image with a data volume, under Docker or buildah. It listens on loopback.
import { execFileSync, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { Program } from "./program.js";

const call = (command, ...args) => execFileSync(command, args, { encoding: "utf8" }).trim();

class Container extends Program {
  name = `gamekeeper-check-${randomUUID()}`;

  /** `games` is a folder to mount at /games. With none, the image's own are served. */
  constructor(image, port, games) {
    super();
    this.image = image;
    this.port = port;
    this.url = `http://127.0.0.1:${port}`;
    this.mounts = games ? ["--volume", `${games}:/games:ro`] : [];
  }

  isReady = async () => (await fetch(`${this.url}/readyz`)).ok;
}

class DockerContainer extends Container {
  static configOf = (image) => JSON.parse(call("docker", "image", "inspect", image))[0].Config;
  static layerBytesOf = (image) =>
    call("docker", "history", "--human=false", "--format={{.Size}}", image).split("\n").map(Number);

  start() {
    const flags = [
      "--read-only",
      "--cap-drop=ALL",
      `--publish=127.0.0.1:${this.port}:7350`,
      `--volume=${this.name}:/data`,
    ];
    return this.run("docker", ["run", "--name", this.name, ...flags, ...this.mounts, this.image], this.isReady);
  }

  exec(...command) {
    return spawnSync("docker", ["exec", this.name, ...command], { encoding: "utf8" });
  }

  /** The server's own /proc/PID/status. */
  status() {
    return this.exec("cat", "/proc/1/status").stdout;
  }

  /** Gives the server's exit status, and what it changed outside its volume. The next start makes a new container. */
  async terminate() {
    call("docker", "stop", this.name);
    const status = await this.ended();
    const changed = call("docker", "diff", this.name)
      .split("\n")
      .filter((line) => line && !/ \/(data|games)$/.test(line));
    call("docker", "rm", this.name);
    return { status, changed };
  }

  async stop() {
    spawnSync("docker", ["rm", "--force", this.name]);
    spawnSync("docker", ["volume", "rm", this.name]);
    await super.stop();
  }
}

const inspected = (image) => JSON.parse(call("buildah", "inspect", "--type=image", image));

/** Its chroot shares the host's network and processes, and cannot make the root read-only. */
class BuildahContainer extends Container {
  static configOf = (image) => inspected(image).Docker.config;
  static layerBytesOf = (image) => JSON.parse(inspected(image).Manifest).layers.map((layer) => layer.size);

  #root;

  #runArguments(command) {
    const settings = ["--env=GAMEKEEPER_HOST=127.0.0.1", `--env=GAMEKEEPER_PORT=${this.port}`];
    return ["run", ...settings, `--volume=${this.folder}/data:/data`, ...this.mounts, this.name, "--", ...command];
  }

  /** Our `buildah run` and its helpers, down to the server. */
  #lineOf(pid = this.pid) {
    const [child] = spawnSync("pgrep", ["--parent", pid], { encoding: "utf8" }).stdout.split("\n");
    return [pid, ...(child ? this.#lineOf(Number(child)) : [])];
  }

  start() {
    call("buildah", "from", "--pull-never", "--name", this.name, this.image);
    this.#root = call("buildah", "mount", this.name);
    // As with Docker, a new volume takes its owner and mode from the image.
    call("cp", "--archive", "--no-clobber", join(this.#root, "data"), this.folder);
    const { Entrypoint, Cmd } = BuildahContainer.configOf(this.image);
    return this.run("buildah", this.#runArguments([...Entrypoint, ...Cmd]), this.isReady);
  }

  exec(...command) {
    return spawnSync("buildah", this.#runArguments(command), { encoding: "utf8" });
  }

  status() {
    return readFileSync(`/proc/${this.#lineOf().at(-1)}/status`, "utf8");
  }

  async terminate() {
    const [, user] = /^Uid:\s+(\d+)/m.exec(this.status());
    process.kill(this.#lineOf().at(-1), "SIGTERM");
    const status = await this.ended();
    const mounted = ["(", "-path", `${this.#root}/data`, "-o", "-path", `${this.#root}/games`, ")", "-prune", "-o"];
    const changed = call("find", this.#root, ...mounted, "-uid", user, "-print")
      .split("\n")
      .filter(Boolean);
    call("buildah", "rm", this.name);
    return { status, changed };
  }

  async stop() {
    if (this.running) await this.terminate();
    spawnSync("buildah", ["rm", this.name]);
    await super.stop();
  }
}

export const containerKinds = { docker: DockerContainer, buildah: BuildahContainer };
