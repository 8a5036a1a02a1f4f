// Draws the entities, with the marks and names that tell them apart.
import { nameOfPlayer } from "../words.js";
import { colourOf, colourOfAlert } from "./colours.js";
import { circle, fill, stroke, tag } from "./pen.js";
import { drawSprite, hasSprite } from "./sprites.js";

/** @import {Pen} from "./pen.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Picture} from "./picture.js" */
/** @import {Entity, Figure, Scene} from "../scene.js" */

/** More tags than this would hide the game. The player's own is always among them. */
const mostTags = 40;

/** A script's guard may show `alert` as a boolean.
 * @param {Entity} entity @returns {string | undefined} */
export const alertOf = ({ alert, custom }) => alert ?? (custom?.alert === true ? "chasing" : undefined);

/** @param {Entity} entity */
export function sightOf(entity) {
  const sight = entity.sight ?? entity.custom?.sight;
  return sight?.range > 0 && sight.angle > 0 ? sight : undefined;
}

/** @param {Figure} figure @param {Scene} scene @returns {{text: string, colour?: string} | undefined} */
function captionOf({ id, entity }, { state, tick, minds }) {
  if (entity.player) return { text: nameOfPlayer(state, entity.player) };
  if (minds?.entities[id]) return undefined;
  if (entity.heldUntil > tick) return { text: "held", colour: "#f472b6" };
  const alert = alertOf(entity);
  if (alert === "chasing" || alert === "searching")
    return { text: alert === "chasing" ? "!" : "?", colour: colourOfAlert(alert) };
  return hasSprite(entity.kind) ? undefined : { text: entity.name ?? entity.kind, colour: "#b5c4bd" };
}

/** @param {Entity} entity */
const hasBuff = ({ modes }) => modes !== undefined && Object.values(modes).some(({ status }) => status === "running");

/** Rings around the player's own entity, a lure, and whoever has a buff.
 * @param {Pen} pen @param {Camera} camera @param {Figure} figure @param {number} size @param {boolean} own */
function drawRings(pen, camera, figure, size, own) {
  const { entity } = figure;
  if (!own && entity.kind !== "lure" && !hasBuff(entity)) return;
  camera.enter(pen);
  if (entity.kind === "lure")
    for (const reach of [0.7, 1.1]) stroke(pen, circle(figure, size * reach), "#f472b680", camera.hair(1.5));
  if (hasBuff(entity)) fill(pen, circle(figure, size * 0.75), "#35c5f060");
  if (own) stroke(pen, circle(figure, size * 0.6), entity.kind === "car" ? "#ffffff50" : "#fff", camera.hair(2));
}

/** @param {Pen} pen @param {Camera} camera @param {Picture} picture @param {Scene} scene */
export function drawFigures(pen, camera, picture, scene) {
  /** Things, then those who compete, and the player's own on top. @type {[Figure, number][][]} */
  const layers = [[], [], []];
  for (const figure of scene.figures) {
    const size = picture.sizeOf(figure, camera);
    if (size === 0 || !camera.shows(figure, size)) continue;
    const competes = figure.entity.player || figure.entity.bot ? 1 : 0;
    layers[figure.id === scene.you.entity ? 2 : competes].push([figure, size]);
  }
  const ordered = layers.flat();
  for (const [figure, size] of ordered) {
    const { entity } = figure;
    drawRings(pen, camera, figure, size, figure.id === scene.you.entity);
    pen.globalAlpha = entity.caught || entity.ghost || entity.safeUntil > scene.tick ? 0.45 : 1;
    drawSprite(pen, camera, figure, entity.caught ? "#8b9296" : colourOf(figure), size);
    pen.globalAlpha = 1;
  }
  let tags = 0;
  for (const [figure, size] of ordered.reverse()) {
    const caption = captionOf(figure, scene);
    if (caption) tag(pen, camera, caption.text, figure, { lift: size * 0.62, colour: caption.colour });
    if (caption && ++tags === mostTags) break;
  }
}
