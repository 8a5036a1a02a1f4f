// The layout that a live room and a recording share: the picture, what lies over it, and tabs beside it.
import { button, div, el, redraw } from "../dom.js";
import { clamp } from "../draw/camera.js";
import { Stage } from "../draw/stage.js";
import { newsOf } from "../panels/news.js";
import { centrepieceOf, clockAndModesOf, hudOf } from "../panels/overlay.js";
import { messageOf } from "../words.js";

/** @import {Child} from "../dom.js" */
/** @import {Members, Scene} from "../scene.js" */

/**
 * @typedef {object} Show
 * @property {(seconds: number) => Scene} advance Called on every frame.
 * @property {(scene: Scene) => void} refresh Called when the text is brought up to date.
 * @property {Record<string, (scene: Scene, panel: HTMLElement) => void>} tabs Each fills the panel when chosen.
 * @property {(scene: Scene) => Child} [centrepiece] In place of the phase's.
 */

/** Text is brought up to date less often than the picture. */
const refreshMilliseconds = 125;
/** A longer gap between frames means that the page was hidden. */
const longestFrameSeconds = 0.25;
const noticeMilliseconds = 3500;
const mostNotices = 4;

export class Theatre {
  stage = new Stage();
  /** For controls along the bottom of the picture. */
  footer = div("footer");
  /** For controls above the tabs. */
  toolbar = div("toolbar");

  #hud = el("div", { class: "hud", role: "group", "aria-label": "HUD" });
  #top = div("top");
  #centre = div("centre");
  #notices = el("div", { class: "notices", role: "status" });
  #tabList = el("div", { class: "tabs", role: "tablist" });
  #panel = el("div", { class: "panel", role: "tabpanel" });
  #tab = "";

  element = div(
    "theatre",
    div("arena", this.stage.canvas, div("overlay", this.#hud, this.#top, this.#notices, this.#centre, this.footer)),
    el("aside", {}, this.#tabList, this.toolbar, this.#panel),
  );

  get tab() {
    return this.#tab;
  }

  /** @param {string} text @param {"loud" | "trouble" | "plain"} [manner] */
  notify(text, manner = "plain") {
    if (this.#notices.lastChild?.textContent === text) this.#notices.lastChild.remove();
    const notice = div(`notice ${manner}`, text);
    this.#notices.append(notice);
    if (this.#notices.childElementCount > mostNotices)
      (this.#notices.querySelector(".plain") ?? this.#notices.firstChild)?.remove();
    setTimeout(() => notice.remove(), noticeMilliseconds);
  }

  /** @param {Members} event @param {Members} state */
  announce(event, state) {
    const { text, loud, burst, label } = newsOf(event, state, state.you.entity);
    if (text) this.notify(text, loud ? "loud" : "plain");
    if (burst) this.stage.burst(event.entity, burst, label);
  }

  /** @param {Show} show @param {AbortSignal} signal */
  run(show, signal) {
    this.#tab = Object.keys(show.tabs)[0];
    let [last, refreshAt] = [performance.now(), 0];
    const frame = (/** @type {number} */ now) => {
      if (signal.aborted) return;
      const seconds = clamp((now - last) / 1000, 0, longestFrameSeconds);
      last = now;
      try {
        const scene = show.advance(seconds);
        this.stage.draw(scene, seconds);
        if (now >= refreshAt) {
          refreshAt = now + refreshMilliseconds;
          this.#refresh(show, scene);
        }
        requestAnimationFrame(frame);
      } catch (error) {
        redraw(
          this.#centre,
          div("card dialog trouble", el("h2", {}, "The console cannot draw this game"), el("p", {}, messageOf(error))),
        );
        throw error;
      }
    };
    requestAnimationFrame(frame);
  }

  /** @param {Show} show @param {Scene} scene */
  #refresh(show, scene) {
    redraw(this.#hud, hudOf(scene));
    redraw(this.#top, clockAndModesOf(scene));
    redraw(this.#centre, show.centrepiece?.(scene) || centrepieceOf(scene));
    redraw(
      this.#tabList,
      Object.keys(show.tabs).map((name) =>
        button(name, () => this.#choose(name), { role: "tab", "aria-selected": String(name === this.#tab) }),
      ),
    );
    if (this.#panel.offsetParent) show.tabs[this.#tab](scene, this.#panel);
    show.refresh(scene);
  }

  /** On a narrow screen the panel is a drawer, which the chosen tab opens and shuts.
   * @param {string} name */
  #choose(name) {
    this.element.classList.toggle("drawn", name === this.#tab ? undefined : true);
    this.#tab = name;
    this.#panel.replaceChildren();
  }
}
