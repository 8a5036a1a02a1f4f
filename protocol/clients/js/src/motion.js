// Turns a tick's compact motion back into the merge patch that it stands for.

/** @import { Members } from "./merge.js" */

/** @type {(value: number, step: number, scale: number) => number} Only dividing gives the snapshot's number exactly. */
const add = (value, step, scale) => (Math.round(value * scale) + step) / scale;

/**
 * @param {Members} entities As they were before the tick.
 * @param {{patch?: Members, motion?: number[]}} tick It is left unchanged.
 * @returns {Members | undefined}
 */
export function wholePatch(entities, { patch, motion }) {
  if (!motion) return patch;
  const changes = { ...patch?.entities };
  for (let at = 0, id = 0; at < motion.length; at += 5) {
    id += motion[at];
    const entity = entities[id];
    const change = (changes[id] = { ...changes[id] });
    if (motion[at + 1]) change.x = add(entity.x, motion[at + 1], 100);
    if (motion[at + 2]) change.y = add(entity.y, motion[at + 2], 100);
    if (motion[at + 3]) change.heading = add(entity.heading, motion[at + 3], 1000);
    if (motion[at + 4]) change.speed = add(entity.speed, motion[at + 4], 100);
  }
  return { ...patch, entities: changes };
}
