// An entity's last few places, and where it was between two of them.

/** @import { Entity, Pose } from "../protocol.js" */

// A sample is these numbers, side by side.
const [tickAt, xAt, yAt, zAt, headingAt, speedAt, sampleSize] = [0, 1, 2, 3, 4, 5, 6];
/** A step that is this much longer than twice what its speed allows is a teleport, and is not glided over. */
const teleportMargin = 2;

export class Trail {
  #samples;
  #newest = 0;

  /**
   * @param {number} length How many samples to keep.
   * @param {number} tick
   * @param {Entity} entity
   */
  constructor(length, tick, entity) {
    this.#samples = new Float64Array(length * sampleSize);
    for (let filled = 0; filled < length; ++filled) this.add(tick, entity);
  }

  /**
   * @param {number} tick
   * @param {Entity} entity
   */
  add(tick, entity) {
    const samples = this.#samples;
    const last = this.#newest;
    // No news means that it stood still, so it set off only in the last tick.
    if (samples[last + tickAt] < tick - 1) {
      samples.copyWithin(this.#advance(), last, last + sampleSize);
      samples[this.#newest + tickAt] = tick - 1;
    }
    const next = this.#advance();
    samples[next + tickAt] = tick;
    samples[next + xAt] = entity.x;
    samples[next + yAt] = entity.y;
    samples[next + zAt] = entity.z ?? 0;
    samples[next + headingAt] = entity.heading;
    samples[next + speedAt] = entity.speed;
  }

  /**
   * @param {number} tick Outside the trail, its nearer end is given: nothing is guessed.
   * @param {number} tickRate
   * @returns {Pose}
   */
  poseAt(tick, tickRate) {
    const samples = this.#samples;
    let from = this.#newest;
    let to = from;
    for (let left = samples.length / sampleSize; --left > 0 && samples[from + tickAt] > tick;) {
      to = from;
      from = (from || samples.length) - sampleSize;
    }
    const change = (/** @type {number} */ at) => samples[to + at] - samples[from + at];
    const fastest = Math.max(Math.abs(samples[from + speedAt]), Math.abs(samples[to + speedAt]));
    const reach = teleportMargin + (2 * fastest) / tickRate;
    const glides = change(tickAt) > 0 && change(xAt) ** 2 + change(yAt) ** 2 <= reach * reach;
    const share = glides ? Math.max(0, (tick - samples[from + tickAt]) / change(tickAt)) : 0;
    const turn = change(headingAt) - 2 * Math.PI * Math.round(change(headingAt) / (2 * Math.PI));
    return {
      x: samples[from + xAt] + share * change(xAt),
      y: samples[from + yAt] + share * change(yAt),
      z: samples[from + zAt] + share * change(zAt),
      heading: samples[from + headingAt] + share * turn,
    };
  }

  #advance() {
    return (this.#newest = (this.#newest + sampleSize) % this.#samples.length);
  }
}
