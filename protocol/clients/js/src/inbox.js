// Messages that wait for the game's next frame. However long that takes, they fill only so much.

/** @import { Members } from "./merge.js" */

/** Beyond this many messages the patches are dropped, and a snapshot takes their place. */
const mostMessages = 256;
/** Events are kept even then, up to this many of the newest. */
const mostEvents = 4096;

export class Inbox {
  /** Whether patches were dropped, and no snapshot has made up for them yet. */
  stale = false;
  /** @type {{message: Members, at: number}[]} */
  #waiting = [];
  /** @type {Members[]} Those of dropped ticks. They follow the snapshot, as they do after a resume. */
  #events = [];
  #missed = false;
  /** @type {number | undefined} */
  #ack;

  /**
   * @param {Members} message A whole one.
   * @param {number} at
   */
  add(message, at) {
    if (this.stale && message.type === "snapshot") {
      const tick = { type: "tick", tick: message.tick, ack: this.#ack, events: this.#events, missed: this.#missed };
      this.#waiting.push({ message, at }, { message: tick, at });
      this.#events = [];
      this.#ack = undefined;
      this.stale = this.#missed = false;
    } else if (this.stale) {
      this.#condense(message, at);
    } else if (this.#waiting.push({ message, at }) > mostMessages) {
      this.stale = true;
      for (const old of this.#waiting.splice(0)) this.#condense(old.message, old.at);
    }
  }

  take() {
    return this.#waiting.shift();
  }

  /** @type {(message: Members, at: number) => void} Keeps what a snapshot would not bring back. */
  #condense(message, at) {
    if (message.type === "welcome" || message.type === "world") {
      this.#waiting = [...this.#waiting.filter((old) => old.message.type !== message.type), { message, at }];
      return;
    }
    this.#ack = message.ack ?? this.#ack;
    for (const event of message.events ?? []) this.#events.push(event);
    const dropped = this.#events.splice(0, Math.max(0, this.#events.length - mostEvents));
    if (message.missed || dropped.length > 0) this.#missed = true;
  }
}
