// An estimate of the room's tick at any moment, from the times at which its messages arrive.

/** The least delayed message of the last two spells, of this many milliseconds each, sets the clock. */
const spell = 500;
/** The clock runs at most this much fast or slow while it corrects itself, so motion stays even. */
const mostSlew = 0.05;
/** An estimate that is further off than this, in milliseconds, jumps instead. */
const mostError = 150;

export class Clock {
  tickRate = 20;
  /** @type {number | undefined} */
  #stoppedOn = 0;
  // Offsets are the room's time less ours, in milliseconds.
  #best = 0;
  #bestBefore = 0;
  #spellEndsAt = 0;
  /** The offset that was shown at `#heardAt`. */
  #offset = 0;
  #heardAt = 0;

  /**
   * @param {number} tick
   * @param {number} at When word of that tick came, in milliseconds.
   */
  hear(tick, at) {
    const offset = (1000 * tick) / this.tickRate - at;
    if (this.#stoppedOn !== undefined) this.#offset = this.#best = this.#bestBefore = offset;
    this.#stoppedOn = undefined;
    this.#offset = this.#offsetAt(at);
    this.#heardAt = at;
    if (at >= this.#spellEndsAt) {
      this.#bestBefore = this.#best;
      this.#best = offset;
      this.#spellEndsAt = at + spell;
    }
    this.#best = Math.max(this.#best, offset);
    if (Math.abs(this.#error()) > mostError) this.#offset += this.#error();
  }

  /** @param {number} tick The clock shows this until it next hears of a tick. */
  stop(tick) {
    this.#stoppedOn = tick;
  }

  /** @param {number} at Milliseconds. */
  tickAt(at) {
    return this.#stoppedOn ?? ((at + this.#offsetAt(at)) * this.tickRate) / 1000;
  }

  #error() {
    return Math.max(this.#best, this.#bestBefore) - this.#offset;
  }

  /** @param {number} at */
  #offsetAt(at) {
    const reach = mostSlew * Math.max(0, at - this.#heardAt);
    return this.#offset + Math.max(-reach, Math.min(reach, this.#error()));
  }
}
