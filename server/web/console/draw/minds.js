// Draws what the bots and NPCs are thinking, over the picture of any game.
import { boxAround } from "./camera.js";
import { colourOf } from "./colours.js";
import { circle, fill, pathThrough, pointOf, stroke, tag } from "./pen.js";
import { titleOf } from "../words.js";

/** @import {Pen} from "./pen.js" */
/** @import {Camera, Point} from "./camera.js" */
/** @import {Figure, Members, Scene} from "../scene.js" */

/** The most that are drawn at once: those nearest to the middle of the canvas. */
const mostMinds = 40;
const speedShades = 8;

/** A guide's paths, each with its colour. @type {WeakMap<Members, [Path2D, string][]>} */
const guidePaths = new WeakMap();

/** A racing line goes from red where it is slowest to green where it is fastest.
 * @param {Members} guide @returns {[Path2D, string][]} */
function pathsOf({ kind, points, closed }) {
  if (kind !== "racingLine") return [[pathThrough(points.map(pointOf), closed), "#ffffff38"]];
  /** @type {number[][]} */
  const line = closed ? [...points, points[0]] : points;
  const fastest = line.reduce((most, point) => Math.max(most, point[2]), 1e-9);
  const paths = Array.from({ length: speedShades }, () => new Path2D());
  /** @type {Path2D | undefined} */
  let last;
  for (const [x, y, speed] of line) {
    const path = paths[Math.round((speed / fastest) * (speedShades - 1))];
    last?.lineTo(x, y);
    if (path !== last) path.moveTo(x, y);
    last = path;
  }
  return paths.map((path, shade) => [path, `hsl(${(130 * shade ** 2) / (speedShades - 1) ** 2} 85% 58%)`]);
}

/** @param {Pen} pen @param {Camera} camera @param {Members} guide */
function drawGuide(pen, camera, guide) {
  const paths = guidePaths.get(guide) ?? pathsOf(guide);
  guidePaths.set(guide, paths);
  for (const [path, colour] of paths) stroke(pen, path, colour, camera.hair(guide.kind === "racingLine" ? 2.5 : 1));
}

/** An outline whose corners are given in CSS pixels from a place.
 * @param {Camera} camera @param {number[]} place @param {number[][]} corners */
const markAt = (camera, [x, y], corners) =>
  pathThrough(
    corners.map(([across, down]) => ({ x: x + camera.hair(across), y: y + camera.hair(down) * camera.flip })),
  );

const cross = [
  [-5, -5],
  [5, 5],
  [0, 0],
  [5, -5],
  [-5, 5],
];
const flag = [
  [0, 0],
  [0, -14],
  [9, -10.5],
  [0, -7],
];
const warning = [
  [0, -7],
  [7, 5],
  [-7, 5],
  [0, -7],
];

/** @param {Pen} pen @param {Camera} camera @param {Figure} figure @param {Members} mind @param {Point} [target] */
function drawMind(pen, camera, figure, { path, goal, lastSeen, threats, area }, target) {
  const colour = colourOf(figure);
  const line = camera.hair(2);
  if (area) {
    const { left, top, right, bottom } = boxAround(area.map(pointOf), 0.5);
    const box = new Path2D();
    box.rect(left, top, right - left, bottom - top);
    fill(pen, box, `${colour}12`);
    stroke(pen, box, `${colour}70`, line / 2);
  }
  if (path) stroke(pen, pathThrough([figure, ...path.map(pointOf)]), colour, line, [3 * line, 2 * line]);
  if (goal) {
    fill(pen, markAt(camera, goal, flag), colour);
    stroke(pen, markAt(camera, goal, flag), colour, line);
  }
  if (lastSeen) stroke(pen, markAt(camera, lastSeen, cross), "#ff5a5f", 1.5 * line);
  for (const threat of threats ?? []) stroke(pen, markAt(camera, threat, warning), "#ffb02e", line);
  if (target) stroke(pen, circle(target, camera.hair(18)), "#ff5a5f", line, [2 * line, line]);
}

/** When the entity that is followed has a mind, only that is drawn.
 * @param {Camera} camera @param {Scene} scene */
function thinkersIn(camera, { figures, minds, followed }) {
  const thinkers = figures.filter(({ id }) => minds?.entities[id]);
  const chosen = thinkers.filter(({ id }) => id === followed);
  return chosen.length ? chosen : camera.nearest(thinkers, mostMinds);
}

/** What lies on the ground: guides, paths and marks. A mind's sight is the picture's to draw.
 * @param {Pen} pen @param {Camera} camera @param {Scene} scene */
export function drawPlans(pen, camera, scene) {
  const { minds, figures } = scene;
  if (!minds) return;
  camera.enter(pen);
  // The racing line comes first in the message, and belongs on top.
  for (const guide of Object.values(minds.guides).reverse()) drawGuide(pen, camera, guide);
  for (const figure of thinkersIn(camera, scene)) {
    const mind = minds.entities[figure.id];
    drawMind(pen, camera, figure, mind, mind.target && figures.find(({ id }) => id === mind.target));
  }
}

/** @param {Pen} pen @param {Camera} camera @param {Scene} scene */
export function drawThoughts(pen, camera, scene) {
  for (const figure of thinkersIn(camera, scene)) {
    const text = titleOf(scene.minds?.entities[figure.id].state);
    tag(pen, camera, text, figure, { lift: -camera.hair(32), colour: colourOf(figure) });
  }
}
