// Who the visitor is: a name that this browser remembers, and tokens that only this tab does.
import { readFragment, rewriteFragment, serverUrl } from "./address.js";

/** @param {"localStorage" | "sessionStorage"} storage @param {string} name */
function kept(storage, name) {
  const key = `gamekeeper ${name} ${serverUrl.pathname}`;
  /** @type {string | undefined} */
  let value;
  /** A browser that blocks storage throws, and the value then lasts as long as the page.
   * @param {(storage: Storage) => void} use */
  const attempt = (use) => {
    try {
      use(window[storage]);
    } catch {
      return;
    }
  };
  attempt((store) => (value = store.getItem(key) || undefined));
  return {
    get: () => value,
    /** @param {string} [text] With none, it is forgotten. */
    set(text = "") {
      value = text.trim() || undefined;
      attempt((store) => store.setItem(key, value ?? ""));
    },
  };
}

export const playerName = kept("localStorage", "name");
export const adminToken = kept("sessionStorage", "admin");
/** A JWT, for a server that asks for one. */
export const playerToken = kept("sessionStorage", "auth");

/** @param {string[]} choices */
const anyOf = (choices) => choices[Math.floor(Math.random() * choices.length)];

const manners = ["Swift", "Quiet", "Bold", "Wily", "Lucky", "Keen"];
const beasts = ["Fox", "Hare", "Heron", "Otter", "Stoat", "Wren", "Lynx"];
if (!playerName.get()) playerName.set(`${anyOf(manners)} ${anyOf(beasts)}`);

/** Moves `admin=` and `auth=` out of the address, so that a copied link or the back button does not show them. */
export function takeTokensFromFragment() {
  const fields = readFragment();
  for (const [name, token] of Object.entries({ admin: adminToken, auth: playerToken })) {
    if (!fields.has(name)) continue;
    token.set(fields.get(name) ?? "");
    fields.delete(name);
    rewriteFragment(fields);
  }
}
