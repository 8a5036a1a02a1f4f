// The messages on the socket as they pass, and a box to send one.
import { div, el, form, span } from "../dom.js";

const mostLines = 200;
const longestLine = 4000;
/** Messages that come many times a second. */
const routine = { in: ["tick", "pong", "minds"], out: ["input", "ping"] };

/** Hides the values that would let somebody who sees the screen take the seat, or be the admin.
 * @param {string} text */
const withoutSecrets = (text) =>
  text.replace(/("(?:auth|admin)"\s*:\s*"|"token"\s*:\s*"(?=[^"]{16})|ticket=)(?:[^"\\]|\\.)*/g, "$1…");

export class Log {
  /** @type {(text: string) => void} */
  onSend = () => {};

  /** Lines that are not on the page yet. @type {{direction: string, type: string, text: string}[]} */
  #waiting = [];
  #lines = el("div", { class: "lines", role: "log", "aria-live": "off" });
  #everything = el("input", { type: "checkbox" });
  #frozen = el("input", { type: "checkbox" });

  element = div(
    "log",
    div("line", el("label", {}, this.#everything, "Ticks and inputs"), el("label", {}, this.#frozen, "Freeze")),
    this.#lines,
    form(
      ({ message }) => this.onSend(message),
      el("input", {
        name: "message",
        "aria-label": "Message",
        value: '{"type":"resync"}',
        maxlength: longestLine,
        required: true,
        autocomplete: "off",
        spellcheck: "false",
      }),
      el("button", {}, "Send"),
    ),
  );

  /** @param {"in" | "out"} direction @param {string} text */
  add(direction, text) {
    const type = /"type"\s*:\s*"(\w+)"/.exec(text)?.[1] ?? "?";
    const events = type === "tick" ? text.indexOf('"events":[') : -1;
    const everything = this.#everything.checked;
    if (this.#frozen.checked || (!everything && events < 0 && routine[direction].includes(type))) return;
    const shown =
      everything || events < 0 ? { type, text } : { type: "events", text: text.slice(events + '"events":'.length, -1) };
    if (this.#waiting.push({ direction, ...shown }) > mostLines) this.#waiting.shift();
  }

  /** Called only while the log is on show. */
  refresh() {
    if (!this.#waiting.length) return;
    const lines = this.#lines;
    const atEnd = lines.scrollTop + lines.clientHeight >= lines.scrollHeight - 20;
    for (const { direction, type, text } of this.#waiting.splice(0)) {
      const line = el(
        "div",
        { class: `message ${direction}`, "data-type": type },
        el("b", {}, type),
        span("text", withoutSecrets(text.slice(0, longestLine))),
      );
      line.onclick = () => getSelection()?.isCollapsed && line.classList.toggle("open");
      lines.append(line);
    }
    while (lines.childElementCount > mostLines) lines.firstElementChild?.remove();
    if (atEnd) lines.scrollTop = lines.scrollHeight;
  }
}
