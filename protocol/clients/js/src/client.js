// The way in: a server's address, and the requests that enter a room.
import { GamekeeperError } from "./error.js";
import { Room } from "./room.js";

/** @import { ClientOptions, CreateRequest, GameListing, JoinRequest, RoomListing, Rules, Ticket, WatchRequest } from "../protocol.js" */
/** @import { Members } from "./merge.js" */

/** @type {(address: string | {href: string}) => URL} The address of `/ws`, from that or the server's own, in either scheme. */
function socketAddress(address) {
  const [, secure, rest] = /^(?:http|ws)(s?):\/\/(.+)/i.exec(String(address)) ?? [];
  if (!rest)
    throw new GamekeeperError("bad_address", `"${address}" is no server's address; use one like http://127.0.0.1:7350`);
  const url = new URL(`ws${secure}://${rest}`);
  url.pathname = url.pathname.replace(/(\/ws)?\/?$/, "/ws");
  url.hash = "";
  return url;
}

export class Client {
  #url;
  #options;

  /**
   * @param {string | {href: string}} address Such as `http://127.0.0.1:7350` or `wss://play.example.com/ws`.
   * @param {ClientOptions} [options]
   */
  constructor(address, options = {}) {
    this.#url = socketAddress(address).href;
    this.#options = options;
  }

  /**
   * Takes a seat: in a quick match of a `game`, or in a `room` by its code.
   * @template {Rules} [R=Rules]
   * @param {JoinRequest} request
   * @returns {Promise<Room<R>>}
   */
  join(request) {
    return this.#enter({ motion: "compact", ...request, type: "join" });
  }

  /**
   * Opens a new room, with you as its host.
   * @template {Rules} [R=Rules]
   * @param {CreateRequest} request
   * @returns {Promise<Room<R>>}
   */
  create(request) {
    return this.#enter({ motion: "compact", ...request, type: "create" });
  }

  /**
   * Spectates.
   * @template {Rules} [R=Rules]
   * @param {WatchRequest} request
   * @returns {Promise<Room<R>>}
   */
  watch(request) {
    return this.#enter({ motion: "compact", ...request, type: "watch" });
  }

  /**
   * Takes a seat back: by default the one that this tab had before it was reloaded.
   * @template {Rules} [R=Rules]
   * @param {Ticket} [ticket]
   * @returns {Promise<Room<R> | undefined>} Nothing when there is no such seat any more.
   */
  async resume(ticket = this.#keptTicket()) {
    try {
      return ticket && (await this.#enter({ ...ticket, type: "resume" }));
    } catch (error) {
      if (!(error instanceof GamekeeperError && ["bad_token", "room_not_found"].includes(error.code))) throw error;
      return undefined;
    }
  }

  /** @returns {Promise<GameListing[]>} */
  games() {
    return this.#list("games");
  }

  /** @returns {Promise<RoomListing[]>} The public ones. */
  rooms() {
    return this.#list("rooms");
  }

  /** @type {(request: Members) => Promise<Room<any>>} */
  async #enter(request) {
    const room = new Room(this.#url, this.#options, (ticket, valid) => this.#keepTicket(ticket, valid));
    await Room.enter(room, request);
    return room;
  }

  /** @param {string} name */
  async #list(name) {
    const url = new URL(`api/${name}`, this.#url.replace("ws", "http"));
    try {
      const reply = await fetch(url, { signal: AbortSignal.timeout(1000 * (this.#options.timeout ?? 10)) });
      const body = await reply.json();
      if (reply.ok) return body[name];
      throw new GamekeeperError(body.code, body.message);
    } catch (error) {
      throw error instanceof GamekeeperError
        ? error
        : new GamekeeperError("unreachable", `cannot read ${url}: ${error}`);
    }
  }

  /** @returns {Ticket | undefined} */
  #keptTicket() {
    return this.#withStorage((storage, key) => JSON.parse(storage.getItem(key) ?? "null")) ?? undefined;
  }

  /** @type {(ticket: Ticket, valid: boolean) => void} One ticket is kept for each server. */
  #keepTicket(ticket, valid) {
    if (valid) this.#withStorage((storage, key) => storage.setItem(key, JSON.stringify(ticket)));
    else if (this.#keptTicket()?.token === ticket.token) this.#withStorage((storage, key) => storage.removeItem(key));
  }

  /** @param {(storage: NonNullable<ClientOptions["storage"]>, key: string) => any} use */
  #withStorage(use) {
    try {
      const { storage = globalThis.window?.sessionStorage } = this.#options;
      return storage && use(storage, `gamekeeper ${this.#url}`);
    } catch {
      // A sandboxed frame or a full store throws. The game goes on, and only a reload loses the seat.
      return undefined;
    }
  }
}
