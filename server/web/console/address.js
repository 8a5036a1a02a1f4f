// The page's address. All that the console keeps there is in the fragment, which a browser never sends.

/** The server's own address, with any path prefix that a proxy gives it. */
export const serverUrl = new URL(".", location.href);

/** A `+` stays one, since tokens have them. */
export const readFragment = () => new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));

/** @param {Record<string, string> | URLSearchParams} fields */
export const fragmentOf = (fields) => `#${new URLSearchParams(fields).toString().replaceAll("+", "%20")}`;

/** Changes the address with no new view and no new entry in the history.
 * @param {Record<string, string> | URLSearchParams} fields */
export const rewriteFragment = (fields) => history.replaceState(null, "", fragmentOf(fields));

/** @param {Record<string, string>} fields */
export const goTo = (fields) => location.assign(fragmentOf(fields));

/** @param {Record<string, string>} fields */
export const linkTo = (fields) => new URL(fragmentOf(fields), serverUrl).href;
