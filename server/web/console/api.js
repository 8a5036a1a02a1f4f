// The server's HTTP routes.
import { serverUrl } from "./address.js";
import { Client, GamekeeperError } from "./client.js";
import { adminToken } from "./identity.js";
import { messageOf } from "./words.js";

export const listings = new Client(serverUrl);

/**
 * Calls a route under /api/admin/. A token that the server does not take is forgotten.
 * @param {string} method @param {string[]} path Its segments. @param {object} [body]
 */
export async function adminFetch(method, path, body) {
  const token = adminToken.get() ?? "";
  const url = new URL(`api/admin/${path.map(encodeURIComponent).join("/")}`, serverUrl);
  // A header cannot hold other characters, and so neither can a token.
  const headers = { Authorization: `Bearer ${token.replace(/[^ -~]/g, "?")}` };
  const reply = await fetch(url, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new GamekeeperError("unreachable", "the server cannot be reached");
  });
  if (reply.ok) return reply;
  if ((reply.status === 401 || reply.status === 403) && adminToken.get() === token) adminToken.set();
  const { code = "http_error", message = `the server answered ${reply.status}` } = await reply.json().catch(() => ({}));
  throw new GamekeeperError(code, message);
}

/** @param {string} method @param {string[]} path @param {object} [body] */
export const admin = async (method, path, body) => (await adminFetch(method, path, body)).json();

/**
 * Does some work now and then again, while the page is on show, until the signal.
 * @param {number} seconds From the end of one turn to the next.
 * @param {AbortSignal} signal @param {() => Promise<void>} work
 * @param {HTMLElement} trouble Says why the last turn failed, if it did.
 */
export async function poll(seconds, signal, work, trouble) {
  for (let first = true; !signal.aborted; first = false) {
    if (first || !document.hidden) trouble.textContent = await work().then(() => "", messageOf);
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}
