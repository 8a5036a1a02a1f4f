// What can be seen on a grid: the fog around a side, and the cone before a guard.
import { fill, offscreenPen, pathThrough } from "./pen.js";

/** @import {Pen} from "./pen.js" */
/** @import {Camera, Point} from "./camera.js" */

/** @typedef {{range: number, angle: number}} Sight Cells and degrees. */
/** @typedef {Point & {heading: number, sight: Sight}} Viewer */
/** @typedef {(column: number, row: number) => boolean} Blocks */

/** Longer sight is drawn as this many cells, which bounds the work of a frame. */
const longestSight = 64;
/** With fewer pixels to a cell, fog would cost more than it shows. */
const leastFogScale = 2;

/** The server's rule: a line between centres may graze the corner of one wall, but not slip between two.
 * @param {Blocks} blocks @param {Point} from @param {Point} to */
export function lineIsClear(blocks, from, to) {
  const columns = Math.abs(to.x - from.x);
  const rows = Math.abs(to.y - from.y);
  const across = to.x > from.x ? 1 : -1;
  const down = to.y > from.y ? 1 : -1;
  let { x, y } = from;
  for (let lead = columns - rows; x !== to.x || y !== to.y; ) {
    const before = lead;
    if (before === 0 && blocks(x + across, y) && blocks(x, y + down)) return false;
    if (before >= 0) [x, lead] = [x + across, lead - 2 * rows];
    if (before <= 0) [y, lead] = [y + down, lead + 2 * columns];
    if ((x !== to.x || y !== to.y) && blocks(x, y)) return false;
  }
  return true;
}

/** The cells that a viewer sees, walls included.
 * @param {Blocks} blocks @param {Viewer} viewer @returns {Point[]} */
export function cellsSeen(blocks, { x, y, heading, sight }) {
  const from = { x: Math.round(x), y: Math.round(y) };
  const range = Math.min(sight.range, longestSight);
  // Headings are sent as thousandths, which must not decide whether a right angle holds its diagonals.
  const leastCosine = Math.cos((sight.angle * Math.PI) / 360) - 1e-3;
  const facing = { x: Math.cos(heading), y: Math.sin(heading) };
  const seen = [];
  for (let down = -Math.floor(range); down <= range; down++) {
    for (let across = -Math.floor(range); across <= range; across++) {
      const distance = Math.sqrt(across * across + down * down);
      if (distance > range || across * facing.x + down * facing.y < leastCosine * distance) continue;
      const to = { x: from.x + across, y: from.y + down };
      if (lineIsClear(blocks, from, to)) seen.push(to);
    }
  }
  return seen;
}

export class Fog {
  /** A pixel for each cell on the canvas. Stretching it softens the edges. */
  #veil = offscreenPen(1, 1);
  #veilKey = "";
  /** @type {Map<string, Point[]>} */
  #seen = new Map();

  /**
   * @param {Pen} pen @param {Camera} camera @param {Viewer[]} viewers @param {Blocks} blocks
   * @param {string} doors Differs whenever `blocks` does.
   */
  draw(pen, camera, viewers, blocks, doors) {
    const { box, scale } = camera;
    if (scale < leastFogScale) return;
    const left = Math.floor(box.left) - 1;
    const top = Math.floor(box.top) - 1;
    /** @type {Map<string, Point[]>} */
    const seen = new Map();
    for (const viewer of viewers) {
      const { x, y, heading, sight } = viewer;
      const key = [Math.round(x), Math.round(y), sight.angle < 360 && heading.toFixed(1), sight.range, doors].join();
      seen.set(key, this.#seen.get(key) ?? cellsSeen(blocks, viewer));
    }
    this.#seen = seen;
    const width = Math.ceil(box.right - box.left) + 4;
    const height = Math.ceil(box.bottom - box.top) + 4;
    const key = [left, top, width, height, ...seen.keys()].join();
    if (key !== this.#veilKey) this.#weave(left, top, width, height);
    this.#veilKey = key;
    camera.enter(pen);
    pen.drawImage(this.#veil.canvas, left - 0.5, top - 0.5);
  }

  /** @param {number} left @param {number} top @param {number} width @param {number} height */
  #weave(left, top, width, height) {
    Object.assign(this.#veil.canvas, { width, height });
    this.#veil.fillStyle = "#0a110fa8";
    this.#veil.fillRect(0, 0, width, height);
    for (const cells of this.#seen.values())
      for (const { x, y } of cells) this.#veil.clearRect(x - left, y - top, 1, 1);
  }
}

/** Where a ray meets a wall, or ends.
 * @param {Blocks} blocks @param {Point} from @param {number} heading @param {number} range @returns {Point} */
function castRay(blocks, from, heading, range) {
  const [across, down] = [Math.cos(heading), Math.sin(heading)];
  let [column, row] = [Math.round(from.x), Math.round(from.y)];
  let distance = 0;
  do {
    const toColumn = across ? (column + Math.sign(across) / 2 - from.x) / across : Infinity;
    const toRow = down ? (row + Math.sign(down) / 2 - from.y) / down : Infinity;
    distance = Math.min(toColumn, toRow, range);
    if (toColumn < toRow) column += Math.sign(across);
    else row += Math.sign(down);
  } while (distance < range && !blocks(column, row));
  return { x: from.x + across * distance, y: from.y + down * distance };
}

/** @param {Pen} pen In the world's units. @param {Viewer} viewer @param {Blocks} blocks @param {string} colour */
export function drawCone(pen, viewer, blocks, colour) {
  const { x, y, heading, sight } = viewer;
  const range = Math.min(sight.range, longestSight);
  const width = (Math.min(sight.angle, 360) * Math.PI) / 180;
  const rays = Math.ceil(width * 16) + 1;
  const rim = sight.angle < 360 ? [{ x, y }] : [];
  for (let ray = 0; ray <= rays; ray++) rim.push(castRay(blocks, viewer, heading + width * (ray / rays - 0.5), range));
  const light = pen.createRadialGradient(x, y, 0, x, y, range);
  light.addColorStop(0, `${colour}70`);
  light.addColorStop(1, `${colour}18`);
  fill(pen, pathThrough(rim, true), light);
}
