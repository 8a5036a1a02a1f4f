// Builds elements. Text only ever becomes text nodes and attributes, never markup.

/** @typedef {Node | string | number | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * `on...` is a handler, and `--name` a CSS variable. An attribute that is false or undefined is left out.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
function fillIn(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/** @param {(Child | Child[])[]} children @param {Node[]} nodes */
function nodesOf(children, nodes = []) {
  for (const child of children) {
    if (Array.isArray(child)) nodesOf(child, nodes);
    else if (child instanceof Node) nodes.push(child);
    else if (child !== undefined && child !== false) nodes.push(new Text(String(child)));
  }
  return nodes;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...(Child | Child[])} children
 */
export const el = (tag, attributes = {}, ...children) => fillIn(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {...(Child | Child[])} children */
export const svg = (tag, attributes, ...children) =>
  fillIn(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} className @param {...(Child | Child[])} children */
export const div = (className, ...children) => el("div", { class: className }, ...children);

/** @param {string} className @param {...(Child | Child[])} children */
export const span = (className, ...children) => el("span", { class: className }, ...children);

/** @param {string} label @param {() => unknown} onclick @param {Attributes} [attributes] */
export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, label);

/** @param {string[]} headings @param {HTMLElement[]} rows */
export const table = (headings, rows) =>
  div(
    "scroller",
    el(
      "table",
      {},
      el(
        "thead",
        {},
        el(
          "tr",
          {},
          headings.map((text) => el("th", {}, text)),
        ),
      ),
      el("tbody", {}, rows),
    ),
  );

/** @param {(Child | Child[])[]} cells @param {Attributes} [attributes] */
export const row = (cells, attributes) =>
  el(
    "tr",
    attributes,
    cells.map((cell) => el("td", {}, cell)),
  );

/** @param {string} title @param {...(Child | Child[])} children */
export const section = (title, ...children) => el("section", { "aria-label": title }, el("h2", {}, title), ...children);

/** @param {(fields: Record<string, string>) => unknown} submit @param {...(Child | Child[])} children */
export function form(submit, ...children) {
  const element = el("form", {}, ...children);
  element.onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)])));
  };
  return element;
}

/**
 * Gives a parent these children, keeping the elements that it has where it can, so that a click or the focus outlasts
 * a redraw. Of handlers, only a button's `onclick` is carried over.
 * @param {Node} parent @param {...(Child | Child[])} children
 */
export function redraw(parent, ...children) {
  const fresh = nodesOf(children);
  fresh.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof Element) restyle(/** @type {HTMLElement} */ (old), /** @type {HTMLElement} */ (node));
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
  while (parent.childNodes.length > fresh.length) parent.lastChild?.remove();
}

/** @param {HTMLElement} old @param {HTMLElement} fresh */
function restyle(old, fresh) {
  old.onclick = fresh.onclick;
  // Equal buttons may still differ in what they do.
  if (!fresh.querySelector("button") && old.isEqualNode(fresh)) return;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name) ?? "";
    if (old.getAttribute(name) === value) continue;
    // The content security policy refuses a style attribute, but not the style object.
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else old.setAttribute(name, value);
  }
  redraw(old, [...fresh.childNodes]);
}
