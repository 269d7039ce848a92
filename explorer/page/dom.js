// Making elements. Strings only ever become text nodes, so users' text stays text.

/** @import {Failure} from "./api.js" */

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/** @type {(children: Child[]) => Node[]} */
const nodes = (children) =>
  children.flatMap((child) => (!child ? [] : typeof child === "string" ? [new Text(child)] : [child]));

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {T}
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * The attributes by which an element names one of the actions in `actions.js`.
 * @type {(name: string, value?: string | number) => Attributes}
 */
export const action = (name, value) => ({ "data-action": name, "data-value": value });

/** @type {(attributes: Attributes, ...children: Child[]) => HTMLElement} */
export const button = (attributes, ...children) => html("button", { type: "button", ...attributes }, ...children);

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(parent: Element, wanted: Node[]) => void} */
function patch(parent, wanted) {
  for (const extra of [...parent.childNodes].slice(wanted.length)) extra.remove();
  wanted.forEach((node, place) => {
    const old = parent.childNodes[place];
    if (!old) parent.append(node);
    else if (old instanceof Element && node instanceof Element && old.tagName === node.tagName) {
      for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of node.attributes)
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      patch(old, [...node.childNodes]);
    } else if (!old.isEqualNode(node)) old.replaceWith(node);
  });
}

/**
 * Gives an element these children. It reuses the old ones, so an answer that arrives in the middle of a click or a
 * scroll disturbs neither.
 * @type {(id: string, ...children: Child[]) => void}
 */
export const fill = (id, ...children) => patch(byId(id), nodes(children));

/**
 * A message of the program's, with what it has between backticks set as code.
 * @type {(message: string) => Child[]}
 */
export const withCode = (message) =>
  message.split(/`([^`]*)`/).map((part, at) => (at % 2 ? html("code", {}, part) : part));

/** @type {(id: string, failure: Failure | false | undefined) => void} */
export function showFailure(id, failure) {
  const wasHidden = byId(id).hidden;
  byId(id).hidden = !failure;
  const ways = failure ? failure.proposals.map((game) => button(action("game", game), game)) : [];
  fill(
    id,
    ...(failure ? withCode(failure.message) : []),
    ...ways,
    failure && failure.canRetry && button(action("retry"), "Try again"),
  );
  if (failure && wasHidden) byId(id).scrollIntoView({ block: "nearest" });
}

/**
 * Runs `redraw`. If that removes the focused element, the focus goes to its last sibling, or else to Undo.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const parent = focused?.parentElement;
  redraw();
  if (!focused || focused.isConnected) return;
  const heir = parent?.isConnected && parent.querySelector(":scope > [data-action]:last-child");
  /** @type {HTMLElement} */ (heir || byId("undo")).focus({ preventScroll: true });
}

/**
 * Runs `redraw`, and scrolls so that `anchor` stays where it is on the screen, whatever grows or shrinks above it.
 * @type {(anchor: Element | null, redraw: () => void) => void}
 */
export function keepingInPlace(anchor, redraw) {
  const place = anchor?.getBoundingClientRect();
  if (!place || place.bottom < 0 || place.top > innerHeight) return redraw();
  const depth = () => (anchor ? anchor.getBoundingClientRect().top + scrollY : 0);
  const [before, scrolled] = [depth(), scrollY];
  // If the page got shorter, the browser would scroll it back, and the board with it.
  byId("main").style.minHeight = anchor?.closest(".stage") ? `${byId("main").offsetHeight}px` : "";
  redraw();
  if (depth() !== before) scrollTo(scrollX, scrolled + depth() - before);
}
