// A room as one client sees it, built from the server's messages. It has no socket, so it also plays recordings.
import { Clock } from "./clock.js";
import { GamekeeperError } from "./error.js";
import { callSafely, Listeners } from "./listeners.js";
import { applyMember, applyPatch, Parts, patchBetween } from "./merge.js";
import { wholePatch } from "./motion.js";
import { Trail } from "./trail.js";

/** @import { Entity, Hud, Listener, ListenerName, ModeTimer, Pose, Rules, State, World } from "../protocol.js" */
/** @import { Members } from "./merge.js" */

export const protocolVersion = 1;

/** Ticks that a trail keeps besides those of the delay, for messages that come in a bunch. */
const spareSamples = 8;

/** @type {(welcome: Members) => void} */
export function checkProtocol({ protocol }) {
  if (protocol === protocolVersion) return;
  const older = protocol > protocolVersion ? "the gamekeeper-client package" : "the server";
  const cause = `the server speaks protocol ${protocol}, and this client ${protocolVersion}`;
  throw new GamekeeperError("protocol_mismatch", `${cause}; update ${older}`);
}

/** @template {Rules} [R=Rules] */
export class Replica {
  /** The room's code, which lets a friend in. */
  code = "";
  game = "";
  rules = /** @type {R} */ ("");
  /** @type {string | undefined} Your id in `state.players`. A spectator has none. */
  playerId;
  /** Grows when the server has gone back in time after a crash. */
  epoch = 0;
  /** What never changes: the map or the road. */
  world = /** @type {World<R>} */ ({});
  /** Changed in place, as are its entities, so a reference to either stays current. */
  state = /** @type {State<R>} */ (
    /** @type {unknown} */ ({ players: {}, entities: {}, modes: {}, standings: [], you: {} })
  );
  /** The tick that `state` is of. */
  tick = 0;
  /** The `seq` of the last input that the server applied. */
  ack = 0;
  /** The `n` of the last event. */
  lastEvent = 0;
  /** Whether the room's ticks have stopped. */
  paused = false;

  /** @protected */
  listeners = new Listeners();
  /** @protected */
  clock = new Clock();
  #parts = new Parts();
  /** @type {Map<string, Trail>} */
  #trails = new Map();
  #delay;

  /** @param {{delay?: number}} [options] `delay` is how many seconds `pose` lags by. */
  constructor({ delay } = {}) {
    this.#delay = delay;
  }

  get tickRate() {
    return this.clock.tickRate;
  }

  /** The room's tick at this moment, with its fraction. */
  get now() {
    return this.clock.tickAt(performance.now());
  }

  /** The tick to draw at this moment. It is far enough back that the next one has usually come. */
  get renderTick() {
    return this.now - this.#delayTicks();
  }

  /** @returns {Entity<R> | undefined} Your entity, while you have one. */
  get me() {
    const id = this.state.you.entity;
    return id === undefined ? undefined : this.state.entities[id];
  }

  /** @returns {Hud<R>} */
  get hud() {
    return this.state.you.hud ?? /** @type {Hud<R>} */ ({});
  }

  get isHost() {
    return this.playerId !== undefined && this.state.host === this.playerId;
  }

  /**
   * Seconds until a tick, such as `state.phaseEndsAt`. It is 0 for one that is past or absent.
   * @param {number | undefined} tick
   * @param {number} [now]
   */
  secondsUntil(tick, now = this.now) {
    return Math.max(0, (tick ?? now) - now) / this.tickRate;
  }

  /**
   * A mode's status and its timers in seconds; with an entity, those of its buff.
   * @param {string} id
   * @param {Entity<R>} [entity]
   * @param {number} [now]
   * @returns {ModeTimer}
   */
  mode(id, entity, now = this.now) {
    const { status = "idle", endsAt, remaining, readyAt } = (entity ?? this.state).modes?.[id] ?? {};
    const untimed = status === "running" || status === "paused" ? Infinity : 0;
    const end = remaining === undefined ? endsAt : now + remaining;
    return {
      status,
      remaining: end === undefined ? untimed : this.secondsUntil(end, now),
      cooldown: this.secondsUntil(readyAt, now),
    };
  }

  /**
   * Where to draw an entity: between the two ticks around `tick`.
   * @param {string | undefined} id
   * @param {number} [tick] For many entities, read `renderTick` once and pass it.
   * @returns {Pose | undefined}
   */
  pose(id, tick = this.renderTick) {
    return this.#trails.get(id ?? "")?.poseAt(tick, this.tickRate);
  }

  /**
   * Listens to an event topic, such as `mode.completed` or `race.*`, or to a change, such as `added`.
   * @template {ListenerName} Name
   * @param {Name} name
   * @param {Listener<Name, R>} listener For `added`, it is first called with the entities that are there already.
   * @returns {() => void} Stops listening.
   */
  on(name, listener) {
    if (name === "added")
      for (const [id, entity] of Object.entries(this.state.entities)) callSafely(listener, entity, id);
    return this.listeners.add(name, listener);
  }

