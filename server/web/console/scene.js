// One moment of a room, as the picture and the panels read it. Anybody's game may add members, so types are loose.

/** @import {Replica} from "./client.js" */

/** @typedef {Record<string, any>} Members */
/** @typedef {Members} World */
/** @typedef {Members & {kind: string, x: number, y: number, heading: number, speed: number, team?: string}} Entity */
/** @typedef {{id: string, entity: Entity, x: number, y: number, heading: number}} Figure An entity where it is drawn. */
/** @typedef {{entities: Record<string, Members>, guides: Record<string, Members>}} Minds */

/**
 * @typedef {object} Scene
 * @property {Replica} replica
 * @property {World} world
 * @property {Members} state
 * @property {{player?: string, entity?: string, hud?: Members}} you
 * @property {number} tick With its fraction.
 * @property {Figure[]} figures
 * @property {boolean} seesAll Whether fog hides nothing.
 * @property {Minds} [minds]
 * @property {string} [followed] The entity that was clicked.
 */

/**
 * @param {Replica} replica
 * @param {Partial<Scene> & {drawnTick?: number}} [changes] `drawnTick` is the tick at which the entities stand.
 * @returns {Scene}
 */
export function sceneOf(replica, { drawnTick = replica.paused ? replica.tick : replica.renderTick, ...changes } = {}) {
  const { world, state } = replica;
  const figures = Object.entries(state.entities).map(([id, entity]) => {
    const { x, y, heading } = replica.pose(id, drawnTick) ?? entity;
    return { id, entity, x, y, heading };
  });
  return { replica, world, state, you: state.you, tick: replica.now, figures, seesAll: false, ...changes };
}
