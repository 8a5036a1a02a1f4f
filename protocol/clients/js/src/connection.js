// One WebSocket: its entry into a room, and its requests with their replies.
import { GamekeeperError } from "./error.js";
import { callSafely } from "./listeners.js";
import { isObject, Parts } from "./merge.js";
import { checkProtocol } from "./replica.js";

/** @import { ClientOptions } from "../protocol.js" */
/** @import { Members } from "./merge.js" */

/** The server closes the connection of a larger message. */
const largestMessageBytes = 16384;
const mostOpenRequests = 1024;
/** What a browser reports for a connection that ended with no closing handshake. */
export const abnormalClose = 1006;

/** @type {(event: {code: number, reason: string}, url: string, opened: boolean) => GamekeeperError} */
function errorOfClose({ code, reason }, url, opened) {
  const [, stated, cause] = /^(\w+): (.*)/s.exec(reason) ?? /^(\w+)$/.exec(reason) ?? [];
  if (stated) return new GamekeeperError(stated, cause ?? stated, code);
  // The query is left out, since a redirect's holds a ticket.
  const address = url.split("?")[0];
  if (opened) return new GamekeeperError("connection_lost", `the connection to ${address} was lost`, code);
  return new GamekeeperError("unreachable", `cannot connect to ${address}; check that the server runs there`, code);
}

/** @type {(text: string) => unknown} What is not JSON is ignored, like any other message that is not known. */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export class Connection {
  /** @type {(message: Members) => void} Gets each whole message, from the welcome on, but for replies that are errors. */
  onMessage = () => {};
  /** @type {(error: GamekeeperError) => void} */
  onClose = () => {};

  #socket;
  #onTraffic;
  #parts = new Parts();
  /** @type {Map<string, {resolve: (reply: Members) => void, reject: (error: GamekeeperError) => void}>} */
  #requests = new Map();
  #nextId = 1;
  /** @type {string[] | undefined} What was sent before the socket opened. */
  #early = [];
  /** @type {GamekeeperError | undefined} */
  #closedBy;

  /**
   * @param {string} url
   * @param {ClientOptions} options
   */
  constructor(url, { WebSocket = globalThis.WebSocket, onTraffic }) {
    if (!WebSocket) {
      throw new GamekeeperError(
        "no_websocket",
        'there is no global WebSocket; pass the one from "ws" as the option WebSocket',
      );
    }
    this.#onTraffic = onTraffic;
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => {
      const early = this.#early ?? [];
      this.#early = undefined;
      for (const text of early) this.send(text);
    };
    socket.onmessage = (/** @type {{data: unknown}} */ event) => this.#read(String(event.data));
    socket.onclose = (/** @type {{code: number, reason: string}} */ event) =>
      this.close(errorOfClose(event, url, !this.#early));
    // Some WebSockets report a failure to connect with no close after it.
    socket.onerror = () => this.#early && this.close(errorOfClose({ code: abnormalClose, reason: "" }, url, false));
  }

  /** @param {string} text */
  send(text) {
    if (this.#closedBy) return;
    if (this.#early) {
      this.#early.push(text);
      return;
    }
    if (this.#onTraffic) callSafely(this.#onTraffic, "out", text);
    this.#socket.send(text);
  }

  /**
   * @param {Members} message
   * @returns {Promise<Members>} Its reply. An `error` rejects.
   */
  request(message) {
    return new Promise((resolve, reject) => {
      if (this.#closedBy) throw this.#closedBy;
      if (this.#requests.size >= mostOpenRequests) {
        throw new GamekeeperError("too_many_requests", `${mostOpenRequests} requests have no reply yet; wait for some`);
      }
      // Text, so that it cannot be mistaken for the number on a raw message.
      const id = `#${this.#nextId++}`;
      const text = JSON.stringify({ ...message, id });
      if (new TextEncoder().encode(text).length > largestMessageBytes) {
        throw new GamekeeperError("too_large", `a message may have ${largestMessageBytes} bytes; send less`);
      }
      this.#requests.set(id, { resolve, reject });
      this.send(text);
    });
  }

  /** @param {GamekeeperError} error What the open requests reject with. */
  close(error) {
    if (this.#closedBy) return;
    this.#closedBy = error;
    this.#socket.close();
    for (const { reject } of this.#requests.values()) reject(error);
    this.#requests.clear();
    this.onClose(error);
  }

  /** @param {string} text */
  #read(text) {
    if (this.#closedBy) return;
    if (this.#onTraffic) callSafely(this.#onTraffic, "in", text);
    try {
      const part = parse(text);
      const message = isObject(part) && this.#parts.add(part);
      if (message) this.#take(message);
    } catch (error) {
      const cause = `the server sent a message that makes no sense (${error}); check that it is a Gamekeeper server`;
      this.close(error instanceof GamekeeperError ? error : new GamekeeperError("bad_message", cause));
    }
  }

  /** @param {Members} message */
  #take(message) {
    if (message.type === "welcome") checkProtocol(message);
    const request = this.#requests.get(message.id);
    if (request) this.#requests.delete(message.id);
    if (request && message.type === "error") {
      request.reject(new GamekeeperError(message.code, message.message));
      return;
    }
    request?.resolve(message);
    this.onMessage(message);
  }
}
