// Builds elements. Text goes in as text, so no title or name can become markup.

/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {(Node | string)[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Writes only a change, or a screen reader would repeat it. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Element} element @param {string} name @param {string | boolean} value */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** Runs `build` again only when its argument is another. @template K, T @param {(key: K) => T} build */
export function rebuilt(build) {
  /** @type {{ key: K, built: T } | undefined} */
  let last;
  return (/** @type {K} */ key) => {
    if (!last || last.key !== key) last = { key, built: build(key) };
    return last.built;
  };
}

/** Text in which `backticks` mark code. @param {string} text */
export const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));

/** A cross and a ring, of which the style shows the one that a square holds. */
export function marks() {
  const cross = svg("path", { class: "cross", d: "M28 28 72 72M72 28 28 72" });
  const ring = svg("circle", { class: "ring", cx: 50, cy: 50, r: 25 });
  return svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, cross, ring);
}
