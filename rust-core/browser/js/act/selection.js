// Selecting text by its offsets in what a read shows.

/**
 * The drawn texts in an element, or those of the run that a text begins.
 * @param {Node} node
 */
function textsFrom(node) {
  const isBlock = (/** @type {Element} */ it) => !flowsInline(getComputedStyle(it).display);
  const root = node instanceof Text ? elementsAround(node).find(isBlock) : node;
  const walker = document.createTreeWalker(root ?? node, NodeFilter.SHOW_TEXT);
  walker.currentNode = node;
  /** @type {Node[]} */
  const texts = node instanceof Text ? [node] : [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  return texts.filter((text) => boxesOf(text).length);
}

/**
 * The text that a read gives for an editor or a run, and the nodes that draw it.
 * @param {Node} node
 */
function shownTextOf(node) {
  const run = readRuns.get(node);
  if (run) return run;
  const texts = textsFrom(node);
  const isEditor = node instanceof HTMLElement && node.isContentEditable;
  const shown = isEditor ? joinLines(editorLines(node)) : squeeze(texts.map((it) => it.nodeValue).join(""));
  return { texts, shown };
}

/**
 * The place before each unit of the shown text, which has other white space than the document has.
 * @param {Node[]} texts
 * @param {string} shown
 */
function placesOfText(texts, shown) {
  /** @type {{text: Node, offset: number, length: number}[]} */
  const places = [];
  const isSpace = (/** @type {string | undefined} */ unit) => unit !== undefined && /[\s\u200b]/.test(unit);
  for (const text of texts) {
    for (const [offset, unit] of (text.nodeValue ?? "").split("").entries()) {
      if (isSpace(unit) && !isSpace(shown[places.length])) continue;
      while (!isSpace(unit) && isSpace(shown[places.length])) {
        const last = places.at(-1);
        places.push(
          last ? { ...last, offset: last.offset + last.length, length: 0 } : { text, offset, length: 0 },
        );
      }
      places.push({ text, offset, length: 1 });
    }
  }
  return places;
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {number} start
 * @param {number} end
 */
function selectInField(field, start, end) {
  if (field.selectionStart !== null) return field.setSelectionRange(start, end);
  // Email and number fields have no offsets of their own.
  field.select();
  const selection = getSelection();
  selection?.modify("move", "backward", "documentboundary");
  for (let at = 0; at < end; at++) selection?.modify(at < start ? "move" : "extend", "forward", "character");
}

/**
 * @param {number} id
 * @param {number} start
 * @param {number} end
 */
function selectOffsets(id, start, end) {
  return withControl(id, (element) => {
    if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
      element.focus();
      if (!PICKED_FORMATS.has(element.type)) selectInField(element, start, end);
      return {};
    }
    const node = nodeOf(id) ?? element;
    const { texts, shown } = shownTextOf(node);
    const places = placesOfText(texts, shown);
    const last = places[Math.min(end, places.length) - 1];
    const first = places[start];
    if (start === end && first) getSelection()?.collapse(first.text, first.offset);
    else if (first && last)
      getSelection()?.setBaseAndExtent(first.text, first.offset, last.text, last.offset + last.length);
    else if (start === end)
      getSelection()?.collapse(last?.text ?? node, last ? last.offset + last.length : 0);
    else return { unsupported: `${mentionNode(node)} has no such text.` };
    return {};
  });
}
