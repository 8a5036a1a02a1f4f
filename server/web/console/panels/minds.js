// What each bot and NPC is thinking, in words, with everything about the one that is followed.
import { div, el, section, span } from "../dom.js";
import { colourOf } from "../draw/colours.js";
import { nameOfEntity, textOf, titleOf } from "../words.js";

/** @import {Members, Scene} from "../scene.js" */

const mostRows = 30;

/** @param {Members} state @param {Members} mind */
function detailsOf(state, { path, target, details, ...rest }) {
  const facts = {
    ...rest,
    target: target && nameOfEntity(state, target),
    path: path && `${path.length} points`,
    ...details,
  };
  const known = Object.entries(facts).filter(([, value]) => value !== undefined);
  return el(
    "dl",
    {},
    known.flatMap(([key, value]) => [el("dt", {}, titleOf(key)), el("dd", {}, textOf(value))]),
  );
}

/** @param {Scene} scene @param {import("../draw/stage.js").Stage} stage */
export function mindsOf({ state, figures, minds }, stage) {
  const { followed } = stage.director;
  const thinkers = figures.filter(({ id }) => minds?.entities[id]);
  const rows = thinkers
    .filter(({ id }, index) => index < mostRows || id === followed)
    .map((figure) => {
      const { id } = figure;
      const mind = minds?.entities[id] ?? {};
      const attributes = {
        type: "button",
        class: "line",
        "aria-pressed": String(id === followed),
        "--colour": colourOf(figure),
      };
      const line = el(
        "button",
        { ...attributes, onclick: () => stage.follow(id === followed ? undefined : id) },
        span("dot"),
        span("name", nameOfEntity(state, id)),
        span("badge", mind.brain),
        span("figure", titleOf(mind.state)),
      );
      return div("mind", line, id === followed && detailsOf(state, mind));
    });
  const more = thinkers.length > mostRows ? ` The first ${mostRows} of ${thinkers.length} are listed.` : "";
  return section(
    "Minds",
    rows,
    el(
      "p",
      { class: "note" },
      rows.length ? `Click one, here or in the picture, to follow it.${more}` : "No bot or NPC is here.",
    ),
  );
}
