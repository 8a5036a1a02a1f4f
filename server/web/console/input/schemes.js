// What the same keys, stick and pedals mean under each rule set.

/** @import {Members} from "../scene.js" */

/** @typedef {"up" | "down" | "left" | "right"} Way */

/**
 * @typedef {object} Intent
 * @property {number} x From -1 to 1, with right positive.
 * @property {number} y With down positive.
 * @property {Way} [way] The key that was pressed last of those held, or else where a stick leans most.
 * @property {number} throttle
 * @property {number} brake
 */

/**
 * @typedef {object} Scheme
 * @property {(intent: Intent) => Members | undefined} controlsOf With none, the last input stands.
 * @property {string} hint
 * @property {[Way, string][][]} [buttons] Groups of touch buttons, with their labels. With none, touch gets a stick.
 */

/** @param {number} value */
const hundredths = (value) => Math.round(value * 100) / 100;

/** @type {Scheme} */
const walking = {
  hint: "Arrows or WASD to move",
  controlsOf: ({ x, y }) => ({ move: [hundredths(x), hundredths(y)] }),
};

/** @type {Scheme} */
const stepping = { ...walking, controlsOf: ({ way }) => ({ move: way ?? "none" }) };

/** @type {Scheme} */
const driving = {
  hint: "↑ throttle, ↓ brake, ← → steer",
  controlsOf: ({ x, throttle, brake }) => ({
    throttle: hundredths(throttle),
    brake: hundredths(brake),
    steer: hundredths(-x),
  }),
  buttons: [
    [
      ["left", "Left"],
      ["right", "Right"],
    ],
    [
      ["down", "Brake"],
      ["up", "Go"],
    ],
  ],
};

/** @type {Scheme} */
const switching = {
  hint: "← ↑ → choose the next turn, as the driver sees it",
  controlsOf: ({ way }) => (way && way !== "down" ? { turn: way === "up" ? "straight" : way } : undefined),
  buttons: [[["left", "Left"]], [["up", "Straight"]], [["right", "Right"]]],
};

/** @param {import("../scene.js").World} world */
export function schemeOf({ rules, road }) {
  if (rules === "hunt") return stepping;
  if (rules === "rail") return switching;
  return road ? driving : walking;
}

const ownKeys = new Map([
  ["door", "KeyE"],
  ["reset", "KeyR"],
]);
const spareKeys = ["Space", "KeyQ", "KeyF", "KeyG", ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => `Digit${digit}`)];

/**
 * A game's actions with their keys, in the order of a gamepad's buttons. A script's own come first.
 * @param {string[]} actions As /api/games lists them. @param {import("../scene.js").World} world
 * @param {string} [team] The player's.
 * @returns {{name: string, key?: string}[]}
 */
export function bindActions(actions, world, team) {
  const spare = [...spareKeys];
  const useless = [world.doors?.points.length === 0 && "door", team === "seekers" && "lure"];
  const useful = actions.filter((name) => !useless.includes(name));
  const rank = (name = "") => (ownKeys.has(name) ? 2 : Number(name === "lure"));
  return useful.sort((a, b) => rank(a) - rank(b)).map((name) => ({ name, key: ownKeys.get(name) ?? spare.shift() }));
}
