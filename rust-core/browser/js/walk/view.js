// Which part of a big page is read: what is in view, what was asked for, and an outline of the rest.

const MOST_OUTLINE_HEADINGS = 30;
const MOST_NOTICES = 20;
/** An element with no more than this inside it is read whole or not at all, so that its name is the same in every read. */
const SMALL_BRANCH_ELEMENTS = 30;
const ALWAYS_READ =
  "dialog[open], :popover-open, [role=dialog], [role=alertdialog], [role=alert], [role=status], [role=menu], [role=listbox], [aria-busy=true], input[type=password]";
const BLOCK_TAGS = new Set("p li tr section article details pre table ul ol".split(" "));

/**
 * The elements that are read even when out of view, with all that is around them.
 * @param {number[]} kept
 */
function pinnedElements(kept) {
  const nodes = [
    ...kept.map((id) => nodeOf(id) ?? placeOwners.get(id)?.deref()),
    innermostFocus(),
    ...selectInAllRoots(ALWAYS_READ).filter(isDrawn).slice(-MOST_NOTICES),
    ...outlineHeadings(),
    ...floatingElements(),
  ];
  /** @type {Set<Node>} */
  const pinned = new Set();
  for (let node of nodes) {
    for (; node && !pinned.has(node); node = drawnParent(node)) pinned.add(node);
  }
  return pinned;
}

/** As many levels of headings as fit. */
function outlineHeadings() {
  /** @type {Element[]} */
  let outline = [];
  for (const level of [1, 2, 3]) {
    const found = selectInAllRoots(`h${level}, [role=heading][aria-level="${level}"]`);
    // Documentation repeats a heading such as "Examples" under every entry.
    const counts = Map.groupBy(found, (heading) => heading.textContent);
    const headings = found.filter((heading) => counts.get(heading.textContent)?.length === 1);
    const room = MOST_OUTLINE_HEADINGS - outline.length;
    if (headings.length > room && outline.length > 1) break;
    outline = outline.concat(headings.slice(0, room));
  }
  return outline;
}

/** A fixed bar or toast is in view even when the element that holds it is not. */
function floatingElements() {
  const parts = [0.04, 0.5, 0.96];
  return parts.flatMap((x) => parts.map((y) => document.elementFromPoint(x * innerWidth, y * innerHeight)));
}

/**
 * @param {Element} element
 * @param {Edges | null} clip
 */
function isOutOfView(element, clip) {
  const box = element.getBoundingClientRect();
  if (!clip || box.height === 0 || !liesOutside(box, clip)) return false;
  // Leaving out an inline element would take words from the middle of a text.
  if (BLOCK_TAGS.has(tagOf(element))) return true;
  const style = getComputedStyle(element);
  return !flowsInline(style.display) && (style.position === "static" || liesOutside(box, viewportEdges()));
}

/** @param {Element} element */
function elementsIn(element) {
  return 1 + (element.firstElementChild ? element.querySelectorAll("*").length : 0);
}

/** @param {Element} element */
function isSmallBranch(element) {
  const most = element.matches("tr, [role=row]") ? SMALL_BRANCH_ELEMENTS * 10 : SMALL_BRANCH_ELEMENTS;
  const inside = element.getElementsByTagName("*");
  // There is no telling how much a shadow root or a slot brings in.
  const bringsMore = (/** @type {Element} */ part) => shadowOf(part) !== null || tagOf(part) === "slot";
  return !inside.item(most) && ![element, ...inside].some(bringsMore);
}
