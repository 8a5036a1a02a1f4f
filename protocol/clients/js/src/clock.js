// An estimate of the room's tick at any moment, from the times at which its messages arrive.

/** An estimate that is further off than this, in seconds, jumps instead of gliding. */
const mostError = 0.5;
/** The clock runs at most this much fast or slow while it corrects itself, so motion stays even. */
const mostSlew = 0.05;
/** Seconds per second by which the best arrival is forgotten, to follow a route that has become slower. */
const forgetting = 0.02;

export class Clock {
  tickRate = 20;
  /** @type {number | undefined} */
  #stoppedOn = 0;
  /** The room's time less ours, in seconds: as the least delayed message had it, and as shown at `#heardAt`. */
  #target = 0;
  #offset = 0;
  #heardAt = 0;

  /**
   * @param {number} tick
   * @param {number} at When word of that tick came, in milliseconds.
   */
  hear(tick, at) {
    const offset = tick / this.tickRate - at / 1000;
    if (this.#stoppedOn !== undefined || Math.abs(offset - this.#target) > mostError) {
      this.#offset = this.#target = offset;
    } else {
      this.#offset = this.#offsetAt(at);
      this.#target = Math.max(offset, this.#target - (forgetting * (at - this.#heardAt)) / 1000);
    }
    this.#heardAt = at;
    this.#stoppedOn = undefined;
  }

  /** @param {number} tick The clock shows this until it next hears of a tick. */
  stop(tick) {
    this.#stoppedOn = tick;
  }

  /** @param {number} at Milliseconds. */
  tickAt(at) {
    return this.#stoppedOn ?? (at / 1000 + this.#offsetAt(at)) * this.tickRate;
  }

  /** @param {number} at */
  #offsetAt(at) {
    const reach = (mostSlew * Math.max(0, at - this.#heardAt)) / 1000;
    return this.#offset + Math.max(-reach, Math.min(reach, this.#target - this.#offset));
  }
}
