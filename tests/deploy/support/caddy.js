// Caddy with a committed Caddyfile, on localhost and with a certificate authority of its own that nothing else trusts.
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";

import WebSocket from "ws";

import { Client } from "../../../protocol/clients/js/src/index.js";
import { committed, freePort, Program } from "./program.js";

const minorVersion = Number(execFileSync("caddy", ["version"], { encoding: "utf8" }).split(".")[1]);
export const reloadKeepsSockets = minorVersion >= 7;

class Caddy extends Program {
  #config;
  #env;

  constructor(caddyfile, port, upstreams) {
    super();
    this.url = `https://localhost:${port}`;
    this.#config = ["--config", committed(`caddy/${caddyfile}`)];
    const admin = `admin unix/${this.folder}/admin.sock`;
    this.#env = {
      ...Object.fromEntries(Object.entries(upstreams).map(([name, server]) => [name, `127.0.0.1:${server.port}`])),
      ...(reloadKeepsSockets ? {} : { CADDY_ON_RELOAD: "" }),
      DOMAIN: `localhost:${port}`,
      CADDY_OPTIONS: ["local_certs", "default_bind 127.0.0.1", "auto_https disable_redirects", admin].join("\n"),
      XDG_DATA_HOME: this.folder,
      XDG_CONFIG_HOME: this.folder,
    };
  }

  get #connection() {
    return { ca: readFileSync(join(this.folder, "caddy/pki/authorities/local/root.crt")), family: 4 };
  }

  start() {
    return this.run("caddy", ["run", ...this.#config], () => this.fetch("/healthz"), this.#env);
  }

  reload() {
    return promisify(execFile)("caddy", ["reload", "--force", ...this.#config], {
      env: { ...process.env, ...this.#env },
    });
  }

  /** Gives the reply's `status` and `body`. The options are those of `https.request`. */
  async fetch(path, options = {}) {
    const sent = request(this.url + path, { ...this.#connection, agent: false, ...options }).end(options.body);
    const [reply] = await once(sent, "response");
    return { status: reply.statusCode, body: await text(reply) };
  }

  /** A bare socket. The options are those of `ws`. */
  socket(options = {}) {
    return new WebSocket(`${this.url.replace("http", "ws")}/ws`, { ...this.#connection, ...options });
  }

  /** The JavaScript client. It adds each address that it connects to to `dialled`. */
  client(dialled = [], path = "") {
    const connection = this.#connection;
    class Trusting extends WebSocket {
      constructor(url) {
        super(url, connection);
        dialled.push(url);
      }
    }
    return new Client(this.url + path, { WebSocket: Trusting, timeout: 30 });
  }
}

/** `upstreams` has the servers by the Caddyfile's variables. It stops with the test. */
export async function startCaddy(test, caddyfile, upstreams, port) {
  const caddy = new Caddy(caddyfile, port ?? (await freePort()), upstreams);
  test.after(() => caddy.stop());
  await caddy.start();
  return caddy;
}
