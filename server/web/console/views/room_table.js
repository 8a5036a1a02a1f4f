// A list of rooms, with a way into each.
import { fragmentOf } from "../address.js";
import { el, row, span, table } from "../dom.js";
import { titleOf } from "../words.js";

/** @import {Members} from "../scene.js" */

const mostRows = 100;

/**
 * @param {Members[]} rooms @param {string} whenEmpty
 * @param {(room: Members) => HTMLElement} [extra] One more button for each.
 */
export function roomTable(rooms, whenEmpty, extra) {
  if (!rooms.length) return [el("p", { class: "empty" }, whenEmpty)];
  // In a steady order, so that a row is still the same room when a click lands.
  const rows = [...rooms]
    .sort((a, b) => a.room.localeCompare(b.room))
    .slice(0, mostRows)
    .map((listing) => {
      const { room, game, phase, players, seats, spectators } = listing;
      const link = (label = "", fields = {}) =>
        el("a", { class: "button", href: fragmentOf(fields), "aria-label": `${label} ${room}` }, label);
      return row([
        [el("code", {}, room), listing.public === false && span("badge", "private")],
        titleOf(game),
        span(`phase ${phase}`, titleOf(phase)),
        `${players} / ${seats}`,
        spectators,
        span("buttons", players < seats && link("Join", { room }), link("Watch", { watch: room }), extra?.(listing)),
      ]);
    });
  const rest = rooms.length - rows.length;
  return [
    table(["Room", "Game", "Phase", "Players", "Watching", ""], rows),
    rest > 0 && el("p", { class: "note" }, `and ${rest} more`),
  ];
}
