// The pictures of games on a grid: any grid, with doors, flags, guards' sight and fog, and a hunt's gliding steps.
import { turnBetween } from "./camera.js";
import { colourOf, colourOfAlert } from "./colours.js";
import { alertOf, sightOf } from "./figures.js";
import { circle, fill, stroke } from "./pen.js";
import { Picture } from "./picture.js";
import { drawCone, Fog } from "./sight.js";
import { boxOfGrid, cellAt, gardenTiles, patch, Terrain } from "./terrain.js";

/** @import {Pen} from "./pen.js" */
/** @import {Camera, Point} from "./camera.js" */
/** @import {Viewer} from "./sight.js" */
/** @import {Tiles} from "./terrain.js" */
/** @import {Figure, Scene, World} from "../scene.js" */

/** The most cones, and the most of a side's viewers, in one frame: those nearest to the middle of the canvas. */
const mostViewers = 40;

export class GridPicture extends Picture {
  scales = { least: 17, close: 28 };

  #terrain;
  #fog = new Fog();
  /** Each door's cells, by its number. @type {number[][][]} */
  #doors = [];
  /** The cells of closed doors, as `row * width + column`. @type {Set<number>} */
  #shut = new Set();
  /** Where each flag stands while nobody carries it, by its colour. @type {Map<string, Point>} */
  #bases = new Map();

