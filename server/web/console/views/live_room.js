// A room that is played or watched.
import { fragmentOf, linkTo } from "../address.js";
import { button, div, el, redraw, span } from "../dom.js";
import { adminToken } from "../identity.js";
import { Controls } from "../input/controls.js";
import { bindActions, schemeOf } from "../input/schemes.js";
import { touchControls } from "../input/touch.js";
import { difficultyOf, modesOf, playersOf } from "../panels/commands.js";
import { mindsOf } from "../panels/minds.js";
import { standingsOf } from "../panels/standings.js";
import { sceneOf } from "../scene.js";
import { countOf, messageOf, titleOf } from "../words.js";
import { Overseer } from "./overseer.js";
import { Theatre } from "./theatre.js";
import { adminTokenForm } from "./token_form.js";

/** @import {Room} from "../client.js" */
/** @import {Page} from "../main.js" */
/** @import {Commander} from "../panels/commands.js" */
/** @import {Log} from "../panels/log.js" */
/** @import {Members, Scene} from "../scene.js" */

export class LiveRoom {
  #page;
  #room;
  #theatre = new Theatre();
  /** @type {string[]} */
  #teams;
  #actions;
  #scheme;
  #actionBar = div("actions");
  /** @type {Controls | undefined} */
  #controls;
  /** @type {Overseer | undefined} */
  #overseer;

  /** @param {Page} page @param {Room} room @param {Log} log @param {Members} [listing] The game's, from /api/games. */
  constructor(page, room, log, listing) {
    const theatre = this.#theatre;
    this.#page = page;
    this.#room = room;
    this.#teams = listing?.teams.map((/** @type {Members} */ { name }) => name) ?? [];
    this.#scheme = schemeOf(room.world);
    this.#actions = bindActions(listing?.actions ?? [], room.world, room.state.players[room.playerId ?? ""]?.team);
    document.title = `${titleOf(room.game)} · Gamekeeper`;
    page.main.replaceChildren(theatre.element);
    theatre.footer.append(this.#actionBar);
    log.onSend = (text) => room.send(text);
    room.on("state", () => theatre.stage.touch());
    room.on("event", (event) => theatre.announce(event, room.state));
    room.on("error", ({ message }) => theatre.notify(message, "trouble"));
    if (room.playerId !== undefined) this.#takeControls();
    if (adminToken.get()) this.#oversee();
    theatre.run(
      {
        advance: () => this.#advance(),
        refresh: (scene) => this.#refresh(scene),
        centrepiece: (scene) => this.#troubleCard() || this.#lobbyCard(scene),
        tabs: {
          Room: (scene, panel) => this.#fillRoomTab(scene, panel),
          Minds: (scene, panel) => this.#fillMindsTab(scene, panel),
          Messages: (_, panel) => {
            if (!panel.firstChild) panel.append(log.element);
            log.refresh();
          },
        },
      },
      page.signal,
    );
  }

  /** Shows a refusal, if one comes.
   * @param {Promise<unknown>} request */
  attempt(request) {
    request.catch((error) => this.#theatre.notify(messageOf(error), "trouble"));
  }

  #takeControls() {
    const room = this.#room;
    const player = { input: room.input.bind(room), act: (name = "") => this.attempt(room.action(name)) };
    const controls = (this.#controls = new Controls(this.#scheme, this.#actions, player, this.#page.signal));
    room.on("phase", (phase) => phase === "playing" && controls.repeat());
    this.#theatre.footer.append(touchControls(this.#scheme, controls));
  }

  #oversee() {
    const overseer = (this.#overseer = new Overseer(this.#room, () => this.#theatre.stage.touch()));
    const lookAway = () => overseer.look(false).catch(() => {});
    const { signal } = this.#page;
    signal.addEventListener("abort", lookAway);
    // A hidden page gets no frames, and the next one looks again.
    document.addEventListener("visibilitychange", () => document.hidden && overseer.looking && lookAway(), { signal });
  }

  #advance() {
    const overseer = this.#overseer;
    const looking = this.#theatre.tab === "Minds" && this.#room.status !== "closed";
    if (overseer && overseer.looking !== looking) this.attempt(overseer.look(looking));
    this.#controls?.readGamepad();
    return sceneOf(overseer?.eyes ?? this.#room, {
      you: this.#room.state.you,
      seesAll: Boolean(overseer?.eyes),
      minds: overseer?.minds,
    });
  }

  /** @returns {Commander | undefined} */
  #commander() {
    const [room, overseer] = [this.#room, this.#overseer];
    if (overseer) {
      return {
        start: () => this.attempt(overseer.command("start")),
        mode: (action, mode) => this.attempt(overseer.command("mode", { action, mode })),
        difficulty: (difficulty, team) => this.attempt(overseer.command("difficulty", { difficulty, team })),
        kick: (player) => this.attempt(overseer.kick(player)),
      };
    }
    if (!room.isHost) return undefined;
    return {
      start: () => this.attempt(room.start()),
      mode: (action, mode) => this.attempt(room.commandMode(action, mode)),
      difficulty: (difficulty, team) => this.attempt(room.setDifficulty(difficulty, team)),
    };
  }