  /**
   * Applies a message from the server, or a part of one, and leaves it unchanged. Unknown ones are ignored.
   * @param {Members} part
   * @param {number} [at] When it arrived, by `performance.now()`.
   */
  receive(part, at = performance.now()) {
    const message = this.#parts.add(part);
    if (message?.type === "tick") this.#takeTick(message, at);
    else if (message?.type === "snapshot") this.#takeSnapshot(message, at);
    else if (message?.type === "welcome") this.#takeWelcome(message);
    else if (message?.type === "pong") this.#takePong(message, at);
    else if (message?.type === "world") this.listeners.call("world", (this.world = /** @type {World<R>} */ (message)));
    else if (message?.type === "minds") this.listeners.call("minds", message);
    if (message?.missed) this.listeners.call("missed");
  }

  #delayTicks() {
    return this.#delay === undefined ? Math.max(2, 0.1 * this.tickRate) : this.#delay * this.tickRate;
  }

  /** @param {Members} welcome */
  #takeWelcome(welcome) {
    checkProtocol(welcome);
    this.code = welcome.room;
    this.game = welcome.game;
    this.rules = welcome.rules;
    this.playerId = welcome.player;
    this.epoch = welcome.epoch;
    this.clock.tickRate = welcome.tickRate;
  }

  /** @type {(pong: Members, at: number) => void} */
  #takePong({ tick, paused = false }, at) {
    if (tick === undefined) return;
    // A running room answers in the tick after the one that it names.
    if (paused) this.clock.stop(tick);
    else this.clock.hear(tick + 1, at);
    if (paused !== this.paused) this.listeners.call("paused", (this.paused = paused));
  }

  /** @type {(snapshot: Members, at: number) => void} */
  #takeSnapshot({ tick, state }, at) {
    // Only a snapshot of about the next tick carries on from the trails. Others are a jump, or a seek in a recording.
    const jumps = tick < this.tick || tick > this.tick + spareSamples;
    if (jumps) this.clock.stop(tick);
    this.#moveTo(tick, at);
    if (jumps) for (const id of this.#trails.keys()) if (state.entities?.[id]) this.#startTrail(id, state.entities[id]);
    this.#change(patchBetween(this.state, state) ?? {});
  }

  /** @type {(message: Members, at: number) => void} */
  #takeTick(message, at) {
    const { tick, ack, events } = message;
    const patch = wholePatch(this.state.entities, message);
    if (tick > this.tick) this.#moveTo(tick, at);
    this.ack = ack ?? this.ack;
    if (patch) this.#change(patch);
    if (events) for (const event of events) this.#announce(event);
  }

  /** @type {(tick: number, at: number) => void} */
  #moveTo(tick, at) {
    this.tick = tick;
    if (this.paused) this.clock.stop(tick);
    else this.clock.hear(tick, at);
  }

  /** @param {Members} patch Listeners are called only once all of it is applied. */
  #change(patch) {
    const changes = Object.keys(patch.entities ?? {}).map((id) => this.#changeEntity(id, patch.entities[id]));
    for (const key in patch) if (key !== "entities") applyMember(this.state, key, patch[key]);
    for (const { name, entity, id, change } of changes) this.listeners.call(name, entity, id, change);
    if (patch.phase) this.listeners.call("phase", patch.phase);
    if (patch.you?.hud !== undefined) this.listeners.call("hud", this.hud);
    this.listeners.call("state", this.state, patch);
  }

  /** @type {(id: string, change: Members | null) => {name: string, entity: Members, id: string, change?: Members}} */
  #changeEntity(id, change) {
    const { entities } = this.state;
    const trail = this.#trails.get(id);
    const entity = entities[id];
    if (trail && change) {
      applyPatch(entity, change);
      trail.add(this.tick, entity);
      return { name: "changed", entity, id, change };
    }
    applyMember(entities, id, change);
    if (change) this.#startTrail(id, entities[id]);
    else this.#trails.delete(id);
    return { name: change ? "added" : "removed", entity: change ? entities[id] : entity, id, change: undefined };
  }

  /** @type {(id: string, entity: Entity<any>) => void} */
  #startTrail(id, entity) {
    this.#trails.set(id, new Trail(Math.ceil(this.#delayTicks()) + spareSamples, this.tick, entity));
  }

  /** @param {Members} event */
  #announce(event) {
    const { n, topic } = event;
    this.lastEvent = n;
    this.listeners.call(topic, event);
    for (let dot = topic.indexOf("."); dot >= 0; dot = topic.indexOf(".", dot + 1)) {
      this.listeners.call(`${topic.slice(0, dot)}.*`, event);
    }
    this.listeners.call("*", event);
    this.listeners.call("event", event);
  }
}
