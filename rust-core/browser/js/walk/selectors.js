// What CSS selectors match.

/**
 * Those that get a node of their own when a read wants them, however plain they are.
 * @type {WeakSet<Node>}
 */
const selectedElements = new WeakSet();

/**
 * The numbers of the nodes that stand for the matching elements, or null if it is no selector.
 * @param {string} selector
 */
function matchSelector(selector) {
  let elements;
  try {
    elements = selectInAllRoots(selector);
  } catch {
    return null;
  }
  return elements.flatMap((element) => {
    const text = onlyTextOf(element);
    if (text) return [idOf(element), idOfPlace(element, 0, text)];
    selectedElements.add(element);
    return [idOf(element)];
  });
}

/**
 * A block of plain text has a node already, whose index the agent may hold.
 * @param {Element} element
 */
function onlyTextOf(element) {
  if (element.firstElementChild || shadowOf(element) || hasStatedName(element) || pageRole(element, true))
    return null;
  const style = drawnStyle(element);
  if (
    !style ||
    flowsInline(style.display) ||
    /auto|scroll/.test(style.overflow) ||
    tagOf(element) === "label"
  )
    return null;
  return [...element.childNodes].find((child) => child instanceof Text && child.data.trim() !== "") ?? null;
}
