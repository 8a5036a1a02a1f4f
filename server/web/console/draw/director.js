// Aims the camera: at the whole world if that is playable, and otherwise at somebody, unless it is dragged away.
import { Camera, clamp, middleOf, scaleToFit, turnBetween } from "./camera.js";

/** @import {Point} from "./camera.js" */
/** @import {Picture} from "./picture.js" */
/** @import {Figure, Scene} from "../scene.js" */

/** @typedef {{width: number, height: number, ratio: number}} Screen */

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** CSS pixels above and below a whole world, which the clock and the buttons take. */
const margin = 44;

/** Keeps the view within the world, or the world in the middle of a larger view.
 * @param {number} centre @param {number} least @param {number} most @param {number} half */
const within = (centre, least, most, half) =>
  most - least <= 2 * half ? (least + most) / 2 : clamp(centre, least + half, most - half);

export class Director {
  /** The entity that was chosen to follow, in place of the player's own. @type {string | undefined} */
  followed;
  #zoom = 1;
  /** Where it was dragged to. @type {Point | undefined} */
  #dragged;
  /** @type {Camera | undefined} */
  #last;

  /** @param {string} [id] With none, the camera goes back to its own choice. */
  follow(id) {
    this.followed = id;
    this.#dragged = undefined;
    this.#zoom = 1;
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#zoom = clamp(this.#zoom * factor, 1 / 64, 256);
  }

  /** @param {number} across CSS pixels. @param {number} down */
  dragBy(across, down) {
    if (!this.#last) return;
    const { width, height, ratio, centre } = this.#last;
    const moved = this.#last.toWorld(width / 2 - across * ratio, height / 2 - down * ratio);
    const from = this.#dragged ?? centre;
    this.#dragged = { x: from.x + moved.x - centre.x, y: from.y + moved.y - centre.y };
  }

  /** @param {Screen} screen @param {Picture} picture @param {Scene} scene
   * @param {number} seconds Since the last frame. */
  aim(screen, picture, scene, seconds) {
    const { box, scales, yUp } = picture;
    const { width, height, ratio } = screen;
    const star = scene.figures.find(({ id }) => id === (this.followed ?? scene.you.entity));
    // A stray swipe must not lose a player their own car.
    if (star?.entity.speed && star.id === scene.you.entity) this.#dragged = undefined;
    const whole = scaleToFit(box, width, Math.max(height / 2, height - 2 * margin * ratio));
    const close = star && (this.followed !== undefined || whole < scales.least * ratio);
    const usual = close
      ? Math.max(whole, scales.close * ratio * clamp(Math.min(width, height) / ratio / 600, 0.75, 1.5))
      : whole;
    const wanted = clamp(usual * this.#zoom, whole, Math.max(whole, 4 * scales.close * ratio));
    this.#zoom = wanted / usual;
    const chasing = picture.chases && star && !this.#dragged && wanted > whole;
    this.#last = new Camera({
      ...screen,
      yUp,
      ...(chasing ? this.#chase(star, height, wanted, seconds) : this.#hover(screen, picture, star, wanted)),
    });
    return { camera: this.#last, partial: wanted > whole * 1.1 };
  }

  /** @param {Screen} screen @param {Picture} picture @param {Figure | undefined} star @param {number} wanted */
  #hover({ width, height }, { box }, star, wanted) {
    const scale = wanted >= 8 ? Math.floor(wanted) : wanted;
    const { x, y } = this.#dragged ?? star ?? middleOf(box);
    const fits = (box.bottom - box.top) * scale <= height && (box.right - box.left) * scale <= width;
    // The top and the bottom of the canvas have controls over them, so the world's edge may come well inside those.
    const centre = fits
      ? middleOf(box)
      : { x: within(x, box.left, box.right, width / scale / 2), y: within(y, box.top, box.bottom, height / scale / 4) };
    if (this.#dragged) this.#dragged = centre;
    return { scale, centre };
  }

  /** From behind, so that left on the keys is left on the screen, and from higher at speed.
   * @param {Figure} star @param {number} height @param {number} wanted @param {number} seconds */
  #chase(star, height, wanted, seconds) {
    const aimed = {
      angle: stillness.matches ? 0 : star.heading - Math.PI / 2,
      scale: wanted / (1 + Math.abs(star.entity.speed) / 70),
    };
    const last = this.#last ?? aimed;
    const eased = (gap = 0) => (Math.abs(gap) < 0.002 ? 0 : gap * Math.exp(-5 * seconds));
    const angle = aimed.angle + eased(turnBetween(aimed.angle, last.angle));
    const scale = aimed.scale + eased(last.scale - aimed.scale);
    const ahead = stillness.matches ? 0 : (0.2 * height) / scale;
    return { angle, scale, centre: { x: star.x - Math.sin(angle) * ahead, y: star.y + Math.cos(angle) * ahead } };
  }
}
