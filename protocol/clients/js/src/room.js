// A live room: a replica that a server feeds, and the requests that a player can make of it.
import { GamekeeperError } from "./error.js";
import { Inbox } from "./inbox.js";
import { Link } from "./link.js";
import { Replica } from "./replica.js";

/** @import { ClientOptions, Controls, Difficulty, Listener, ListenerName, ModeAction, Rules, Status, Ticket } from "../protocol.js" */
/** @import { Members } from "./merge.js" */

/** As many as the server lets a client have. */
const mostStandingRequests = 256;
/** Ends that leave the seat held, so that the ticket is worth keeping. */
const seatKeepingEnds = ["disconnected", "unreachable", "connection_lost", "timed_out", "unavailable", "replaced"];

/**
 * @template {Rules} [R=Rules]
 * @extends {Replica<R>}
 */
export class Room extends Replica {
  /** @type {Status} */
  status = "connecting";
  /** @type {GamekeeperError | undefined} Why it is reconnecting or closed. */
  error;

  #link;
  #inbox = new Inbox();
  #polled;
  /** Set while the caller of `join` has had no chance yet to add its listeners. */
  #held = false;
  #resyncing = false;
  #token = "";
  #epoch = 0;
  /** The `n` of the last event that came, which may still be in the inbox. */
  #after = 0;
  /** @type {Map<string, Members>} Requests that last, oldest first. A crash can lose them, so a resume repeats them. */
  #standing = new Map();
  #seq = 0;
  #input = { text: "", at: 0 };
  #keepTicket;
  /** @type {{resolve: () => void, reject: (error: GamekeeperError) => void, missed?: boolean} | undefined} */
  #entering;

  /**
   * Rooms come from a `Client`.
   * @param {string} url
   * @param {ClientOptions} options
   * @param {(ticket: Ticket, valid: boolean) => void} keepTicket
   */
  constructor(url, options, keepTicket) {
    super(options);
    this.#polled = options.poll;
    this.#keepTicket = keepTicket;
    this.#link = new Link(url, options, {
      onMessage: (message) => this.#take(message),
      onDrop: (error) => this.#setStatus("reconnecting", error),
      onEnd: (error) => this.#end(error),
      resumeRequest: () => ({ type: "resume", token: this.#token, epoch: this.#epoch, after: this.#after }),
    });
  }

