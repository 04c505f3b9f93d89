// Making elements, and updating them in place. Text only ever becomes text nodes.

/** @typedef {Node | string | null | undefined | false | ArrayLike<unknown>} Child or a list of them */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * An element, such as `h("p.note", { id: "first" }, "Words")`.
 * @param {string} selector a tag and its classes
 * @param {Attributes} [attributes] one that is `false`, `null` or `undefined` is left out
 * @param {Child[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return filled(document.createElement(tag), classes, attributes, children);
}

/**
 * The same for SVG.
 * @param {string} selector
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return filled(element, classes, attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {string[]} classes
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, classes, attributes, children) {
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    set(element, name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @type {(element: HTMLElement | SVGElement, name: string, value: string) => void} */
function set(element, name, value) {
  // The content security policy forbids the attribute, and allows the property.
  if (name === "style") element.style.cssText = value;
  else element.setAttribute(name, value);
}

/** @type {(children: Child[]) => Node[]} */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child instanceof Node) return [child];
    return child ? [new Text(`${child}`)] : [];
  });
}

/**
 * Give `parent` these children. Those that it has are changed and not replaced, where they are of
 * the same tag and `data-key`, so that they keep the focus, a press, and what was typed.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function update(parent, ...children) {
  const wanted = nodes(children);
  const present = [...parent.childNodes];
  present.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((node, place) => {
    const old = present[place];
    if (!old) parent.append(node);
    else if (old.isEqualNode(node)) return;
    else if (old instanceof Element && node instanceof Element && isSame(old, node)) {
      copyAttributes(node, /** @type {HTMLElement} */ (old));
      update(old, [...node.childNodes]);
    } else old.replaceWith(node);
  });
}

/** @type {(one: Element, other: Element) => boolean} */
function isSame(one, other) {
  const key = "data-key";
  return one.tagName === other.tagName && one.getAttribute(key) === other.getAttribute(key);
}

/** @type {(from: Element, to: HTMLElement) => void} */
function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) {
    if (!from.hasAttribute(name)) to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) !== value) set(to, name, value);
  }
}

/**
 * Runs of neighbours that have the same key.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => unknown} key
 */
export function runsOf(items, key) {
  /** @type {T[][]} */
  const runs = [];
  items.forEach((item, place) => {
    if (place === 0 || key(item) !== key(items[place - 1])) runs.push([]);
    runs[runs.length - 1].push(item);
  });
  return runs;
}
