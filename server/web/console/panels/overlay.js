// What lies over the picture: the clock, the HUD, mode timers, the countdown and the results.
import { div, el, row, span, table } from "../dom.js";
import { clockOf, nameOfEntity, textOf, titleOf } from "../words.js";

/** @import {Child} from "../dom.js" */
/** @import {Members, Scene} from "../scene.js" */

/** Members of the HUD that are drawn, or shown in another way. */
const shownElsewhere = ["sight", "laps", "checkpoint", "lureReadyAt"];
/** Members of the state that are no reading. Any other is a rule set's own, and is shown. */
const commonState = [
  "phase",
  "phaseEndsAt",
  "round",
  "difficulty",
  "teamDifficulty",
  "host",
  "players",
  "entities",
  "modes",
  "standings",
  "results",
  "custom",
  "you",
  "laps",
  "token",
  "tokensToWin",
  "winner",
  "seconds",
];
const mostReadings = 12;

/** @param {string} label @param {string} value */
const reading = (label, value) => div("reading", el("small", {}, label), el("b", {}, value));

/** @param {Scene} scene */
export function hudOf({ state, you, world }) {
  const { hud = {} } = you;
  /** @type {Members} */
  const outOf = { lap: hud.laps, place: state.standings.length, tokens: state.tokensToWin };
  const me = state.entities[you.entity ?? ""];
  const facts = [
    ...Object.entries(hud).filter(([key]) => !shownElsewhere.includes(key)),
    ...Object.entries(state).filter(([key]) => !commonState.includes(key)),
    ...Object.entries({ ...state.custom, ...state.players[you.player ?? ""]?.custom }),
  ];
  const readings = facts
    .filter(([, value]) => value !== false)
    .slice(0, mostReadings)
    .map(([key, value]) => {
      if (value === true) return div("reading flag", el("b", {}, titleOf(key)));
      return reading(
        titleOf(key),
        textOf(value) + (Object.hasOwn(hud, key) && outOf[key] > 0 ? ` / ${outOf[key]}` : ""),
      );
    });
  if (me && world.road) return [...readings, reading("km/h", Math.abs(me.speed * 3.6).toFixed(0))];
  return me && hud.tokens === undefined
    ? [reading("Score", textOf(me.score ?? 0)), ...readings]
    : readings;
}

/** @param {import("../../../../protocol/clients/js/protocol.js").ModeTimer} timer */
export function timerText({ status, remaining, cooldown }) {
  if (cooldown > 0) return `ready in ${Math.ceil(cooldown)} s`;
  if (remaining === 0) return status;
  const time = remaining === Infinity ? "on" : `${Math.ceil(remaining)} s`;
  return status === "paused" ? `${time}, paused` : time;
}

/** The round's clock, with a chip for each active mode and each of the player's buffs.
 * @param {Scene} scene */
export function clockAndModesOf({ replica, state, you, tick }) {
  const me = state.entities[you.entity ?? ""];
  const chips = [undefined, ...(me ? [me] : [])].flatMap((holder) =>
    Object.keys((holder ?? state).modes ?? {}).map((id) => {
      const timer = replica.mode(id, holder, tick);
      return timer.remaining > 0 && span(holder ? "chip buff" : "chip", titleOf(id), el("b", {}, timerText(timer)));
    }),
  );
  const label = replica.paused
    ? "Paused"
    : state.phase === "playing"
      ? `Round ${state.round}`
      : titleOf(state.phase ?? "");
  const time = state.phaseEndsAt === undefined ? "" : clockOf(Math.ceil(replica.secondsUntil(state.phaseEndsAt, tick)));
  return [el("div", { class: "clock", role: "timer" }, el("small", {}, label), el("b", {}, time)), div("chips", chips)];
}

/** Columns that every row of the results has, or that would say little. */
const plainColumns = [
  "entity",
  "place",
  "player",
  "name",
  "bot",
  "won",
  "finished",
  "grid",
  "offRoadTicks",
  "putBacks",
  "lastCatch",
];
const lapTimeColumns = ["time", "bestLap"];
const mostColumns = 6;

/** @param {Members} state */
function winnerOf(state) {
  const winner = state.custom?.winner ?? state.winner;
  if (typeof winner === "string") return /^\d+$/.test(winner) ? nameOfEntity(state, winner) : titleOf(winner);
  const [first, second] = state.results;
  return first && second?.place !== 1 ? (first.name ?? nameOfEntity(state, first.entity)) : undefined;
}

/** @param {Scene} scene */
function resultsOf({ state, you }) {
  /** @type {Members[]} */
  const results = state.results;
  const columns = [...new Set(results.flatMap(Object.keys))]
    .filter((key) => !plainColumns.includes(key))
    .slice(0, mostColumns);
  /** @type {(result: Members, key: string) => string} */
  const cellOf = (result, key) =>
    lapTimeColumns.includes(key) && result[key] > 0 ? clockOf(result[key], 2) : textOf(result[key]);
  const rows = results.map((result) =>
    row(
      [result.place, result.name || nameOfEntity(state, result.entity), ...columns.map((key) => cellOf(result, key))],
      {
        class: result.player !== undefined && result.player === you.player && "own",
      },
    ),
  );
  const winner = winnerOf(state);
  return el(
    "section",
    { class: "card results", "aria-label": "Results" },
    el("small", {}, winner === undefined ? `Round ${state.round}` : `Winner of round ${state.round}`),
    el("h2", {}, winner ?? "A draw"),
    table(["", "Name", ...columns.map(titleOf)], rows),
  );
}

/** What the phase puts in the middle of the picture.
 * @param {Scene} scene @returns {Child} */
export function centrepieceOf(scene) {
  const { state, replica, tick } = scene;
  if (state.phase === "finished" && state.results) return resultsOf(scene);
  return (
    state.phase === "countdown" &&
    div("countdown", Math.max(1, Math.ceil(replica.secondsUntil(state.phaseEndsAt, tick))))
  );
}
