// Puts a room's facts into words.

/** @import {Members} from "./scene.js" */

/** `lureReadyAt` and `double-score` become "Lure ready at" and "Double score".
 * @param {string} key */
export function titleOf(key) {
  const words = key
    .replace(/([a-z])([A-Z])/g, (_, last, first) => `${last} ${first.toLowerCase()}`)
    .replace(/[-_]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {number} seconds @param {number} [decimals] */
export function clockOf(seconds, decimals = 0) {
  const rounded = Number(seconds.toFixed(decimals));
  return `${Math.floor(rounded / 60)}:${(rounded % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0")}`;
}

/** @param {number} bytes */
export function sizeOf(bytes) {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toFixed(power ? 1 : 0))} ${["B", "kB", "MB", "GB"][power]}`;
}

/** @param {number} count @param {string} noun */
export const countOf = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const longestValue = 80;

/** Any JSON, as a short line.
 * @param {unknown} value @returns {string} */
export function textOf(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return String(Number(value.toFixed(2)));
  if (typeof value !== "object" || value === null) return String(value ?? "").slice(0, longestValue);
  const parts = Array.isArray(value)
    ? value.map(textOf)
    : Object.entries(value).map(([key, inner]) => `${key} ${textOf(inner)}`);
  return parts.join(" · ").slice(0, longestValue);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {Members} state @param {string} id A player's. @returns {string} */
export const nameOfPlayer = (state, id) => state.players?.[id]?.name || `Player ${id}`;

/** Under fog the entity itself may be missing.
 * @param {Members} state @param {string} id An entity's. @returns {string} */
export function nameOfEntity(state, id) {
  const entity = state.entities[id];
  const player = entity?.player ?? Object.keys(state.players).find((key) => state.players[key].entity === id);
  if (player !== undefined) return nameOfPlayer(state, player);
  return entity?.name ?? `${!entity || entity.bot ? "Bot" : titleOf(entity.kind)} ${id}`;
}
