// The whole world in a corner, for when the camera shows only a part.
import { Camera, middleOf, scaleToFit } from "./camera.js";
import { colourOf } from "./colours.js";
import { circle, fill, ink } from "./pen.js";

/** @import {Pen} from "./pen.js" */
/** @import {Picture} from "./picture.js" */
/** @import {Scene} from "../scene.js" */

/** @param {Pen} pen @param {Camera} main @param {Picture} picture @param {Scene} scene */
export function drawMinimap(pen, main, picture, scene) {
  const { box, yUp } = picture;
  const { ratio } = main;
  const side = Math.min(170 * ratio, main.width * 0.26, main.height * 0.36);
  const scale = scaleToFit(box, side, side);
  const margin = 8 * ratio;
  const width = (box.right - box.left) * scale + 2 * margin;
  const height = (box.bottom - box.top) * scale + 2 * margin;
  const left = main.width - width - 1.5 * margin;
  const top = 1.5 * margin;
  pen.resetTransform();
  const plate = new Path2D();
  plate.roundRect(left, top, width, height, margin);
  fill(pen, plate, `${ink}d0`);
  // A camera's centre is the middle of its canvas, so this one's canvas is as large as puts that on the plate.
  const camera = new Camera({
    width: 2 * left + width,
    height: 2 * top + height,
    centre: middleOf(box),
    scale,
    ratio,
    yUp,
  });
  picture.drawOutline(pen, camera);
  camera.enter(pen);
  for (const figure of scene.figures) {
    const { player, bot, kind } = figure.entity;
    if (!player && !bot && kind !== "token" && kind !== "flag") continue;
    if (figure.id === scene.you.entity) fill(pen, circle(figure, camera.hair(4.5)), "#fff");
    fill(pen, circle(figure, camera.hair(2.8)), kind === "token" ? "#ffce4a" : colourOf(figure));
  }
}
