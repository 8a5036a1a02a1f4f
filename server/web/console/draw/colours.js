// Gives each entity a colour that stays the same on every screen.

/** People take these from the start and bots from the end, so that they differ while there are enough. */
const wheel = [
  "#4cc2ff",
  "#ff7ab8",
  "#c3e05a",
  "#f2f6f3",
  "#5ce1d8",
  "#8fa6ff",
  "#d9b38c",
  "#ff6b6b",
  "#52d99a",
  "#ffd45c",
  "#b18cff",
  "#ff8a5c",
];

const named = new Map(
  Object.entries({
    red: "#ff6b6b",
    blue: "#4cc2ff",
    green: "#52d99a",
    yellow: "#ffd45c",
    orange: "#ff8a5c",
    purple: "#b18cff",
    hiders: "#4cc2ff",
    seekers: "#ff8a5c",
    guard: "#ff8a5c",
  }),
);

/** For a team, a kind or any other word.
 * @param {string} word */
export function colourOfWord(word) {
  let sum = 0;
  for (let index = 0; index < word.length; index++) sum = (sum * 31 + word.charCodeAt(index)) % 1009;
  return named.get(word) ?? wheel[sum % wheel.length];
}

/** A script puts an entity on a side by showing `side` or `team`.
 * @param {{team?: string, custom?: any}} entity @returns {string | undefined} */
export function sideOf({ team, custom }) {
  const side = custom?.side ?? custom?.team ?? team;
  return typeof side === "string" ? side : undefined;
}

/** For somebody who competes: their side's colour, or else one of their own.
 * @param {string} id @param {{player?: string, team?: string, custom?: any}} entity */
export function colourOfRival(id, entity) {
  const side = sideOf(entity);
  if (side !== undefined) return colourOfWord(side);
  return wheel.at((entity.player ? Number(entity.player) - 1 : -Number(id)) % wheel.length) ?? wheel[0];
}

/** @param {import("../scene.js").Figure} figure */
export const colourOf = ({ id, entity }) =>
  entity.player || entity.bot ? colourOfRival(id, entity) : colourOfWord(sideOf(entity) ?? entity.kind);

/** @param {string | undefined} alert */
export const colourOfAlert = (alert) => ({ chasing: "#ff5a5f", searching: "#ffb02e" })[alert ?? ""] ?? "#fff3b8";
