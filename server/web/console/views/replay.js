// Plays a recording, with a bar to scrub through it.
import { fragmentOf } from "../address.js";
import { button, div, el, redraw, span } from "../dom.js";
import { clamp } from "../draw/camera.js";
import { modesOf } from "../panels/commands.js";
import { standingsOf } from "../panels/standings.js";
import { sceneOf } from "../scene.js";
import { clockOf, titleOf } from "../words.js";
import { Theatre } from "./theatre.js";

/** @import {Page} from "../main.js" */
/** @import {Recording} from "../recording.js" */

const speeds = [0.25, 0.5, 1, 2, 4, 8];

export class Replay {
  #recording;
  #theatre = new Theatre();
  /** The tick on show, with its fraction. */
  #position = 0;
  #playing = true;
  #toggle = button("Pause", () => this.#togglePlay(), { class: "primary" });
  #slider;
  #time = el("output", { "aria-label": "Time", "aria-live": "off" });
  #speed = el(
    "select",
    { "aria-label": "Speed" },
    speeds.map((value) => el("option", { value, selected: value === 1 }, `${value}×`)),
  );

  /** @param {Page} page @param {Recording} recording */
  constructor(page, recording) {
    const { replica, header, firstTick, lastTick, playTick } = recording;
    const theatre = this.#theatre;
    this.#recording = recording;
    const slider = (this.#slider = el("input", { type: "range", min: firstTick, max: lastTick, "aria-label": "Tick" }));
    slider.oninput = () => this.#scrub(slider.valueAsNumber);
    theatre.footer.append(div("card transport", this.#toggle, slider, this.#time, this.#speed));
    document.title = `${titleOf(replica.game)} recording · Gamekeeper`;
    page.main.replaceChildren(theatre.element);
    page.bar.append(
      span("title", `${titleOf(replica.game)}, round ${header.round}`),
      span("badge", recording.whole ? "recording" : "cut short"),
      el("a", { class: "button", href: fragmentOf({ view: "recordings" }) }, "Close"),
    );
    replica.on("state", () => theatre.stage.touch());
    addEventListener("keydown", (event) => this.#press(event), { signal: page.signal });
    this.#moveTo(playTick ?? firstTick);
    theatre.run(
      {
        advance: (seconds) => this.#advance(seconds),
        refresh: () => this.#refresh(),
        tabs: { Room: (scene, panel) => redraw(panel, standingsOf(scene, theatre.stage), modesOf(scene)) },
      },
      page.signal,
    );
  }

  /** The state is that of the next whole tick, so that entities can be drawn on their way to it.
   * @param {number} tick */
  #moveTo(tick) {
    const recording = this.#recording;
    this.#position = clamp(tick, recording.firstTick, recording.lastTick);
    this.#slider.valueAsNumber = Math.ceil(this.#position);
    return recording.seek(Math.ceil(this.#position));
  }

  /** @param {number} tick */
  #scrub(tick) {
    this.#playing = false;
    this.#moveTo(tick);
  }

  #togglePlay() {
    this.#playing = !this.#playing;
    if (this.#playing && this.#position === this.#recording.lastTick) this.#moveTo(this.#recording.firstTick);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.target !== document.body && !(event.target === this.#slider && event.code === "Space")) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.code];
    if (step)
      this.#scrub(Math.ceil(this.#position) + step * (event.shiftKey ? 5 * this.#recording.replica.tickRate : 1));
    else if (event.code === "Space") this.#togglePlay();
  }

  /** @param {number} seconds */
  #advance(seconds) {
    const { replica, lastTick } = this.#recording;
    if (this.#playing) {
      const events = this.#moveTo(this.#position + seconds * replica.tickRate * Number(this.#speed.value));
      for (const event of events) this.#theatre.announce(event, replica.state);
      this.#playing = this.#position < lastTick;
    }
    return sceneOf(replica, { tick: this.#position, drawnTick: this.#position, seesAll: true });
  }

  #refresh() {
    const { replica, firstTick, lastTick } = this.#recording;
    const timeOf = (tick = 0) => clockOf((tick - firstTick) / replica.tickRate, 1);
    redraw(this.#toggle, this.#playing ? "Pause" : "Play");
    redraw(this.#time, `${timeOf(this.#position)} / ${timeOf(lastTick)}`);
  }
}