  /**
   * For `Client`. It resolves once the room has its world and state.
   * @param {Room<any>} room
   * @param {Members} request
   * @returns {Promise<void>}
   */
  static enter(room, request) {
    if (request.type === "resume")
      [room.#token, room.#after, room.lastEvent] = [request.token, request.after, request.after];
    return new Promise((resolve, reject) => {
      room.#entering = { resolve, reject };
      room.#link.enter(request);
    });
  }

  /** Seconds that the last ping took, which includes its wait for the room's tick. */
  get latency() {
    return this.#link.latency;
  }

  /** @returns {Ticket} What `Client.resume` needs. Whoever has it can take the seat. */
  get ticket() {
    return { token: this.#token, epoch: this.#epoch, after: this.lastEvent };
  }

  /**
   * Listens to an event topic, such as `mode.completed` or `race.*`, and subscribes to it; or to a change, such as `added`.
   * @template {ListenerName} Name
   * @param {Name} name
   * @param {Listener<Name, R>} listener For `added`, it is first called with the entities that are there already.
   * @returns {() => void} Stops listening.
   * @override
   */
  on(name, listener) {
    if (/[.*]/.test(name) && !this.listeners.has(name)) this.subscribe(name).catch((error) => this.#report(error));
    return super.on(name, listener);
  }

  /**
   * Sets what you mean to do, until the next input. Call it as often as you like: repeats within a tick are not sent.
   * @param {Controls<R>} controls
   * @returns {number} Its `seq`, which comes back as `ack`.
   */
  input(controls) {
    const input = { text: JSON.stringify(controls), at: performance.now() };
    if (input.text !== this.#input.text || input.at - this.#input.at >= 1000 / this.tickRate) {
      this.#input = input;
      this.send({ ...controls, type: "input", seq: ++this.#seq });
    }
    return this.#seq;
  }

  /**
   * Does a one-off, such as `lure`.
   * @param {string} name
   * @param {unknown} [data]
   */
  async action(name, data) {
    await this.request({ type: "action", name, data });
  }

  /** Skips the rest of the lobby. Only the host may. */
  async start() {
    await this.request({ type: "start" });
  }

  /**
   * Starts, pauses or ends a mode. Only the host may.
   * @param {ModeAction} action
   * @param {string} mode
   */
  async commandMode(action, mode) {
    await this.request({ type: "mode", action, mode });
  }

  /**
   * Sets the level of the bots, or of one team's. Only the host may.
   * @param {Difficulty} difficulty
   * @param {string} [team]
   */
  async setDifficulty(difficulty, team) {
    await this.request({ type: "difficulty", difficulty, team });
  }

  /**
   * @param {string | string[]} topics
   * @param {string[]} [modes] Narrows the events that are about a mode to these.
   */
  subscribe(topics, modes) {
    return this.#stand({ type: "subscribe", topics: [topics].flat(), modes });
  }

  /**
   * @param {string | string[]} topics
   * @param {string[]} [modes]
   */
  unsubscribe(topics, modes) {
    return this.#stand({ type: "unsubscribe", topics: [topics].flat(), modes });
  }

  /** @param {boolean} on Whether to get `minds`. Only for a spectator who gave the admin token. */
  showMinds(on) {
    return this.#stand({ type: "minds", on });
  }

  /**
   * Sends any request.
   * @param {{type: string} & Members} message
   * @returns {Promise<Members>} Its reply.
   */
  request(message) {
    return this.#link.request(message);
  }

  /** @param {string | Members} message Sent as it is, unchecked, and lost while there is no connection. */
  send(message) {
    this.#link.send(typeof message === "string" ? message : JSON.stringify(message));
  }

  /** With the option `poll`, applies what has come since the last call, and calls the listeners. */
  poll() {
    const { lastEvent } = this;
    for (let next; !this.#held && (next = this.#inbox.take());) this.#apply(next.message, next.at);
    if (this.lastEvent !== lastEvent && this.status !== "closed") this.#keepTicket(this.ticket, true);
    if (this.#inbox.stale && !this.#resyncing) {
      this.#resyncing = true;
      this.send({ type: "resync" });
    }
  }

  /** Gives up the seat, and closes. */
  async leave() {
    // With no connection there is nobody to tell, and the seat is given up when its hold ends.
    await this.request({ type: "leave" }).catch(() => {});
    this.#link.end(new GamekeeperError("left", "you left the room"));
  }

  /** Closes, and leaves the seat held for `Client.resume`. */
  disconnect() {
    this.#link.end(new GamekeeperError("disconnected", "you disconnected from the room"));
  }

  /** @param {Members} message */
  #take(message) {
    const { type } = message;
    if (type === "error") this.#report(new GamekeeperError(message.code, message.message));
    if (type === "welcome") this.#greet(message);
    if (type === "snapshot") this.#resyncing = false;
    if (message.events?.length) this.#after = message.events.at(-1).n;
    this.#inbox.add(message, performance.now());
    if (!this.#polled || this.#entering) this.poll();
  }

  /** @param {Members} welcome */
  #greet({ token, epoch }) {
    [this.#token, this.#epoch] = [token, epoch];
    this.#keepTicket(this.ticket, true);
    for (const request of this.#standing.values()) this.send(request);
    // A turn is spent once, so only what holds is repeated.
    const controls = this.#input.text && JSON.parse(this.#input.text);
    if (controls && !controls.turn) this.send({ ...controls, type: "input", seq: this.#seq });
    this.#setStatus("connected");
  }

  /** @type {(message: Members, at: number) => void} */
  #apply(message, at) {
    // Only a pong can tell one step from a room that runs again.
    if (this.paused && message.type === "tick" && message.tick > this.tick) this.#link.ping();
    this.receive(message, at);
    if (!this.#entering) return;
    this.#entering.missed ||= message.missed;
    if (message.type !== "snapshot") return;
    const { missed } = this.#entering;
    this.#entering.resolve();
    this.#entering = undefined;
    this.#held = true;
    setTimeout(() => {
      this.#held = false;
      if (missed) this.listeners.call("missed");
      if (!this.#polled) this.poll();
    });
  }

  /** @param {{type: string} & Members} request */
  async #stand(request) {
    const key = JSON.stringify([request.topics, request.modes]);
    this.#standing.delete(key);
    this.#standing.set(key, request);
    if (this.#standing.size > mostStandingRequests) this.#standing.delete([...this.#standing.keys()][0]);
    try {
      await this.request(request);
    } catch (thrown) {
      const error = /** @type {GamekeeperError} */ (thrown);
      // One that a drop cut off goes again after the resume, and a closed room needs none.
      if (this.status !== "connected" || error.closeCode) return;
      this.#standing.delete(key);
      throw error;
    }
  }

  /** @param {GamekeeperError} error One that no promise of the caller's can carry. */
  #report(error) {
    if (this.listeners.has("error")) this.listeners.call("error", error);
    else console.warn(`Gamekeeper: ${error.code}: ${error.message}`);
  }

  /** @type {(status: Status, error?: GamekeeperError) => void} */
  #setStatus(status, error) {
    if (error) this.clock.stop(this.now);
    [this.status, this.error] = [status, error];
    this.listeners.call("status", status, error);
  }

  /** @param {GamekeeperError} error */
  #end(error) {
    if (!seatKeepingEnds.includes(error.code)) this.#keepTicket(this.ticket, false);
    this.#entering?.reject(error);
    this.#setStatus("closed", error);
  }
}
