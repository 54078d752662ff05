// Builders for elements. Text only ever becomes a text node, so names and comments stay text.

/** @typedef {Record<string, string | number | boolean | null>} Attributes */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes Those that are false or null are left out.
 * @param {(Node | string)[]} children
 */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== false) node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typed(id, type) {
  const node = document.getElementById(id);
  if (!(node instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return node;
}

/** @param {string} id */
export function byId(id) {
  return typed(id, HTMLElement);
}

/**
 * Replaces the children unless they would look the same, so that focus, hover and a click in
 * progress outlive the engine's reports.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function update(parent, children) {
  children.forEach((child, at) => {
    const old = parent.childNodes[at];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) patch(old, child);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/**
 * @param {ChildNode} old
 * @param {Node} fresh
 */
function patch(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element) || old.tagName !== fresh.tagName) {
    old.replaceWith(fresh);
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  update(old, [...fresh.childNodes]);
}

/**
 * The `data-NAME` of the element that an event came from, or of the nearest around it.
 * @param {Event} event
 * @param {string} name
 */
export function dataOf(event, name) {
  const source = event.target instanceof Element ? event.target.closest(`[data-${name}]`) : null;
  return source?.getAttribute(`data-${name}`) ?? null;
}
