// JSON Merge Patch, and joining the parts of a large message. Keys come from players, so `__proto__` is just a key.
import { GamekeeperError } from "./error.js";

/** @typedef {Record<string, any>} Members */

/** About 120 MB, which is well above the largest world. */
const mostParts = 2048;
const joinedLists = ["events", "motion", "rows", "points"];

/** @type {(value: unknown) => value is Members} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(object: Members, key: string) => any} */
const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);

/** @type {(object: Members, key: string, value: unknown) => void} */
function put(object, key, value) {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
}

/** @type {(object: Members, key: string) => Members} The object under `key`, which replaces anything else there. */
function objectAt(object, key) {
  let inner = own(object, key);
  if (!isObject(inner)) put(object, key, (inner = {}));
  return inner;
}

/** @type {(target: Members, patch: Members) => void} Changes `target` in place, and never `patch`. */
export function applyPatch(target, patch) {
  for (const key in patch) applyMember(target, key, patch[key]);
}

/** @type {(target: Members, key: string, value: unknown) => void} */
export function applyMember(target, key, value) {
  if (value === null) delete target[key];
  else if (isObject(value)) applyPatch(objectAt(target, key), value);
  else put(target, key, value);
}

/** @type {(from: Members, to: Members) => Members | undefined} Nothing when they are equal. */
export function patchBetween(from, to) {
  /** @type {Members | undefined} */
  let patch;
  for (const key of Object.keys(from)) if (!Object.hasOwn(to, key)) put((patch ??= {}), key, null);
  for (const [key, value] of Object.entries(to)) {
    const old = own(from, key);
    if (isObject(old) && isObject(value)) {
      const inner = patchBetween(old, value);
      if (inner) put((patch ??= {}), key, inner);
    } else if (JSON.stringify(old) !== JSON.stringify(value)) {
      put((patch ??= {}), key, value);
    }
  }
  return patch;
}

/** @type {(whole: Members, part: Members) => void} */
function joinPart(whole, part) {
  for (const [key, value] of Object.entries(part)) {
    if (isObject(value)) joinPart(objectAt(whole, key), value);
    else if (joinedLists.includes(key) && Array.isArray(whole[key])) whole[key] = whole[key].concat(value);
    else put(whole, key, value);
  }
}

/** Puts messages that come in parts back together. */
export class Parts {
  /** @type {Members[]} */
  #waiting = [];

  /**
   * @param {Members} message
   * @returns {Members | undefined} The whole message, once this was its last part.
   */
  add(message) {
    // A new connection starts afresh, whatever the last one left unfinished.
    if (message.type === "welcome") this.#waiting = [];
    if (!message.more && !this.#waiting.some(({ type }) => type === message.type)) return message;
    if (this.#waiting.push(message) > mostParts) {
      this.#waiting = [];
      throw new GamekeeperError("bad_message", `the server sent a message of more than ${mostParts} parts`);
    }
    if (message.more) return undefined;

    /** @type {Members} */
    const whole = {};
    for (const part of this.#waiting) if (part.type === message.type) joinPart(whole, part);
    this.#waiting = this.#waiting.filter(({ type }) => type !== message.type);
    delete whole.more;
    return whole;
  }
}
