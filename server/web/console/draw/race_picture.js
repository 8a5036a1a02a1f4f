// The picture of a game on a road.
import { circle, fill, scatter } from "./pen.js";
import { Picture } from "./picture.js";
import { Road } from "./road.js";

/** @import {Pen} from "./pen.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Figure, World} from "../scene.js" */

/** Metres between the places where a tree may stand. */
const treeSpacing = 11;
const mostTreePlaces = 2000;

export class RacePicture extends Picture {
  background = "#2c5636";
  yUp = true;
  chases = true;

  #road;

  /** @param {World} world */
  constructor(world) {
    super(world);
    this.#road = new Road(world.road);
    this.box = this.#road.box;
    this.carLength = world.car?.length ?? 4.4;
    this.scales = { least: Infinity, close: 36 / this.carLength };
  }

  prepare() {}

  /** @param {Figure} figure @param {Camera} camera */
  sizeOf({ entity }, camera) {
    if (entity.kind === "gate") return 0;
    return Math.max(this.carLength * (entity.kind === "car" ? 1 : 0.8), camera.hair(entity.kind === "car" ? 18 : 12));
  }

  /** @param {Pen} pen @param {Camera} camera */
  drawGround(pen, camera) {
    camera.enter(pen);
    this.#drawTrees(pen, camera);
    this.drawRoadsAndZones(pen, camera);
    this.#road.draw(pen, camera);
  }

  /** @param {Pen} pen @param {Camera} camera */
  drawOutline(pen, camera) {
    this.#road.drawOutline(pen, camera);
  }

  /** They show the speed, as bare grass would not.
   * @param {Pen} pen @param {Camera} camera */
  #drawTrees(pen, { box }) {
    const [left, top, right, bottom] = [box.left, box.top, box.right, box.bottom].map((edge) =>
      Math.floor(edge / treeSpacing),
    );
    if ((right - left) * (bottom - top) > mostTreePlaces) return;
    const [trees, crowns] = [new Path2D(), new Path2D()];
    for (let row = top - 1; row <= bottom + 1; row++) {
      for (let column = left - 1; column <= right + 1; column++) {
        const luck = scatter(column, row);
        const place = { x: (column + scatter(row, column)) * treeSpacing, y: (row + ((luck * 37) % 1)) * treeSpacing };
        const radius = 1.5 + luck * 5;
        if (luck > 0.4 || this.#road.isNear(place)) continue;
        circle(place, radius, trees);
        circle({ x: place.x - radius / 5, y: place.y + radius / 5 }, radius * 0.65, crowns);
      }
    }
    fill(pen, trees, "#21452b");
    fill(pen, crowns, "#376b41");
  }
}
