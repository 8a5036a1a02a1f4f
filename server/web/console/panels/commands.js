// The room's modes and difficulty, with buttons for a host or an admin.
import { button, div, section, span } from "../dom.js";
import { nameOfPlayer, titleOf } from "../words.js";
import { timerText } from "./overlay.js";

/** @import {Difficulty, ModeAction} from "../../../../protocol/clients/js/protocol.js" */
/** @import {Scene} from "../scene.js" */

/**
 * @typedef {object} Commander
 * @property {() => void} start
 * @property {(action: ModeAction, mode: string) => void} mode
 * @property {(difficulty: Difficulty, team?: string) => void} difficulty
 * @property {(player: string) => void} [kick]
 */

/** @type {Difficulty[]} */
export const difficulties = ["dumb", "normal", "smart"];
/** @type {Record<string, ModeAction[] | undefined>} */
const actionsByStatus = { running: ["pause", "complete", "cancel"], paused: ["resume", "complete", "cancel"] };
const mostPlayers = 50;

/** @param {Scene} scene @param {Commander} [commander] */
export function modesOf({ replica, state, tick }, commander) {
  const lines = Object.keys(state.modes ?? {}).map((id) => {
    const timer = replica.mode(id, undefined, tick);
    const actions = actionsByStatus[timer.status] ?? /** @type {ModeAction[]} */ (timer.cooldown > 0 ? [] : ["start"]);
    const buttons = actions.map((action) =>
      button(titleOf(action), () => commander?.mode(action, id), { "aria-label": `${titleOf(action)} ${id}` }),
    );
    return div(
      timer.remaining > 0 ? "line mode active" : "line mode",
      span("name", titleOf(id)),
      span("figure", timerText(timer)),
      commander && span("buttons", buttons),
    );
  });
  return lines.length > 0 && section("Modes", lines);
}

/** @param {Scene} scene @param {Commander} commander @param {string[]} teams */
export function difficultyOf({ state }, commander, teams) {
  const lines = [undefined, ...teams].map((team) => {
    const now = state.teamDifficulty?.[team ?? ""] ?? state.difficulty;
    const choices = difficulties.map((level) =>
      button(titleOf(level), () => commander.difficulty(level, team), {
        "aria-pressed": String(level === now),
        "aria-label": `Make ${team ?? "all bots"} ${level}`,
      }),
    );
    return div("line", span("name", titleOf(team ?? "all bots")), span("switch", choices));
  });
  return section("Difficulty", lines);
}

/** @param {Scene} scene @param {Commander} commander */
export function playersOf({ state }, { kick }) {
  const lines = Object.keys(state.players)
    .slice(0, mostPlayers)
    .map((id) => {
      const name = nameOfPlayer(state, id);
      return div(
        "line",
        span("name", name),
        button("Kick", () => kick?.(id), { class: "danger", "aria-label": `Kick ${name}` }),
      );
    });
  return kick && lines.length > 0 && section("Players", lines);
}
