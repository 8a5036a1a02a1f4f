// An admin's hold on a room: commands over HTTP, and a view of everything in it, minds included.
import { serverUrl } from "../address.js";
import { admin } from "../api.js";
import { Client } from "../client.js";
import { adminToken, playerToken } from "../identity.js";

/** @import {Room} from "../client.js" */
/** @import {Minds} from "../scene.js" */

export class Overseer {
  /** Sees every entity. A player has one only while looking at minds. @type {Room | undefined} */
  eyes;
  /** @type {Minds | undefined} */
  minds;
  looking = false;

  #room;
  #onChange;
  /** They come only with the first minds. @type {Minds["guides"]} */
  #guides = {};
  /** Changes of `looking` are carried out one after another. */
  #changes = Promise.resolve();

  /** @param {Room} room A spectator's must have been entered with the admin token. @param {() => void} onChange */
  constructor(room, onChange) {
    this.#room = room;
    this.#onChange = onChange;
    if (room.playerId === undefined) this.#seeThrough(room);
  }

  /** @param {string} verb Such as `pause` or `mode`. @param {object} [body] */
  async command(verb, body) {
    await admin("POST", ["rooms", this.#room.code, verb], body);
    // Only a pong says whether the room is paused.
    await Promise.all([...new Set([this.#room, this.eyes])].map((room) => room?.request({ type: "ping" })));
  }

  /** @param {string} player */
  kick(player) {
    return admin("DELETE", ["rooms", this.#room.code, "players", player]);
  }

  /** The server works minds out only while somebody looks.
   * @param {boolean} on */
  look(on) {
    this.looking = on;
    const change = this.#changes.then(() => (on ? this.#open() : this.#shut()));
    this.#changes = change.catch(() => {});
    return change;
  }

  async #open() {
    const request = { room: this.#room.code, admin: adminToken.get(), auth: playerToken.get() };
    const eyes = this.eyes ?? this.#seeThrough(await new Client(serverUrl, { storage: null }).watch(request));
    await eyes.showMinds(true);
  }

  async #shut() {
    const { eyes } = this;
    if (eyes !== this.#room) this.eyes = undefined;
    this.minds = undefined;
    this.#onChange();
    await (eyes === this.#room ? eyes.showMinds(false) : eyes?.leave());
  }

  /** @param {Room} eyes */
  #seeThrough(eyes) {
    eyes.on("state", this.#onChange);
    eyes.on("minds", ({ entities = {}, guides }) => {
      Object.assign(this.#guides, guides);
      if (this.looking) this.minds = { entities, guides: this.#guides };
      this.#onChange();
    });
    return (this.eyes = eyes);
  }
}
