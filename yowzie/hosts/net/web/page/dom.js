/** @file Making and changing elements. Text only ever goes in as text. */

/**
 * The element with an id.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${id}`);
  return element;
}

/**
 * A new element. A tag that begins with "svg:" makes part of a drawing.
 * @param {string} tag
 * @param {Record<string, string | number | null>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = tag.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * Give an element new children, keeping the old ones where it can: a button that was replaced
 * under a finger would lose the tap, and the focus.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function fill(parent, children) {
  for (const [place, wanted] of children.entries()) {
    const old = parent.childNodes[place];
    if (!old) {
      parent.append(wanted);
    } else if (old.nodeName !== wanted.nodeName || old instanceof HTMLCanvasElement) {
      if (!old.isEqualNode(wanted)) old.replaceWith(wanted);
    } else if (old instanceof Element && wanted instanceof Element) {
      copyAttributes(wanted, old);
      fill(old, [...wanted.childNodes]);
    } else if (old.nodeValue !== wanted.nodeValue) {
      old.nodeValue = wanted.nodeValue;
    }
  }
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/**
 * @param {Element} from
 * @param {Element} to
 */
function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) {
    if (!from.hasAttribute(name)) to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) !== value) to.setAttribute(name, value);
  }
}

/** Whether the call is live, with no notice over it. */
export function isOnLine() {
  return !document.body.classList.contains("off-line");
}
