// The stick and the buttons for fingers. The style sheet shows them only on a touch screen.
import { div, el } from "../dom.js";

/** @import {Controls} from "./controls.js" */
/** @import {Scheme, Way} from "./schemes.js" */

/** @param {Controls} controls */
function stickFor(controls) {
  const stick = el("div", { class: "stick", "aria-label": "Move" }, div("knob"));
  const lean = (x = 0, y = 0) => {
    stick.style.setProperty("--x", String(x));
    stick.style.setProperty("--y", String(y));
    controls.lean(x, y);
  };
  stick.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!stick.hasPointerCapture(pointerId)) return;
    const { left, top, width } = stick.getBoundingClientRect();
    const [x, y] = [clientX - left - width / 2, clientY - top - width / 2];
    const reach = Math.max(width / 3, Math.hypot(x, y));
    lean(x / reach, y / reach);
  };
  stick.onpointerdown = (event) => {
    stick.setPointerCapture(event.pointerId);
    stick.onpointermove?.(event);
  };
  stick.onpointerup = stick.onpointercancel = () => lean();
  return stick;
}

/** @param {Controls} controls @param {Way} way @param {string} label */
function pedalFor(controls, way, label) {
  const pedal = el("button", { type: "button", class: `pedal ${way}`, "aria-label": label });
  pedal.onpointerdown = ({ pointerId }) => {
    pedal.setPointerCapture(pointerId);
    controls.hold(label, way);
  };
  pedal.onpointerup = pedal.onpointercancel = () => controls.hold(label);
  pedal.oncontextmenu = (event) => event.preventDefault();
  return pedal;
}

/** @param {Scheme} scheme @param {Controls} controls */
export const touchControls = ({ buttons }, controls) =>
  buttons
    ? div(
        "touch pedals",
        buttons.map((group) =>
          div(
            "group",
            group.map(([way, label]) => pedalFor(controls, way, label)),
          ),
        ),
      )
    : div("touch", stickFor(controls));
