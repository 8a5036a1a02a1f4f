// The few strokes that every picture is made of.
import { overlap } from "./camera.js";

/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Pen */
/** @import {Box, Camera, Point} from "./camera.js" */

export const ink = "#0c1412";

/** A pen on a new canvas that is not on the page.
 * @param {number} width @param {number} height */
export function offscreenPen(width, height) {
  return /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
}

/** @type {(pair: number[]) => Point} */
export const pointOf = ([x, y]) => ({ x, y });

/** @param {Point[]} points @param {boolean} [closed] */
export function pathThrough(points, closed = false) {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  if (closed) path.closePath();
  return path;
}

/** @param {Point} centre @param {number} radius @param {Path2D} [path] To add it to. */
export function circle({ x, y }, radius, path = new Path2D()) {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** @param {Pen} pen @param {Path2D} path @param {string | CanvasGradient} colour */
export function fill(pen, path, colour) {
  pen.fillStyle = colour;
  pen.fill(path);
}

/** @param {Pen} pen @param {Path2D} path @param {string} colour @param {number} width @param {number[]} [dashes] */
export function stroke(pen, path, colour, width, dashes = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke(path);
}

/** The tags of each camera's frame, in CSS pixels. @type {WeakMap<Camera, Box[]>} */
const tagsOfFrame = new WeakMap();

/**
 * Writes upright text on a dark tag, unless that would cover an earlier one. It leaves the pen in pixels.
 * @param {Pen} pen @param {Camera} camera @param {string} text @param {Point} place
 * @param {{lift?: number, colour?: string}} [style] `lift` is how far above the place the tag ends, in the world's units.
 */
export function tag(pen, camera, text, place, { lift = 0, colour = "#f2f6f3" } = {}) {
  const { ratio } = camera;
  const [x, y] = [camera.screenX(place) / ratio, (camera.screenY(place) - lift * camera.scale) / ratio];
  pen.setTransform(ratio, 0, 0, ratio, x * ratio, y * ratio);
  pen.font = "600 10px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const width = Math.min(pen.measureText(text).width, 160);
  const box = { left: x - width / 2 - 3, right: x + width / 2 + 3, top: y - 13, bottom: y };
  const earlier = tagsOfFrame.get(camera) ?? [];
  if (earlier.some((other) => overlap(box, other))) return;
  tagsOfFrame.set(camera, [...earlier, box]);
  pen.fillStyle = `${ink}c8`;
  pen.beginPath();
  pen.roundRect(-width / 2 - 5, -16, width + 10, 15, 7.5);
  pen.fill();
  pen.fillStyle = colour;
  pen.fillText(text, 0, -8, width);
}

/** A number from 0 to 1 that is always the same for a place, to scatter scenery with.
 * @param {number} column @param {number} row */
export function scatter(column, row) {
  const mixed = Math.imul(Math.imul(column + 17, 0x9e3779b1) ^ Math.imul(row + 31, 0x85ebca6b), 0xc2b2ae35);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x27d4eb2f) >>> 8) / 2 ** 24;
}
