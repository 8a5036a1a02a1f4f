// The tiles of a railway: sleepers and rails that bend and branch, among trees.
import { circle, fill, scatter, stroke } from "./pen.js";
import { cellAt, patch } from "./terrain.js";

/** @import {Pen} from "./pen.js" */

const sides = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const halfGauge = 0.17;

/** The line through a tile from the middle of one side to that of another, or to the centre if they are the same.
 * @param {number[]} from @param {number[]} to @param {number} offset How far to one side of it. */
function lineBetween([fromX, fromY], [toX, toY], offset) {
  const path = new Path2D();
  if (fromX * toX + fromY * toY === 0) {
    const start = Math.atan2(-toY, -toX);
    const turn = toX * fromY - toY * fromX;
    path.arc(
      0.5 + (fromX + toX) / 2,
      0.5 + (fromY + toY) / 2,
      0.5 + offset,
      start,
      start + (turn * Math.PI) / 2,
      turn < 0,
    );
    return path;
  }
  const length = fromX === toX && fromY === toY ? 0.7 : 1;
  const x = 0.5 + fromX / 2 - fromY * offset;
  const y = 0.5 + fromY / 2 + fromX * offset;
  path.moveTo(x, y);
  path.lineTo(x - fromX * length, y - fromY * length);
  return path;
}

/** @param {Pen} pen @param {number[][]} exits */
function drawTrack(pen, exits) {
  const ways =
    exits.length === 1
      ? [[exits[0], exits[0]]]
      : exits.flatMap((from, index) => exits.slice(index + 1).map((to) => [from, to]));
  for (const [from, to] of ways) stroke(pen, lineBetween(from, to, 0), "#6f6a60", 0.8);
  for (const [from, to] of ways) stroke(pen, lineBetween(from, to, 0), "#43301f", 0.58, [0, 0.07, 0.11, 0.07]);
  for (const [from, to] of ways) {
    for (const offset of [-halfGauge, halfGauge]) stroke(pen, lineBetween(from, to, offset), "#d5dbdd", 0.055);
  }
  if (exits.length !== 1) return;
  const [across, down] = exits[0];
  const [width, height] = across ? [0.14, 0.64] : [0.64, 0.14];
  patch(pen, "#e5484d", 0.5 - across * 0.25 - width / 2, 0.5 - down * 0.25 - height / 2, width, height);
}

/** @param {Pen} pen @param {number} luck */
function drawTree(pen, luck) {
  const radius = 0.24 + luck * 0.5;
  fill(pen, circle({ x: 0.55, y: 0.57 }, radius), "#00000030");
  fill(pen, circle({ x: 0.48, y: 0.48 }, radius), "#235236");
  fill(pen, circle({ x: 0.42, y: 0.42 }, radius * 0.6), "#3d7a4c");
}

const grass = "#33613f";

/** @type {import("./terrain.js").Tiles} */
export const railTiles = {
  colours: { "#": grass, "~": "#2f6f9f", ".": "#a39c8e" },
  detail(pen, grid, column, row) {
    const cell = cellAt(grid, column, row);
    const luck = scatter(column, row);
    if (cell === "#" && luck < 0.3) drawTree(pen, luck);
    if (cell !== ".") return;
    patch(pen, grass, 0, 0, 1, 1);
    drawTrack(
      pen,
      sides.filter(([across, down]) => cellAt(grid, column + across, row + down) === "."),
    );
  },
};
