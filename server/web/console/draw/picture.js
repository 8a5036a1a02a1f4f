// The picture of a game with no map that the console knows: entities on squared paper. The others build on it.
import { boxAround } from "./camera.js";
import { circle, fill, pathThrough, pointOf, stroke, tag } from "./pen.js";
import { Road } from "./road.js";

/** @import {Pen} from "./pen.js" */
/** @import {Box, Camera} from "./camera.js" */
/** @import {Figure, Scene, World} from "../scene.js" */

const mostZoneNames = 40;

/** @param {Record<string, any>} zone */
function outlineOf({ shape, points }) {
  const corners = points.map(pointOf);
  if (shape !== "ellipse" && shape !== "point") return pathThrough(corners, shape === "polygon");
  const [a, b, , d] = corners;
  const onto =
    shape === "point" ? [1, 0, 0, 1, a.x - 0.5, a.y - 0.5] : [b.x - a.x, b.y - a.y, d.x - a.x, d.y - a.y, a.x, a.y];
  const path = new Path2D();
  path.addPath(circle({ x: 0.5, y: 0.5 }, 0.5), new DOMMatrix(onto));
  return path;
}

export class Picture {
  background = "#0a110f";
  /** Whether y grows up the screen. */
  yUp = false;
  /** Whether the camera turns with whom it follows. */
  chases = false;
  /** CSS pixels to a unit: the fewest at which the whole world is playable, and those when following somebody. */
  scales = { least: 0, close: 28 };
  /** @type {Box} */
  box = { left: -5, top: -5, right: 5, bottom: 5 };

  #zones;

  /** @param {World} world */
  constructor(world) {
    this.world = world;
    this.roads = Object.values(world.roads ?? {}).map((road) => new Road(road));
    this.#zones = Object.values(world.zones ?? {}).map((zone) => ({
      zone,
      outline: outlineOf(zone),
      reach: zone.points.reduce(
        (/** @type {number} */ most, /** @type {number[]} */ [x, y]) =>
          Math.max(most, Math.hypot(x - zone.x, y - zone.y)),
        1,
      ),
    }));
  }

  /** Called before each frame, and may move the figures. This one grows its box to hold them.
   * @param {Scene} scene @param {number} _seconds Since the last frame. */
  prepare({ figures }, _seconds) {
    const { left, top, right, bottom } = this.box;
    if (figures.every(({ x, y }) => x > left && x < right && y > top && y < bottom)) return;
    const held = boxAround([...figures, { x: left, y: top }, { x: right, y: bottom }], 0);
    this.box = boxAround(
      [
        { x: held.left, y: held.top },
        { x: held.right, y: held.bottom },
      ],
      (held.right - held.left) / 10,
    );
  }

  /** How large a sprite is in the world's units, or 0 for one that the picture draws itself.
   * @param {Figure} _figure @param {Camera} camera */
  sizeOf(_figure, camera) {
    return camera.hair(26);
  }

  /** What lies under the entities.
   * @param {Pen} pen @param {Camera} camera @param {Scene} _scene */
  drawGround(pen, camera, _scene) {
    const { left, top, right, bottom } = camera.box;
    const step = 10 ** Math.ceil(Math.log10(camera.hair(16)));
    const lines = new Path2D();
    for (let x = Math.floor(left / step) * step; x < right; x += step) lines.rect(x, top, 0, bottom - top);
    for (let y = Math.floor(top / step) * step; y < bottom; y += step) lines.rect(left, y, right - left, 0);
    camera.enter(pen);
    stroke(pen, lines, "#1c2b27", camera.hair(1));
    this.drawRoadsAndZones(pen, camera);
  }

  /** The ground of a minimap.
   * @param {Pen} _pen @param {Camera} _camera */
  drawOutline(_pen, _camera) {}

  /** @param {Pen} pen @param {Camera} camera */
  drawRoadsAndZones(pen, camera) {
    for (const road of this.roads) road.draw(pen, camera);
    const shown = this.#zones.filter(({ zone, reach }) => camera.shows(zone, reach));
    camera.enter(pen);
    for (const { zone, outline } of shown) {
      if (zone.shape !== "line") fill(pen, outline, "#ffffff14");
      stroke(pen, outline, "#ffffff60", camera.hair(1), [camera.hair(4), camera.hair(4)]);
    }
    for (const { zone } of shown.length > mostZoneNames ? [] : shown) {
      if (zone.name || zone.class) tag(pen, camera, zone.name || zone.class, zone, { colour: "#b5c4bd" });
    }
  }
}
