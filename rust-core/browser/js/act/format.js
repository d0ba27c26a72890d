// How text looks, by its computed styles.

const BOLD_WEIGHT = 600;

/**
 * One `desktop::TextFormat` for each element that draws a part of the range. Null once the node has gone.
 * @param {number} id
 * @param {number} start
 * @param {number} end
 */
function formatsOfOffsets(id, start, end) {
  const node = nodeOf(id);
  if (!node) return null;
  if (node instanceof Element && isProxyField(node)) return [];
  if (node instanceof Element && node.matches("input, textarea, select")) return [formatOf(node)];
  return [...new Set(textsAt(node, start, end).map(drawnParent))].flatMap((it) => (it ? [formatOf(it)] : []));
}

/**
 * The texts that draw a range of what a read shows. White space counts only where there is nothing else.
 * @param {Node} node
 * @param {number} start
 * @param {number} end
 */
function textsAt(node, start, end) {
  const isNamed = node instanceof HTMLElement && !node.isContentEditable;
  const { texts, shown } = isNamed ? labelledTextOf(node) : shownTextOf(node);
  const ink = (/** @type {string | null} */ text) => text?.replace(/[\s\u200b]/g, "");
  // A name may be given in place of the drawn text, and its offsets then mean nothing there.
  if (ink(shown) !== texts.map((it) => ink(it.nodeValue)).join(""))
    return start === 0 && end === shown.length ? texts.filter((it) => ink(it.nodeValue)) : [];
  const places = placesOfText(texts, shown).slice(start, end);
  const inked = places.filter((_, at) => ink(shown[start + at]));
  return (inked.length ? inked : places).map((place) => place.text);
}

/**
 * An element's label is its name, or else its only run.
 * @param {Element} element
 */
function labelledTextOf(element) {
  const isSaid = (/** @type {Node} */ text) => !text.parentElement?.closest("[aria-hidden=true]");
  const texts = textsFrom(element).filter(isSaid);
  const run = texts.map((text) => readRuns.get(text)).find(Boolean);
  return { texts, shown: nameOf(element) || (run?.shown ?? "") };
}

/** @param {Element} element */
function formatOf(element) {
  const styles = elementsAround(element).map((it) => getComputedStyle(it));
  const [{ fontFamily, fontSize, fontWeight, fontStyle, color }] = styles;
  const layers = styles.map((style) => style.backgroundColor).reverse();
  const backdrop = styles.find(
    (style) => style.backgroundImage !== "none" || style.backgroundColor !== "rgba(0, 0, 0, 0)",
  );
  return {
    font: /^"([^"]*)"/.exec(fontFamily)?.[1] ?? fontFamily.split(",")[0],
    size: parseFloat(fontSize),
    bold: Number(fontWeight) >= BOLD_WEIGHT,
    italic: fontStyle !== "normal",
    underline: isUnderlined(styles),
    color: blend([...layers, color]),
    background: backdrop?.backgroundImage === "none" ? blend(layers) : null,
  };
}

/**
 * A line is drawn through all that flows in an element, though no style inside says so.
 * @param {CSSStyleDeclaration[]} styles From the text's own outwards.
 */
function isUnderlined(styles) {
  for (const { textDecorationLine, display, float, position } of styles) {
    if (textDecorationLine.includes("underline")) return true;
    if (display.startsWith("inline-") || float !== "none" || /absolute|fixed/.test(position)) break;
  }
  return false;
}

/**
 * What CSS colours give when they are painted in turn over white, as "#rrggbb". A canvas knows every notation.
 * @param {string[]} colors
 */
function blend(colors) {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pen) return null;
  for (const color of ["white", ...colors]) {
    pen.fillStyle = color;
    pen.fillRect(0, 0, 1, 1);
  }
  const channels = [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
  return `#${channels.map((it) => it.toString(16).padStart(2, "0")).join("")}`;
}
