// Keeps a seat connected: follows redirects, notices silence, and resumes after a drop.
import { abnormalClose, Connection } from "./connection.js";
import { GamekeeperError } from "./error.js";

/** @import { ClientOptions } from "../protocol.js" */
/** @import { Members } from "./merge.js" */

/**
 * @typedef {object} LinkOwner
 * @property {(message: Members) => void} onMessage
 * @property {(error: GamekeeperError) => void} onDrop The link is resuming.
 * @property {(error: GamekeeperError) => void} onEnd It has given up.
 * @property {() => Members} resumeRequest
 */

const mostRedirects = 5;
/** Milliseconds. Each wait is twice the last, and is then cut by up to half at random so that clients spread out. */
const firstWait = 200;
const longestWait = 2000;
/** Milliseconds between looks at the connection. One that finds it quiet sends a ping, which also tells of a pause. */
const beat = 500;
const beatsPerPing = 10;

const passingErrors = ["unavailable", "server_busy", "server_full", "too_many_guesses", "too_many_redirects"];
const finalCloseCodes = [1002, 1007, 1008, 1009, 4000, 4001, 4004];
const finalCloseReasons = ["script_failed", "room_failed"];

/** @type {(error: GamekeeperError) => boolean} */
function mayPass({ code, closeCode }) {
  if (closeCode === undefined) return passingErrors.includes(code);
  return !finalCloseCodes.includes(closeCode) && !finalCloseReasons.includes(code);
}

/** @type {(from: string, to: unknown) => string} The request is repeated there, tokens and all. */
function checkRedirect(from, to) {
  if (typeof to === "string" && (from.startsWith("wss:") ? /^wss:\/\// : /^wss?:\/\//).test(to)) return to;
  const cause = "the server redirected to an address that is no WebSocket's, or is less secure";
  throw new GamekeeperError("bad_redirect", `${cause}; check its --public-url`);
}

export class Link {
  /** Seconds that the last ping took, which includes its wait for the room's tick. */
  latency = 0;

  #url;
  #options;
  #owner;
  #timeout;
  /** @type {Connection | undefined} */
  #connection;
  #welcomed = false;
  /** @type {unknown} Where the server said, unasked, that the room has gone. */
  #movedTo;
  #quietBeats = 0;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #heart;
  /** @type {GamekeeperError | undefined} */
  #endedBy;
  #stopWaiting = () => {};

  /**
   * @param {string} url
   * @param {ClientOptions} options
   * @param {LinkOwner} owner
   */
  constructor(url, options, owner) {
    this.#url = url;
    this.#options = options;
    this.#owner = owner;
    this.#timeout = options.timeout ?? 10;
  }

  /** @param {Members} request A `join`, `create`, `watch` or `resume`. */
  enter(request) {
    // A join that was cut off may have taken a seat, so it is repeated only when it surely did not.
    const retries = (/** @type {GamekeeperError} */ error, /** @type {boolean} */ redirected) =>
      error.code === "unavailable" || (redirected && error.code === "unreachable");
    this.#persist(() => request, this.#timeout, request.type === "resume" ? mayPass : retries);
  }

  /** @param {string} text Lost while there is no connection. */
  send(text) {
    if (this.#welcomed) this.#connection?.send(text);
  }

  /** @param {Members} message */
  async request(message) {
    if (this.#welcomed && this.#connection) return this.#connection.request(message);
    throw (
      this.#endedBy ?? new GamekeeperError("connection_lost", "the connection is being resumed; try again after that")
    );
  }

  ping() {
    const sentAt = performance.now();
    const measure = () => (this.latency = (performance.now() - sentAt) / 1000);
    // A failure is the connection's, and is reported as that.
    this.request({ type: "ping" }).then(measure, () => {});
  }

  /** @param {GamekeeperError} error */
  end(error) {
    if (this.#endedBy) return;
    this.#endedBy = error;
    this.#stopWaiting();
    this.#connection?.close(error);
    this.#owner.onEnd(error);
  }

  /**
   * Tries until it is welcomed, or else ends the link.
   * @param {() => Members} request
   * @param {number} seconds
   * @param {(error: GamekeeperError, redirected: boolean) => boolean} retries
   */
  async #persist(request, seconds, retries) {
    const deadline = performance.now() + 1000 * seconds;
    for (let wait = firstWait; !this.#endedBy; wait = Math.min(2 * wait, longestWait)) {
      let url = this.#url;
      try {
        if (this.#movedTo) url = checkRedirect(url, this.#movedTo);
        for (let hops = 0; !this.#endedBy; ++hops) {
          const reply = await this.#connect(url).request(request());
          if (reply.type !== "redirect") return;
          if (hops === mostRedirects)
            throw new GamekeeperError("too_many_redirects", "the servers redirect in a circle");
          url = checkRedirect(url, reply.url);
        }
      } catch (thrown) {
        const error = /** @type {GamekeeperError} */ (thrown);
        this.#connection?.close(error);
        if (performance.now() > deadline || !retries(error, url !== this.#url)) this.end(error);
        else await this.#pause(wait);
      }
    }
  }

  /** @type {(longest: number) => Promise<void>} */
  #pause(longest) {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, longest * (1 - Math.random() / 2));
      this.#stopWaiting = () => resolve(clearTimeout(timer));
    });
  }

  /** @param {string} url */
  #connect(url) {
    this.#connection?.close(new GamekeeperError("redirected", "the room is on another server"));
    this.#movedTo = undefined;
    const connection = (this.#connection = new Connection(url, this.#options));
    connection.onMessage = (message) => {
      this.#quietBeats = 0;
      if (message.type === "redirect" && this.#welcomed) this.#movedTo = message.url;
      if (message.type === "welcome") this.#welcomed = true;
      if (this.#welcomed) this.#owner.onMessage(message);
    };
    connection.onClose = (error) => this.#lose(error);
    this.#watch(connection);
    return connection;
  }

  /** @param {Connection} connection Silence is counted in beats, so a page that was frozen does not blame the server. */
  #watch(connection) {
    let beats = 0;
    this.#quietBeats = 0;
    this.#heart = setInterval(() => {
      if (++this.#quietBeats * beat > 1000 * this.#timeout) {
        connection.close(
          new GamekeeperError("timed_out", `the server said nothing for ${this.#timeout} s`, abnormalClose),
        );
      } else if (beats++ % beatsPerPing === 0 || this.#quietBeats === 2) {
        this.ping();
      }
    }, beat);
  }

  /** @param {GamekeeperError} error */
  async #lose(error) {
    clearInterval(this.#heart);
    const wasWelcomed = this.#welcomed;
    this.#welcomed = false;
    if (!wasWelcomed || this.#endedBy) return;
    const seconds = this.#options.reconnectFor ?? 600;
    if (!mayPass(error) || seconds === 0) {
      this.end(error);
      return;
    }
    this.#owner.onDrop(error);
    if (!this.#movedTo && !this.#endedBy) await this.#pause(firstWait);
    await this.#persist(this.#owner.resumeRequest, seconds, mayPass);
  }
}