  /** @param {World} world @param {Tiles} [tiles] */
  constructor(world, tiles = gardenTiles({ "#": "#8b9296", "~": "#2f7fb5", ".": "#37663f" })) {
    super(world);
    this.#terrain = new Terrain(world.grid, tiles);
    this.box = boxOfGrid(world.grid);
    for (const [column, row, door] of world.doors?.points ?? []) (this.#doors[door] ??= []).push([column, row]);
  }

  /** @type {import("./sight.js").Blocks} */
  blocks = (column, row) =>
    cellAt(this.world.grid, column, row) === "#" || this.#shut.has(row * this.world.grid.width + column);

  /** @param {Scene} scene @param {number} _seconds */
  prepare({ figures }, _seconds) {
    this.#shut.clear();
    for (const figure of figures) {
      const { entity } = figure;
      if (entity.kind === "flag" && !entity.custom?.carrier) this.#bases.set(colourOf(figure), entity);
      if (entity.kind !== "door" || entity.open) continue;
      for (const [column, row] of this.#doors[entity.door] ?? []) this.#shut.add(row * this.world.grid.width + column);
    }
  }

  /** @param {Figure} figure @param {Camera} camera */
  sizeOf({ entity }, camera) {
    if (entity.kind === "door" && this.#doors[entity.door]) return 0;
    return Math.max(entity.kind === "flag" ? 1.6 : 1.1, camera.hair(7));
  }

  /** @param {Pen} pen @param {Camera} camera @param {Scene} scene */
  drawGround(pen, camera, scene) {
    this.#terrain.draw(pen, camera);
    this.drawRoadsAndZones(pen, camera);
    camera.enter(pen);
    this.#drawBases(pen);
    for (const { entity } of scene.figures) if (entity.kind === "door") this.#drawDoor(pen, entity);
    if (this.world.fog && !scene.seesAll) {
      const viewers = this.viewersOf(scene).filter((viewer) => camera.shows(viewer, viewer.sight.range));
      this.#fog.draw(pen, camera, camera.nearest(viewers, mostViewers), this.blocks, [...this.#shut].join());
    }
    const watchful = scene.figures.filter((figure) =>
      camera.shows(figure, this.coneOf(figure, scene)?.range ?? -Infinity),
    );
    for (const figure of camera.nearest(watchful, mostViewers)) {
      drawCone(
        pen,
        { ...figure, sight: this.coneOf(figure, scene) },
        this.blocks,
        colourOfAlert(alertOf(figure.entity)),
      );
    }
  }

  /** @param {Pen} pen @param {Camera} camera */
  drawOutline(pen, camera) {
    this.#terrain.drawFromAfar(pen, camera);
  }

  /** Those whose sight lifts the fog.
   * @param {Scene} scene @returns {Viewer[]} */
  viewersOf({ figures, you }) {
    return figures
      .filter(({ id }) => id === you.entity && you.hud?.sight)
      .map((figure) => ({ ...figure, sight: you.hud?.sight }));
  }

  /** The sight to draw before an entity, if any.
   * @param {Figure} figure @param {Scene} scene */
  coneOf({ id, entity }, { minds }) {
    return minds?.entities[id]?.sight ?? sightOf(entity);
  }

  /** Rings each flag's base. Two flags also tint the half of the map that is nearer to each.
   * @param {Pen} pen */
  #drawBases(pen) {
    const { left, top, right, bottom } = this.box;
    const bases = [...this.#bases];
    bases.forEach(([colour, base], index) => {
      fill(pen, circle(base, 1.5), `${colour}38`);
      stroke(pen, circle(base, 1.5), colour, 0.08, [0.3, 0.2]);
      if (bases.length !== 2) return;
      const rival = bases[1 - index][1];
      const far = right - left + bottom - top;
      pen.save();
      pen.beginPath();
      pen.rect(left, top, right - left, bottom - top);
      pen.clip();
      pen.translate((base.x + rival.x) / 2, (base.y + rival.y) / 2);
      pen.rotate(Math.atan2(base.y - rival.y, base.x - rival.x));
      patch(pen, `${colour}22`, 0, -far, far, 2 * far);
      patch(pen, `${colour}a0`, 0, -far, 0.06, 2 * far);
      pen.restore();
    });
  }

  /** @param {Pen} pen @param {Figure["entity"]} door */
  #drawDoor(pen, { door, open, locked }) {
    for (const [column, row] of this.#doors[door] ?? []) {
      const upright =
        cellAt(this.world.grid, column, row - 1) === "#" || cellAt(this.world.grid, column, row + 1) === "#";
      const leaf = (colour = "", from = 0, length = 0, depth = 0) =>
        upright
          ? patch(pen, colour, column - depth / 2, row + from, depth, length)
          : patch(pen, colour, column + from, row - depth / 2, length, depth);
      for (const [from, length] of open
        ? [
            [-0.5, 0.14],
            [0.36, 0.14],
          ]
        : [
            [-0.5, 0.48],
            [0.02, 0.48],
          ])
        leaf("#b9783c", from, length, 0.5);
      if (locked && !open) leaf("#ffce4a", -0.13, 0.26, 0.26);
    }
  }
}

/** A longer move than this many cells is a jump, and is not glided. */
const longestGlide = 3;

export class HuntPicture extends GridPicture {
  /** Where each figure was last drawn. @type {Map<string, Figure>} */
  #drawn = new Map();

  /** @param {World} world */
  constructor(world) {
    super(world, gardenTiles({ "#": "#7f8ba0", "~": "#2c74ad", ".": "#2f5a4c" }));
  }

  /** Hiders and seekers hop from cell to cell, so they glide at their side's speed, and faster once they fall behind.
   * @param {Scene} scene @param {number} seconds */
  prepare(scene, seconds) {
    super.prepare(scene, seconds);
    const walkers = scene.figures.filter(({ entity }) => entity.kind === "hider" || entity.kind === "seeker");
    for (const figure of walkers) {
      const { x, y, heading, team = "" } = figure.entity;
      const last = this.#drawn.get(figure.id) ?? figure.entity;
      const distance = Math.hypot(x - last.x, y - last.y);
      const stride = (this.world[team]?.speed ?? 4) * Math.max(1, distance) * seconds;
      const behind = distance <= stride || distance > longestGlide ? 0 : 1 - stride / distance;
      const turn = turnBetween(heading, last.heading) * Math.exp(-20 * seconds);
      figure.x = x + (last.x - x) * behind;
      figure.y = y + (last.y - y) * behind;
      figure.heading = heading + (Math.abs(turn) < 0.01 ? 0 : turn);
    }
    this.#drawn = new Map(walkers.map((figure) => [figure.id, figure]));
  }

  /** @param {Scene} scene */
  viewersOf({ figures, you: { hud } }) {
    if (!hud?.sight) return [];
    return figures
      .filter(({ entity }) => entity.team === hud.team && entity.kind !== "lure")
      .map(({ entity, heading }) => ({
        x: entity.x,
        y: entity.y,
        heading,
        sight: entity.caught ? { range: 0, angle: 360 } : hud.sight,
      }));
  }

  /** @param {Figure} figure @param {Scene} scene */
  coneOf(figure, scene) {
    // Hiders see so much that all their cones would hide the map.
    if (figure.entity.kind === "hider" && figure.id !== scene.followed) return undefined;
    return super.coneOf(figure, scene) ?? (figure.entity.kind === "seeker" ? this.world.seekers.sight : undefined);
  }
}
