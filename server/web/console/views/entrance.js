// Gets into the room that the address names, or says why it cannot.
import { fragmentOf, rewriteFragment, serverUrl } from "../address.js";
import { admin, listings } from "../api.js";
import { Client, GamekeeperError } from "../client.js";
import { button, div, el, form } from "../dom.js";
import { adminToken, playerName, playerToken } from "../identity.js";
import { Log } from "../panels/log.js";
import { messageOf } from "../words.js";
import { LiveRoom } from "./live_room.js";

/** @import {Room} from "../client.js" */
/** @import {Page} from "../main.js" */

/** The fields of `#create=` that are not the room's options. */
const requestFields = ["create", "team", "public"];

/** @param {URLSearchParams} fields */
function optionsOf(fields) {
  const options = [...fields].filter(([name, value]) => !requestFields.includes(name) && value !== "");
  return Object.fromEntries(
    options.map(([name, value]) => [name, Number.isFinite(Number(value)) ? Number(value) : value]),
  );
}

/** @param {URLSearchParams} fields @param {Log} log @returns {Promise<Room>} */
async function enter(fields, log) {
  const onTraffic = log.add.bind(log);
  const entry = { subscribe: ["*"], auth: playerToken.get() };
  const watched = fields.get("watch");
  if (watched !== null)
    return new Client(serverUrl, { onTraffic, storage: null }).watch({
      ...entry,
      room: watched,
      admin: adminToken.get(),
    });

  const client = new Client(serverUrl, { onTraffic });
  const applicant = { ...entry, name: playerName.get(), team: fields.get("team") || undefined };
  const code = fields.get("room");
  if (code !== null) {
    const resumed = await client.resume();
    if (resumed?.code === code.toUpperCase()) return resumed;
    await resumed?.leave();
    return client.join({ ...applicant, room: code });
  }
  const created = fields.get("create");
  if (created !== null)
    return client.create({ ...applicant, game: created, options: optionsOf(fields), public: fields.has("public") });
  return client.join({ ...applicant, game: fields.get("play") ?? "" });
}

/** @param {Page} page @param {unknown} error */
function refusalOf({ fields, reload }, error) {
  const code = error instanceof GamekeeperError ? error.code : "";
  const why = el("p", { role: "alert" }, messageOf(error));
  if (code === "auth_required" || code === "bad_auth") {
    const signIn = (/** @type {Record<string, string>} */ { token }) => {
      playerToken.set(token);
      reload();
    };
    return div(
      "card dialog",
      el("h2", {}, "This server wants to know who you are"),
      why,
      form(
        signIn,
        el("input", { name: "token", type: "password", "aria-label": "JWT", placeholder: "Your JWT", required: true }),
        el("button", { class: "primary" }, "Continue"),
      ),
    );
  }
  const room = fields.get("room");
  return div(
    "card dialog",
    el("h2", {}, "Could not enter the room"),
    why,
    div(
      "buttons",
      code === "room_full" &&
        room !== null &&
        el("a", { class: "button primary", href: fragmentOf({ watch: room }) }, "Watch instead"),
      button("Try again", reload),
      el("a", { class: "button", href: "#" }, "All games"),
    ),
  );
}

/** @param {Page} page */
export async function showEntrance(page) {
  const { main, fields, signal } = page;
  main.append(div("card dialog", el("h2", {}, "Connecting…")));
  const log = new Log();
  try {
    // A wrong admin token is forgotten here, and the visitor then enters as anybody does.
    const [games] = await Promise.all([listings.games(), adminToken.get() && admin("GET", ["nodes"]).catch(() => {})]);
    const room = await enter(fields, log);
    if (signal.aborted) return await room.leave();
    signal.onabort = () => room.leave();
    rewriteFragment(room.playerId === undefined ? { watch: room.code } : { room: room.code });
    const live = new LiveRoom(
      page,
      room,
      log,
      games.find(({ name }) => name === room.game),
    );
    // Somebody who pressed Play and found nobody else has no reason to wait.
    if (fields.has("play") && room.state.phase === "lobby" && Object.keys(room.state.players).length === 1)
      live.attempt(room.start());
  } catch (error) {
    main.replaceChildren(refusalOf(page, error));
  }
}
