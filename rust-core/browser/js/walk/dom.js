// The page as it is drawn: through shadow roots and slots, without what is never shown.

const UNDRAWN_TAGS = new Set("head script style template noscript datalist title desc defs".split(" "));
/** Their child nodes are a fallback or a default value, not content. */
const OPAQUE_TAGS = new Set(
  "input textarea select iframe frame object canvas video audio progress meter".split(" "),
);

/**
 * A form's fields hide its own properties of the same name.
 * @param {Element} element
 */
function tagOf(element) {
  const name = element.localName;
  return typeof name === "string" ? name : "form";
}

/**
 * @param {Element} element
 * @returns {Node[]}
 */
function drawnChildren(element) {
  const tag = tagOf(element);
  if (OPAQUE_TAGS.has(tag)) return [];
  if (tag === "slot" && element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  if (tag === "details" && !element.hasAttribute("open")) {
    const summary = element.querySelector(":scope > summary");
    return summary ? [summary] : [];
  }
  const children = [];
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling)
    children.push(child);
  return children;
}

/**
 * @param {Node} node
 * @returns {Element | null}
 */
function drawnParent(node) {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const slots = shadowOf(parent)?.querySelectorAll("slot") ?? [];
  return [...slots].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/**
 * Null if neither it nor anything in it is drawn.
 * @param {Element} element
 */
function drawnStyle(element) {
  if (UNDRAWN_TAGS.has(tagOf(element))) return null;
  const style = getComputedStyle(element);
  return style.display === "none" ? null : style;
}

/** @param {string} display */
function flowsInline(display) {
  return (
    display.startsWith("inline") || display === "contents" || display.startsWith("ruby") || display === "math"
  );
}

/** @param {Element} element */
function isDrawn(element) {
  return element.checkVisibility({ visibilityProperty: true });
}

/** @param {string} selector */
function selectInAllRoots(selector) {
  return survey.roots.flatMap((root) => [...root.querySelectorAll(selector)]);
}

function innermostFocus() {
  let element = document.activeElement;
  while (element) {
    const inner = shadowOf(element)?.activeElement;
    if (!inner) break;
    element = inner;
  }
  return element === document.body && !document.body?.isContentEditable ? null : element;
}

/** The modal dialog that makes the rest of the document inert. */
function topModal() {
  const modals = selectInAllRoots("dialog:modal");
  if (modals.length < 2) return modals.at(0);
  // Hit tests pass over what is inert, and a backdrop counts as its dialog.
  const isHit = (/** @type {Element} */ modal) =>
    /** @type {Document | ShadowRoot} */ (modal.getRootNode()).elementFromPoint(0, 0) === modal;
  return modals.find(isHit) ?? modals.at(-1);
}

/** @param {string | null | undefined} text */
function squeeze(text) {
  return text ? text.replace(/\s+/g, " ").trim() : "";
}
