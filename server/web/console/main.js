// Shows the view that the address names.
import { readFragment } from "./address.js";
import { takeTokensFromFragment } from "./identity.js";
import { showAdmin } from "./views/admin.js";
import { showEntrance } from "./views/entrance.js";
import { showHome } from "./views/home.js";
import { showRecording, showRecordings } from "./views/recordings.js";

/**
 * @typedef {object} Page
 * @property {HTMLElement} main Empty, and this view's alone.
 * @property {HTMLElement} bar Its part of the header.
 * @property {URLSearchParams} fields The fragment's.
 * @property {AbortSignal} signal Aborted when another view takes its place.
 * @property {() => void} reload
 */

let leaving = new AbortController();

/** The view, after the link in the header that it is under.
 * @param {URLSearchParams} fields @returns {[string, (page: Page) => unknown]} */
function viewOf(fields) {
  if (["play", "create", "room", "watch"].some((name) => fields.has(name))) return ["games", showEntrance];
  if (fields.has("recording")) return ["recordings", showRecording];
  if (fields.get("view") === "recordings") return ["recordings", showRecordings];
  return fields.get("view") === "admin" ? ["admin", showAdmin] : ["games", showHome];
}

/** A view that is still waiting for something then writes only to its own, discarded element.
 * @param {string} id */
function renew(id) {
  const old = /** @type {HTMLElement} */ (document.getElementById(id));
  const fresh = /** @type {HTMLElement} */ (old.cloneNode());
  old.replaceWith(fresh);
  return fresh;
}

function route() {
  takeTokensFromFragment();
  leaving.abort();
  leaving = new AbortController();
  const fields = readFragment();
  const [tab, show] = viewOf(fields);
  for (const link of document.querySelectorAll("header nav a"))
    link.ariaCurrent = link.id === `to-${tab}` ? "page" : null;
  document.title = "Gamekeeper";
  show({ main: renew("main"), bar: renew("bar"), fields, signal: leaving.signal, reload: route });
}

addEventListener("hashchange", route);
route();
