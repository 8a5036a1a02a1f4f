// Turns keys, touches and a gamepad into a room's inputs and actions.
import { clamp } from "../draw/camera.js";

/** @import {Members} from "../scene.js" */
/** @import {Intent, Scheme, Way} from "./schemes.js" */

/** By place on the keyboard, so WASD lies the same under every layout. @type {Map<string, Way>} */
const wayOfKey = new Map([
  ["ArrowUp", "up"],
  ["ArrowDown", "down"],
  ["ArrowLeft", "left"],
  ["ArrowRight", "right"],
  ["KeyW", "up"],
  ["KeyS", "down"],
  ["KeyA", "left"],
  ["KeyD", "right"],
]);

/** Buttons of the standard gamepad layout. @type {Map<number, Way>} */
const wayOfButton = new Map([
  [12, "up"],
  [13, "down"],
  [14, "left"],
  [15, "right"],
]);
const [brakeButton, throttleButton] = [6, 7];
/** The face buttons and the bumpers. */
const actionButtons = 6;
const deadZone = 0.15;
/** How far a stick must lean to name a way. */
const leastLean = 0.45;

/** @param {number} x @param {number} y @returns {Way | undefined} */
function wayOfStick(x, y) {
  if (Math.hypot(x, y) < leastLean) return undefined;
  if (Math.abs(x) > Math.abs(y)) return x > 0 ? "right" : "left";
  return y > 0 ? "down" : "up";
}

/** Whether the focus is on something that needs the key itself.
 * @param {KeyboardEvent} event */
function isTaken({ target, code, ctrlKey, metaKey, altKey }) {
  const wanting =
    code === "Space" ? "input, textarea, select, button:focus-visible, summary" : "input, textarea, select";
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.matches(wanting));
}

export class Controls {
  /** The way that each key, finger or button holds, the oldest first. @type {Map<string, Way>} */
  #held = new Map();
  #thumb = { x: 0, y: 0 };
  #pad = { x: 0, y: 0, throttle: 0, brake: 0 };
  /** @type {boolean[]} */
  #padPressed = [];
  #sent;
  #scheme;
  #actions;
  #player;

  /**
   * @param {Scheme} scheme
   * @param {{name: string, key?: string}[]} actions
   * @param {{input: (controls: Members) => void, act: (name: string) => void}} player
   * @param {AbortSignal} signal
   */
  constructor(scheme, actions, player, signal) {
    this.#scheme = scheme;
    this.#actions = actions;
    this.#player = player;
    this.#sent = JSON.stringify(scheme.controlsOf(this.#intent()));
    addEventListener("keydown", (event) => this.#press(event), { signal });
    addEventListener("keyup", ({ code }) => this.hold(code), { signal });
    // A key that is let go in another window sends no keyup to this one.
    addEventListener("blur", () => [...this.#held.keys()].forEach((source) => this.hold(source)), { signal });
    // A button that was clicked would keep the focus, and take the space bar.
    addEventListener(
      "pointerup",
      () => document.activeElement instanceof HTMLButtonElement && document.activeElement.blur(),
      { signal },
    );
  }

  /** @param {string} source @param {Way} [way] With none, it lets go. */
  hold(source, way) {
    if (way) this.#held.set(source, way);
    else this.#held.delete(source);
    this.#send();
  }

  /** @param {number} x @param {number} y The touch stick's lean. */
  lean(x, y) {
    this.#thumb = { x, y };
    this.#send();
  }

  /** Sends what is held again, as a new round's entity knows nothing of it. */
  repeat() {
    this.#sent = "";
    this.#send();
  }

  /** Gamepads have no events, so this is called on every frame. */
  readGamepad() {
    // A page that is not secure has no gamepads in some browsers.
    const pad = navigator.getGamepads?.().find((candidate) => candidate?.connected);
    const lean = (axis = 0) =>
      Math.abs(pad?.axes[axis] ?? 0) < deadZone ? 0 : Math.round((pad?.axes[axis] ?? 0) * 20) / 20;
    const depth = (index = 0) => pad?.buttons[index]?.value ?? 0;
    this.#pad = { x: lean(0), y: lean(1), throttle: depth(throttleButton), brake: depth(brakeButton) };
    const pressed = pad?.buttons.map((button) => button.pressed) ?? [];
    this.#actions
      .slice(0, actionButtons)
      .forEach(({ name }, index) => pressed[index] && !this.#padPressed[index] && this.#player.act(name));
    this.#padPressed = pressed;
    for (const [index, way] of wayOfButton) this.hold(`pad ${index}`, pressed[index] ? way : undefined);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const way = wayOfKey.get(event.code);
    const action = this.#actions.find(({ key }) => key === event.code);
    if ((!way && !action) || isTaken(event)) return;
    event.preventDefault();
    if (way) this.hold(event.code, way);
    else if (action && !event.repeat) this.#player.act(action.name);
  }

  /** @returns {Intent} */
  #intent() {
    const ways = [...this.#held.values()];
    const down = (/** @type {Way} */ way) => Number(ways.includes(way));
    const x = clamp(down("right") - down("left") + this.#thumb.x + this.#pad.x, -1, 1);
    const y = clamp(down("down") - down("up") + this.#thumb.y + this.#pad.y, -1, 1);
    const throttle = Math.max(down("up"), this.#pad.throttle);
    return { x, y, way: ways.at(-1) ?? wayOfStick(x, y), throttle, brake: Math.max(down("down"), this.#pad.brake) };
  }

  #send() {
    const controls = this.#scheme.controlsOf(this.#intent());
    const text = JSON.stringify(controls);
    if (controls && text !== this.#sent) this.#player.input(controls);
    this.#sent = text;
  }
}
