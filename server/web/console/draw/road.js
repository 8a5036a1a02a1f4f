// Draws a road: asphalt, kerbs, barriers, gates and the start line. Only the stretches on the canvas are drawn.
import { boxAround, overlap } from "./camera.js";
import { fill, pathThrough, stroke } from "./pen.js";

/** @import {Pen} from "./pen.js" */
/** @import {Camera, Point} from "./camera.js" */

/** @typedef {Point & {right: number, left: number, z: number, across: Point}} Section `across` points left. */

const sectionsInStretch = 16;
const mostOutlinePoints = 2000;
/** A road that would be narrower than this many CSS pixels is drawn as a line of that width. */
const outlinePixels = 3;

/** @param {number[][]} points @param {boolean} closed @returns {Section[]} */
function sectionsOf(points, closed) {
  const last = points.length - 1;
  const sections = points.map(([x, y, right, left, z = 0], index) => {
    const before = points[index - 1] ?? points[closed ? last : 0];
    const after = points[index + 1] ?? points[closed ? 0 : last];
    const heading = Math.atan2(after[1] - before[1], after[0] - before[0]);
    return { x, y, right, left, z, across: { x: -Math.sin(heading), y: Math.cos(heading) } };
  });
  return closed ? [...sections, sections[0]] : sections;
}

/** @param {Section} section @param {1 | -1} side 1 is left. @param {number} beyond Metres past the edge. */
function edgeOf({ x, y, left, right, across }, side, beyond) {
  const offset = side * ((side > 0 ? left : right) + beyond);
  return { x: x + across.x * offset, y: y + across.y * offset };
}

/** @param {Section[]} sections @param {number} beyond */
const bandOf = (sections, beyond) =>
  pathThrough(
    [...sections.map((at) => edgeOf(at, 1, beyond)), ...sections.map((at) => edgeOf(at, -1, beyond)).reverse()],
    true,
  );

/** @param {Section[]} sections @param {number} beyond */
function edgesOf(sections, beyond) {
  const path = pathThrough(sections.map((at) => edgeOf(at, 1, beyond)));
  path.addPath(pathThrough(sections.map((at) => edgeOf(at, -1, beyond))));
  return path;
}

export class Road {
  #sections;
  #stretches;
  #centreLine;

  /** @param {Record<string, any>} road As in the `world` message. */
  constructor(road) {
    this.road = road;
    this.#sections = sectionsOf(road.points, road.closed);
    const stride = Math.ceil(this.#sections.length / mostOutlinePoints);
    this.#centreLine = pathThrough(
      this.#sections.filter((_, index, { length }) => index % stride === 0 || index === length - 1),
    );
    const verge = road.kerbWidth + (road.barrier?.offsetM ?? 1);
    const reach = this.#sections.reduce((widest, { left, right }) => Math.max(widest, left, right), 0) + verge + 1;
    this.box = boxAround(this.#sections, reach);
    this.#stretches = [];
    for (let first = 0; first + 1 < this.#sections.length; first += sectionsInStretch) {
      const sections = this.#sections.slice(first, first + sectionsInStretch + 1);
      // Surfaces reach into the next stretch, so that no seam shows between them.
      const lapped = this.#sections.slice(first, first + sectionsInStretch + 2);
      this.#stretches.push({
        box: boxAround(lapped, reach),
        z: sections[0].z,
        verge: bandOf(lapped, verge),
        asphalt: bandOf(lapped, 0),
        lines: edgesOf(lapped, -0.3),
        kerbs: edgesOf(sections, road.kerbWidth / 2),
        barriers: edgesOf(sections, verge + 0.25),
        middle: pathThrough(sections),
      });
    }
    this.#stretches.sort((a, b) => a.z - b.z);
  }

  /** @param {Pen} pen @param {Camera} camera */
  drawOutline(pen, camera) {
    camera.enter(pen);
    stroke(pen, this.#centreLine, "#9fb0a8", camera.hair(outlinePixels));
  }

  /** @param {Pen} pen @param {Camera} camera */
  draw(pen, camera) {
    const { road } = this;
    const [{ left, right }] = this.#sections;
    if (left + right < camera.hair(outlinePixels)) return this.drawOutline(pen, camera);
    camera.enter(pen);
    const shown = this.#stretches.filter(({ box }) => overlap(box, camera.box));
    for (const { verge } of shown) fill(pen, verge, "#5f7550");
    for (const { barriers } of road.barrier ? shown : [])
      stroke(pen, barriers, "#c6ced2", Math.max(0.5, camera.hair(0.75)));
    for (const { kerbs } of road.kerbWidth > 0 ? shown : []) {
      stroke(pen, kerbs, "#f2f2ee", road.kerbWidth);
      stroke(pen, kerbs, "#dc3d43", road.kerbWidth, [road.step / 2, road.step / 2]);
    }
    for (const { asphalt, lines } of shown) {
      fill(pen, asphalt, "#34393f");
      stroke(pen, lines, "#b9bec2", 0.15);
    }
    for (const { middle } of shown) stroke(pen, middle, "#ffffff22", 0.2, [road.step, road.step]);
    for (const { s } of road.gates ?? []) stroke(pen, this.#lineAt(s), "#ffce4a70", 0.4, [1, 1]);
    for (const s of new Set([road.start ?? 0, road.finish ?? 0])) this.#drawChequers(pen, s);
  }

  /** Whether a place may be on the road or its verge.
   * @param {Point} place */
  isNear({ x, y }) {
    const spot = { left: x, right: x, top: y, bottom: y };
    return this.#stretches.some(({ box }) => overlap(box, spot));
  }

  /** A line across the road.
   * @param {number} metres Along the road. @param {number} [ahead] Metres further on. */
  #lineAt(metres, ahead = 0) {
    const index = Math.min(Math.round(metres / this.road.step), this.#sections.length - 1);
    const section = this.#sections[index];
    const further = metres - index * this.road.step + ahead;
    const moved = { ...section, x: section.x + section.across.y * further, y: section.y - section.across.x * further };
    return pathThrough([edgeOf(moved, 1, 0), edgeOf(moved, -1, 0)]);
  }

  /** @param {Pen} pen @param {number} metres */
  #drawChequers(pen, metres) {
    stroke(pen, this.#lineAt(metres), "#f2f2ee", 2);
    stroke(pen, this.#lineAt(metres, -0.5), "#15181b", 1, [1, 1]);
    stroke(pen, this.#lineAt(metres, 0.5), "#15181b", 1, [0, 1, 1, 0]);
  }
}
