// The admin's page: the server's load, every room, and its nodes.
import { goTo } from "../address.js";
import { admin, listings, poll } from "../api.js";
import { button, div, el, redraw, row, section, table } from "../dom.js";
import { adminToken } from "../identity.js";
import { Graphs } from "../panels/graphs.js";
import { messageOf, titleOf } from "../words.js";
import { roomTable } from "./room_table.js";
import { adminTokenForm } from "./token_form.js";

/** @import {Members} from "../scene.js" */

/** @param {Members[]} nodes */
const nodeTable = (nodes) =>
  table(
    ["Node", "Address", "Status", "Rooms", "Players", "Watching"],
    nodes.map(({ node, url, draining, rooms, players, spectators }) =>
      row([el("code", {}, node), url, draining ? "Draining" : "Serving", rooms, players, spectators]),
    ),
  );

/** @param {import("../main.js").Page} page */
export function showAdmin({ main, bar, signal, reload }) {
  if (!adminToken.get()) {
    main.append(
      div(
        "card dialog",
        el("h2", {}, "Admin"),
        adminTokenForm("See every room, the server's load, and what the AI is thinking.", reload),
      ),
    );
    return;
  }
  const [charts, rooms, nodes, openers] = [div("graphs"), div(""), div(""), div("buttons")];
  const [trouble, refusal] = [0, 1].map(() => el("p", { class: "trouble", role: "alert" }));
  const filter = el("input", { type: "search", "aria-label": "Filter rooms", placeholder: "Filter by code or game" });
  const lock = () => {
    adminToken.set();
    reload();
  };
  bar.append(button("Forget the token", lock));
  main.append(
    div(
      "page",
      el("h1", {}, "Server"),
      trouble,
      charts,
      section("Rooms", div("tools", filter, openers), refusal, rooms),
      section("Nodes", nodes),
    ),
  );

  /** @param {Promise<unknown>} request */
  const attempt = async (request) => (refusal.textContent = await request.then(() => "", messageOf));
  const open = async (game = "") => goTo({ watch: (await admin("POST", ["rooms"], { game })).room });
  attempt(
    listings.games().then((games) =>
      redraw(
        openers,
        el("small", {}, "Open a room:"),
        games.map(({ name }) =>
          button(titleOf(name), () => attempt(open(name)), { "aria-label": `Open a room of ${name}` }),
        ),
      ),
    ),
  );
  const closer = (/** @type {Members} */ { room }) =>
    button(
      "Close",
      () => confirm(`Close room ${room} for everybody in it?`) && attempt(admin("DELETE", ["rooms", room])),
      { class: "danger", "aria-label": `Close ${room}` },
    );

  const graphs = new Graphs();
  poll(
    1,
    signal,
    async () => {
      if (!adminToken.get()) return reload();
      /** @type {Members[]} */
      const list = (await admin("GET", ["nodes"])).nodes;
      graphs.add(list);
      redraw(charts, graphs.render());
      redraw(nodes, nodeTable(list));
      /** @type {Members[]} */
      const all = (await admin("GET", ["rooms"])).rooms;
      const wanted = filter.value.trim().toLowerCase();
      redraw(
        rooms,
        roomTable(
          all.filter(({ room, game }) => `${room} ${game}`.toLowerCase().includes(wanted)),
          wanted ? "No room matches." : "No room is open.",
          closer,
        ),
      );
    },
    trouble,
  );
}
