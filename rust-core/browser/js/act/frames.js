// Points, the focus and pictures at the edge of a frame. Each `id` is that of an <iframe> in this document.

/**
 * How the element and those around it are turned and stretched.
 * @param {Element} element
 */
function distortionOf(element) {
  let whole = new DOMMatrix().scale(element.currentCSSZoom);
  for (const around of elementsAround(element)) {
    const { rotate, scale, transform } = getComputedStyle(around);
    const turn = /^\S+deg$/.test(rotate) ? `rotate(${rotate})` : "";
    const stretch = scale === "none" ? "" : `scale(${scale.split(" ").slice(0, 2).join()})`;
    const { a, b, c, d } = new DOMMatrix(`${turn} ${stretch}`.trim()).multiply(new DOMMatrix(transform));
    whole = new DOMMatrix([a, b, c, d, 0, 0]).multiply(whole);
  }
  return whole;
}

/**
 * From the frame's coordinates to this document's. However a box is turned, its middle is that of its bounds.
 * @param {HTMLElement} owner
 */
function frameMatrix(owner) {
  const [bounds, style] = [owner.getBoundingClientRect(), getComputedStyle(owner)];
  return new DOMMatrix()
    .translate(bounds.x + bounds.width / 2, bounds.y + bounds.height / 2)
    .multiply(distortionOf(owner))
    .translate(
      owner.clientLeft + parseFloat(style.paddingLeft) - owner.offsetWidth / 2,
      owner.clientTop + parseFloat(style.paddingTop) - owner.offsetHeight / 2,
    );
}

/**
 * @param {DOMMatrix} matrix
 * @param {Spot[]} spots
 * @returns {Spot[]}
 */
function movedSpots(matrix, spots) {
  return spots.map(([x, y]) => matrix.transformPoint({ x, y })).map(({ x, y }) => [x, y]);
}

/**
 * Those of the frame's spots that are open to the pointer here, in this document's coordinates.
 * @param {number} id
 * @param {Spot[]} inside
 * @param {boolean} wasScrolled
 */
async function spotsOutOfFrame(id, inside, wasScrolled) {
  const owner = nodeOf(id);
  if (!(owner instanceof HTMLElement)) return { gone: true };
  await comeToRest(owner, wasScrolled);
  const all = movedSpots(frameMatrix(owner), inside);
  const spots = all.filter((spot) => elementUnder(owner, spot) === owner);
  return spots.length ? { spots } : coverObjection(owner, elementUnder(owner, all[0]));
}

/**
 * Those of this document's spots that fall in the frame, in its coordinates.
 * @param {number} id
 * @param {Spot[]} spots
 */
function spotsIntoFrame(id, spots) {
  const owner = nodeOf(id);
  if (!(owner instanceof HTMLElement)) return [];
  const hits = spots.filter((spot) => elementUnder(owner, spot) === owner);
  return movedSpots(frameMatrix(owner).inverse(), hits);
}

/** @param {Node | null} node */
function holdsFocus(node) {
  return !!node && /** @type {Document | ShadowRoot} */ (node.getRootNode()).activeElement === node;
}

/** @param {number[]} ids */
function placeOfFocusedFrame(ids) {
  return ids.findIndex((id) => holdsFocus(nodeOf(id)));
}

/** @type {(() => void)[]} */
const unveilings = [];

/**
 * An animation hides a frame without changing the document, unless the page's style overrules it.
 * @param {number} id
 * @param {string} property
 * @param {string} value
 */
function veilFrame(id, property, value) {
  const owner = nodeOf(id);
  if (!(owner instanceof HTMLElement)) return;
  const animation = owner.animate({ [property]: [value, value] }, { duration: 1, iterations: Infinity });
  unveilings.push(() => animation.cancel());
  if (property === "opacity" && getComputedStyle(owner).opacity === value) return;
  const before = owner.style.cssText;
  owner.style.setProperty("transition", "none", "important");
  owner.style.setProperty(property, value, "important");
  unveilings.push(() => (owner.style.cssText = before));
}

function unveilFrames() {
  for (const unveil of unveilings.splice(0).reverse()) unveil();
}
