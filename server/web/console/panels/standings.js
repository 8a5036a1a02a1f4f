// Who leads, and who waits.
import { div, el, section, span } from "../dom.js";
import { colourOfRival } from "../draw/colours.js";
import { countOf, nameOfEntity, nameOfPlayer, textOf } from "../words.js";

/** @import {Members, Scene} from "../scene.js" */

/** The player's own row is shown besides. */
const mostRows = 30;

/** @param {Members} standing @param {Members} entity @param {Members} [player] */
function figureOf({ finished, lap, tokens, caught }, entity, player) {
  if (finished) return "finished";
  if (entity.lapsDown) return `+${countOf(entity.lapsDown, "lap")}`;
  if (entity.gap) return `+${entity.gap.toFixed(1)} s`;
  if (lap !== undefined) return `lap ${lap + 1}`;
  if (tokens !== undefined) return countOf(tokens, "token");
  const score = player?.score ?? entity.score ?? (entity.kind && 0);
  return [caught && "caught", score !== undefined && textOf(score)].filter(Boolean).join(" · ");
}

/** @param {Scene} scene @param {import("../draw/stage.js").Stage} stage A click on a row follows that entity. */
export function standingsOf({ state, you }, stage) {
  /** @type {[string, Members][]} */
  const players = Object.entries(state.players);
  /** @type {Members[]} */
  const standings = state.standings;
  const rows = standings
    .filter(({ entity }, index) => index < mostRows || entity === you.entity)
    .map((standing) => {
      const id = standing.entity;
      const entity = state.entities[id] ?? {};
      const [playerId, player] = players.find(([, seated]) => seated.entity === id) ?? [];
      const followed = stage.director.followed === id;
      return el(
        "button",
        {
          type: "button",
          class: id === you.entity ? "line own" : "line",
          "aria-pressed": String(followed),
          "--colour": colourOfRival(id, { player: playerId, team: standing.team, ...entity }),
          onclick: () => stage.follow(followed ? undefined : id),
        },
        span("place", standing.place),
        span("dot"),
        span("name", nameOfEntity(state, id)),
        player?.connected === false && span("badge", "away"),
        playerId !== undefined && playerId === state.host && span("badge", "host"),
        span("figure", figureOf(standing, entity, player)),
      );
    });
  const waiting = players.filter(([, { entity }]) => entity === undefined).slice(0, mostRows);
  return section(
    "Standings",
    rows,
    waiting.map(([id]) => div("line", span("name", nameOfPlayer(state, id)), span("figure", "next round"))),
    standings.length > mostRows && el("p", { class: "note" }, `and ${standings.length - mostRows} more`),
  );
}
