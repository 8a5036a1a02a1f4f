// The first page: the server's games, and its public rooms.
import { fragmentOf, goTo } from "../address.js";
import { listings, poll } from "../api.js";
import { button, div, el, form, redraw, section, span } from "../dom.js";
import { posterOf } from "../draw/poster.js";
import { playerName } from "../identity.js";
import { difficulties } from "../panels/commands.js";
import { countOf, titleOf } from "../words.js";
import { roomTable } from "./room_table.js";

/** @import {GameListing} from "../../../../protocol/clients/js/protocol.js" */
/** @import {Members} from "../scene.js" */

const longestNameBytes = 64;
/** Long enough to send a link and have it opened. The host can start sooner. */
const privateLobbySeconds = 120;

/** @param {string} label @param {HTMLElement} input */
const field = (label, input) => el("label", { class: "field" }, span("", label), input);

/** @param {string} name @param {string[]} choices The empty one leaves it to the game. */
const choice = (name, choices) =>
  el(
    "select",
    { name },
    ["", ...choices].map((value) => el("option", { value }, titleOf(value || "as the game has it"))),
  );

/** @param {Members} game @param {HTMLElement} main */
function askForOptions(game, main) {
  const teams = game.teams
    .filter((/** @type {Members} */ { seats }) => seats > 0)
    .map((/** @type {Members} */ { name }) => name);
  const numbers = Object.entries(game.options).map(([name, { default: usual, min, above, max }]) =>
    field(
      titleOf(name),
      el("input", {
        name,
        type: "number",
        step: "any",
        min: min ?? above,
        max,
        placeholder: usual,
        value: name === "lobbySeconds" && privateLobbySeconds,
      }),
    ),
  );
  const create = (/** @type {Record<string, string>} */ fields) =>
    goTo({ create: game.name, ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) });
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { class: "card" },
    el("h2", {}, `New ${game.name} room`),
    form(
      create,
      field("Difficulty", choice("difficulty", difficulties)),
      teams.length > 1 && field("Your team", choice("team", teams)),
      numbers,
      field("List it publicly", el("input", { name: "public", type: "checkbox" })),
      div(
        "buttons",
        button("Cancel", () => dialog.close()),
        el("button", { class: "primary" }, "Create"),
      ),
    ),
  );
  dialog.onclose = () => dialog.remove();
  main.append(dialog);
  dialog.showModal();
}

/** @param {GameListing} game @param {HTMLElement} main */
function cardOf(game, main) {
  const { name, rules, description, seats, bots } = game;
  const play = fragmentOf({ play: name });
  return el(
    "article",
    { class: "game" },
    el("a", { href: play, tabindex: -1, "aria-hidden": "true" }, posterOf(game)),
    div(
      "about",
      el("h3", {}, titleOf(name), span("badge", `${countOf(seats, "seat")} · ${countOf(bots, "bot")}`)),
      el("p", {}, description ?? `A game with the ${rules} rules.`),
      div(
        "buttons",
        el("a", { class: "button primary", href: play, "aria-label": `Play ${name}` }, "Play"),
        button("New room…", () => askForOptions(game, main), { "aria-label": `New ${name} room` }),
      ),
    ),
  );
}

/** @param {import("../main.js").Page} page */
export function showHome({ main, signal }) {
  const [cards, rooms, trouble] = [div("games"), div(""), el("p", { class: "trouble", role: "alert" })];
  const name = el("input", { value: playerName.get(), autocomplete: "nickname" });
  name.oninput = () => {
    const { read } = new TextEncoder().encodeInto(name.value, new Uint8Array(longestNameBytes));
    if (read < name.value.length) name.value = name.value.slice(0, read);
    playerName.set(name.value);
  };
  main.append(
    div(
      "page",
      div(
        "heading",
        div("", el("h1", {}, "Pick a game"), el("p", {}, "Bots fill the other places, so you can start at once.")),
        field("Your name", name),
        form(
          ({ room }) => goTo({ room: room.trim() }),
          field(
            "Have a room code?",
            el("input", { name: "room", required: true, placeholder: "K7QM2XRD", autocomplete: "off" }),
          ),
          el("button", {}, "Join"),
        ),
      ),
      trouble,
      cards,
      section("Open rooms", rooms),
    ),
  );

  let shownGames = "";
  poll(
    2,
    signal,
    async () => {
      const [games, open] = await Promise.all([listings.games(), listings.rooms()]);
      redraw(rooms, roomTable(open, "Nobody is playing in public yet."));
      if (shownGames === JSON.stringify(games)) return;
      shownGames = JSON.stringify(games);
      cards.replaceChildren(...games.map((game) => cardOf(game, main)));
    },
    trouble,
  );
}