  /** @param {Scene} scene @param {HTMLElement} panel */
  #fillRoomTab(scene, panel) {
    const commander = this.#commander();
    const commands = commander ? [difficultyOf(scene, commander, this.#teams), playersOf(scene, commander)] : [];
    redraw(panel, standingsOf(scene, this.#theatre.stage), modesOf(scene, commander), commands);
  }

  /** @param {Scene} scene @param {HTMLElement} panel */
  #fillMindsTab(scene, panel) {
    if (this.#overseer) return redraw(panel, mindsOf(scene, this.#theatre.stage));
    // A spectator sees everything only if it gave the token as it entered.
    const unlock = this.#controls ? () => this.#oversee() : this.#page.reload;
    if (!panel.firstChild)
      panel.append(
        adminTokenForm(
          "See what each bot and NPC sees, remembers and plans. Pause the room, and step it tick by tick.",
          unlock,
        ),
      );
  }

  /** @param {Scene} scene */
  #refresh(scene) {
    const [room, overseer] = [this.#room, this.#overseer];
    const status = room.status === "connected" ? `${Math.round(room.latency * 1000)} ms` : titleOf(room.status);
    redraw(
      this.#page.bar,
      span("title", titleOf(room.game)),
      el("code", { "aria-label": "Room code" }, room.code),
      el("span", { class: `link ${room.status}`, title: "Round trip, with the wait for a tick" }, status),
      button("Invite", () => this.#invite(), { class: "primary" }),
      el("a", { class: "button", href: "#" }, "Leave"),
    );
    const command = (verb = "") =>
      button(titleOf(verb), () => overseer && this.attempt(overseer.command(verb)), {
        "aria-label": `${titleOf(verb)} the room`,
      });
    redraw(
      this.#theatre.toolbar,
      overseer
        ? [command(room.paused ? "resume" : "pause"), command("step"), span("figure", `tick ${Math.floor(room.now)}`)]
        : [],
    );
    redraw(this.#actionBar, this.#controls ? this.#actionsOf(scene) : this.#spectatorsHint(scene));
  }

  /** @param {Scene} scene */
  #actionsOf({ replica, you, state, tick }) {
    const buttons = this.#actions.map(({ name, key }) => {
      const wait = Math.max(
        replica.secondsUntil(you.hud?.[`${name}ReadyAt`], tick),
        replica.mode(name, state.entities[you.entity ?? ""], tick).cooldown,
      );
      const act = () => this.attempt(this.#room.action(name));
      // A finger acts as it lands, since a second one, beside the one that steers, makes no click.
      const press = (/** @type {PointerEvent} */ { type, detail }) => (type === "pointerdown" || detail === 0) && act();
      return el(
        "button",
        {
          type: "button",
          class: wait > 0 ? "action cooling" : "action",
          "aria-label": titleOf(name),
          onpointerdown: press,
          onclick: press,
        },
        el("kbd", {}, key?.replace(/Key|Digit/, "")),
        titleOf(name),
        wait > 0 && el("b", {}, Math.ceil(wait)),
      );
    });
    return [span("hint keys", this.#scheme.hint), ...buttons];
  }

  /** @param {Scene} scene */
  #spectatorsHint({ world, seesAll }) {
    const hint = world.fog && !seesAll ? "Fog hides the players from spectators" : "Click somebody to follow them";
    return [
      span("hint", hint),
      el("a", { class: "button action", href: fragmentOf({ room: this.#room.code }) }, "Join"),
    ];
  }

  async #invite() {
    const link = linkTo({ room: this.#room.code });
    try {
      await navigator.clipboard.writeText(link);
      this.#theatre.notify("The link to this room is copied");
    } catch {
      // Only a secure page may use the clipboard, and a server on the local network is not one.
      prompt("Send this link to a friend", link);
    }
  }

  #troubleCard() {
    const { status, error } = this.#room;
    if (status === "connected") return undefined;
    const closed = status === "closed";
    return el(
      "div",
      { class: "card dialog trouble", role: "alert" },
      el("h2", {}, closed ? "Disconnected" : "Connection lost. Reconnecting…"),
      el("p", {}, error?.message),
      closed &&
        div("buttons", button("Enter again", this.#page.reload), el("a", { class: "button", href: "#" }, "All games")),
    );
  }

  /** @param {Scene} scene */
  #lobbyCard({ state }) {
    const commander = this.#commander();
    return (
      state.phase === "lobby" &&
      div(
        "card dialog",
        el("h2", {}, `${countOf(Object.keys(state.players).length, "player")} in the lobby`),
        el("p", {}, "This link brings a friend in:"),
        el("code", { class: "share", "aria-label": "Link to this room" }, linkTo({ room: this.#room.code })),
        div(
          "buttons",
          button("Copy link", () => this.#invite()),
          commander && button("Start now", commander.start, { class: "primary" }),
        ),
      )
    );
  }
}
