// Finds a recording, on the server or in a file, and opens it.
import { fragmentOf } from "../address.js";
import { admin, adminFetch, poll } from "../api.js";
import { div, el, redraw, row, section, span, table } from "../dom.js";
import { adminToken } from "../identity.js";
import { Recording } from "../recording.js";
import { messageOf, sizeOf } from "../words.js";
import { Replay } from "./replay.js";
import { adminTokenForm } from "./token_form.js";

/** @import {Page} from "../main.js" */
/** @import {Members} from "../scene.js" */

const mostRows = 200;
const largestFileBytes = 256 * 2 ** 20;

/** @param {Page} page @param {string} name @param {() => Promise<Blob>} load */
async function open(page, name, load) {
  page.main.replaceChildren(div("card dialog", el("h2", {}, "Reading the recording…")));
  try {
    const file = await load();
    if (file.size > largestFileBytes) throw new Error(`it has ${sizeOf(file.size)}, which no recording does`);
    const recording = await Recording.read(new Uint8Array(await file.arrayBuffer()));
    if (!page.signal.aborted) new Replay(page, recording);
  } catch (error) {
    page.main.replaceChildren(
      div(
        "card dialog",
        el("h2", {}, "Could not open the recording"),
        el("p", { role: "alert" }, `${name}: ${messageOf(error)}`),
        el("a", { class: "button", href: fragmentOf({ view: "recordings" }) }, "All recordings"),
      ),
    );
  }
}

/** @param {Members[]} recordings */
function recordingTable(recordings) {
  if (!recordings.length)
    return [el("p", { class: "empty" }, 'None yet. A game with "record": true in its file keeps every round.')];
  const rows = recordings
    .slice(0, mostRows)
    .map(({ name, bytes, modifiedAt }) =>
      row([
        el("code", {}, name),
        new Date(typeof modifiedAt === "number" ? 1000 * modifiedAt : modifiedAt).toLocaleString(),
        sizeOf(bytes),
        span(
          "buttons",
          el("a", { class: "button", href: fragmentOf({ recording: name }), "aria-label": `Open ${name}` }, "Open"),
        ),
      ]),
    );
  return [
    table(["Name", "Written", "Size", ""], rows),
    recordings.length > mostRows && el("p", { class: "note" }, `and ${recordings.length - mostRows} older`),
  ];
}

/** @param {Page} page */
const unlock = ({ reload }) =>
  adminTokenForm("The server's recordings show everything that fog hides, so they need the admin token.", reload);

/** @param {Page} page */
export function showRecording(page) {
  const name = page.fields.get("recording") ?? "";
  if (adminToken.get()) open(page, name, async () => (await adminFetch("GET", ["recordings", name])).blob());
  else page.main.append(div("card dialog", el("h2", {}, "Recording"), unlock(page)));
}

/** @param {Page} page */
export function showRecordings(page) {
  const opened = new AbortController();
  /** @param {FileList | null | undefined} files */
  const choose = (files) => {
    const file = files?.[0];
    if (!file) return;
    opened.abort();
    // So that the back button, and any link to this list, closes the file.
    history.pushState(null, "", fragmentOf({ view: "recordings", file: file.name }));
    open(page, file.name, async () => file);
  };
  const picker = el("input", { type: "file", "aria-label": "Recording file" });
  picker.onchange = () => choose(picker.files);
  const drop = el(
    "label",
    { class: "drop" },
    el("b", {}, "Drop a recording here, or choose one"),
    el("small", {}, "It is read in this browser, and sent nowhere."),
    picker,
  );
  drop.ondragover = (event) => event.preventDefault();
  drop.ondrop = (event) => {
    event.preventDefault();
    choose(event.dataTransfer?.files);
  };
  const [list, trouble] = [div(""), el("p", { class: "trouble", role: "alert" })];
  page.main.append(
    div(
      "page",
      el("h1", {}, "Recordings"),
      drop,
      section("On this server", trouble, adminToken.get() ? list : unlock(page)),
    ),
  );
  if (!adminToken.get()) return;
  page.signal.onabort = () => opened.abort();
  poll(
    5,
    opened.signal,
    async () => {
      if (adminToken.get()) redraw(list, recordingTable((await admin("GET", ["recordings"])).recordings));
      else page.reload();
    },
    trouble,
  );
}
