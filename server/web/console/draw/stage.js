// A canvas that shows a room. It draws a frame only when that would differ from the last.
import { el } from "../dom.js";
import { Director } from "./director.js";
import { drawFigures } from "./figures.js";
import { drawPlans, drawThoughts } from "./minds.js";
import { drawMinimap } from "./minimap.js";
import { circle, stroke, tag } from "./pen.js";
import { pictureOf } from "./pictures.js";
import { patch } from "./terrain.js";

/** @import {Camera, Point} from "./camera.js" */
/** @import {Scene} from "../scene.js" */

/** @typedef {Point & {colour: string, text?: string}} Burst A ring that spreads from a place, or words that rise. */

const burstSeconds = 0.7;
const mostBursts = 32;
/** More than two pixels to a CSS pixel cost a phone more than they show. */
const finestRatio = 2;
/** CSS pixels that a pointer may move and still click, and from an entity's centre within which it hits that. */
const clickSlack = 5;
const clickReach = 20;

/** A number that changes with anything that moves between messages.
 * @param {Scene} scene @param {Camera} camera */
function fingerprintOf({ figures, tick }, { centre, scale, angle }) {
  let sum = centre.x + 3 * centre.y + 5 * scale + 7 * angle;
  figures.forEach(({ x, y, heading, entity }, index) => {
    const timed = entity.safeUntil > tick || entity.heldUntil > tick ? 1 : 0;
    sum += (index + 1.1) * (x + Math.PI * y + Math.E * heading + timed);
  });
  return sum;
}

export class Stage {
  canvas = el("canvas", { role: "img", "aria-label": "The game" });
  director = new Director();

  #pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
  #size = { width: 0, height: 0 };
  /** @type {import("./picture.js").Picture | undefined} */
  #picture;
  /** @type {{scene: Scene, camera: Camera} | undefined} */
  #last;
  #fingerprint = NaN;
  /** @type {(Burst & {age: number})[]} */
  #bursts = [];

  constructor() {
    new ResizeObserver(([{ contentRect }]) => (this.#size = contentRect)).observe(this.canvas);
    this.#heedPointers();
  }

  /** Says that the state has changed in some way. */
  touch() {
    this.#fingerprint = NaN;
  }

  /** @param {string} [id] An entity's. */
  follow(id) {
    this.director.follow(id);
    this.touch();
  }

  /** @param {string} id An entity's. @param {string} colour @param {string} [text] */
  burst(id, colour, text) {
    const at = this.#last?.scene.state.entities[id];
    if (at) this.#bursts = [...this.#bursts.slice(1 - mostBursts), { x: at.x, y: at.y, colour, text, age: 0 }];
  }

  /** @param {Scene} scene @param {number} seconds Since the last call. */
  draw(scene, seconds) {
    const ratio = Math.min(devicePixelRatio, finestRatio);
    const screen = {
      width: Math.round(this.#size.width * ratio),
      height: Math.round(this.#size.height * ratio),
      ratio,
    };
    if (!screen.width || !screen.height) return;
    if (this.canvas.width !== screen.width || this.canvas.height !== screen.height) {
      [this.canvas.width, this.canvas.height] = [screen.width, screen.height];
      this.touch();
    }
    scene.followed = this.director.followed;
    if (this.#picture?.world !== scene.world) this.#picture = pictureOf(scene.world);
    const picture = this.#picture;
    picture.prepare(scene, seconds);
    const { camera, partial } = this.director.aim(screen, picture, scene, seconds);
    this.#last = { scene, camera };
    const fingerprint = fingerprintOf(scene, camera);
    if (fingerprint === this.#fingerprint && !this.#bursts.length) return;
    this.#fingerprint = fingerprint;

    const pen = this.#pen;
    pen.resetTransform();
    patch(pen, picture.background, 0, 0, screen.width, screen.height);
    picture.drawGround(pen, camera, scene);
    drawPlans(pen, camera, scene);
    drawFigures(pen, camera, picture, scene);
    drawThoughts(pen, camera, scene);
    this.#drawBursts(camera, seconds);
    if (partial) drawMinimap(pen, camera, picture, scene);
  }

  /** @param {Camera} camera @param {number} seconds */
  #drawBursts(camera, seconds) {
    const pen = this.#pen;
    this.#bursts = this.#bursts.filter((burst) => (burst.age += seconds / burstSeconds) < 1);
    for (const burst of this.#bursts) {
      const reach = camera.hair(12 + 24 * burst.age);
      pen.globalAlpha = 1 - burst.age ** 2;
      camera.enter(pen);
      if (burst.text) tag(pen, camera, burst.text, burst, { lift: reach, colour: burst.colour });
      else stroke(pen, circle(burst, reach), burst.colour, camera.hair(3));
    }
    pen.globalAlpha = 1;
  }

  /** The wheel or two fingers zoom, a drag pans, and a click follows an entity or nobody. */
  #heedPointers() {
    const { canvas, director } = this;
    /** @type {Map<number, Point>} */
    const pointers = new Map();
    let travelled = 0;
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        director.zoomBy(event.deltaY < 0 ? 1.15 : 1 / 1.15);
      },
      { passive: false },
    );
    canvas.onpointerdown = ({ pointerId, x, y }) => {
      canvas.setPointerCapture(pointerId);
      travelled = pointers.size ? Infinity : 0;
      pointers.set(pointerId, { x, y });
    };
    canvas.onpointermove = ({ pointerId, x, y }) => {
      const from = pointers.get(pointerId);
      if (!from) return;
      pointers.set(pointerId, { x, y });
      const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
      travelled += Math.hypot(x - from.x, y - from.y);
      if (other)
        director.zoomBy(
          (1 + Math.hypot(x - other.x, y - other.y)) / (1 + Math.hypot(from.x - other.x, from.y - other.y)),
        );
      else if (travelled > clickSlack) director.dragBy(x - from.x, y - from.y);
    };
    canvas.onlostpointercapture = ({ pointerId }) => pointers.delete(pointerId);
    canvas.onclick = ({ offsetX, offsetY }) => travelled <= clickSlack && this.follow(this.#entityAt(offsetX, offsetY));
  }

  /** @param {number} x CSS pixels. @param {number} y */
  #entityAt(x, y) {
    if (!this.#last) return undefined;
    const { scene, camera } = this.#last;
    const place = camera.toWorld(x * camera.ratio, y * camera.ratio);
    const away = (/** @type {Point} */ figure) => Math.hypot(figure.x - place.x, figure.y - place.y);
    return scene.figures.filter((figure) => away(figure) < camera.hair(clickReach)).sort((a, b) => away(a) - away(b))[0]
      ?.id;
  }
}
