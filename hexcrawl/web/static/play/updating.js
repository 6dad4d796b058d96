// Bring a panel up to date in place, so that a click under way and half-typed text both survive a move.
// A kept element keeps its first listeners, so they must read what they need from the page.

import { h } from "../dom.js";

/** The fields that hold text which has yet to be entered. */
const beingTyped = new WeakSet();
document.addEventListener("input", ({ target }) => target && beingTyped.add(target), true);
for (const type of ["change", "focusout"])
  document.addEventListener(type, ({ target }) => target && beingTyped.delete(target), true);

/**
 * An element is known by its `data-key` or its id, or else by the first key inside it.
 * @param {Node} node
 */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const key = node.getAttribute("data-key") ?? node.id;
  return `${node.nodeName} ${key || (node.querySelector("[data-key]")?.getAttribute("data-key") ?? "")}`;
}

/**
 * @param {Element} kept
 * @param {Element} fresh
 */
function copyAttributes(kept, fresh) {
  for (const name of kept.getAttributeNames())
    if (!fresh.hasAttribute(name) && name !== "open") kept.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
}

/**
 * @param {Node} kept
 * @param {Node} fresh
 */
function copyNode(kept, fresh) {
  if (!(kept instanceof Element && fresh instanceof Element)) {
    if (kept.nodeValue !== fresh.nodeValue) kept.nodeValue = fresh.nodeValue;
    return;
  }
  if (kept instanceof HTMLInputElement || kept instanceof HTMLSelectElement) {
    const twin = /** @type {HTMLInputElement} */ (fresh);
    // What a form holds is a draft until it is sent. Any other field shows the game.
    const { value } = kept.form || beingTyped.has(kept) ? kept : twin;
    if (kept instanceof HTMLInputElement) kept.checked = twin.checked;
    copyAttributes(kept, fresh);
    copyChildren(kept, fresh);
    if (kept.value !== value) kept.value = value;
    if (kept instanceof HTMLSelectElement && kept.selectedIndex < 0) kept.selectedIndex = 0;
  } else {
    copyAttributes(kept, fresh);
    copyChildren(kept, fresh);
  }
}

/**
 * @param {Element} parent
 * @param {Element} fresh
 */
function copyChildren(parent, fresh) {
  const spare = [...parent.childNodes].map((node) => ({ node, known: identity(node) }));
  const wanted = [...fresh.childNodes].map((node) => {
    const known = identity(node);
    const index = spare.findIndex((it) => it.known === known);
    const kept = index < 0 ? null : spare.splice(index, 1)[0]?.node;
    if (kept) copyNode(kept, node);
    return kept ?? node;
  });
  for (const { node } of spare) node.remove();
  wanted.forEach((node, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

/**
 * Make an element's content the same as some new children.
 * @param {Element} element
 * @param {unknown[]} children
 */
export function update(element, ...children) {
  copyChildren(element, h("div", {}, ...children));
}
