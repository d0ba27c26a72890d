// Runs of text, each one node, known by its place so that it outlasts the text nodes in it.

/** @type {WeakMap<Element, Map<string | number, number>>} */
const placeIds = new WeakMap();
/** @type {Map<number, WeakRef<Element>>} */
const placeOwners = new Map();
const collectedPlaces = new FinalizationRegistry((/** @type {number} */ id) => {
  placeOwners.delete(id);
  nodesById.delete(id);
  scrollAxes.delete(id);
});

/**
 * A number for a place in an element. `nodeOf` gives the node that was last seen there.
 * @param {Element} owner
 * @param {string | number} place
 * @param {Node} occupant
 */
function idOfPlace(owner, place, occupant) {
  let ids = placeIds.get(owner);
  if (!ids) placeIds.set(owner, (ids = new Map()));
  let id = ids.get(place);
  if (id === undefined) {
    ids.set(place, (id = ++lastNodeId));
    placeOwners.set(id, new WeakRef(owner));
    collectedPlaces.register(owner, id);
  }
  if (nodesById.get(id)?.deref() !== occupant) nodesById.set(id, new WeakRef(occupant));
  return id;
}

/**
 * Each run as it was last read, by its first text.
 * @type {WeakMap<Node, {texts: Node[], shown: string}>}
 */
const readRuns = new WeakMap();

/** The nodes inside one node, in order, with inline text gathered into runs. */
class Flow {
  /** @type {PageNode[]} */
  nodes = [];
  omitted = 0;
  #words = "";
  #isParted = false;
  /** @type {{texts: Text[], setting: Setting} | null} */
  #run = null;

  /** @param {PageReader} reader */
  constructor(reader) {
    this.reader = reader;
  }

  /**
   * @param {Text} text
   * @param {Setting} setting
   */
  addText(text, setting) {
    const words = setting.keepsSpaces ? text.data : text.data.replace(/\s+/g, " ");
    if (words.trim() !== "") {
      this.#run ??= { texts: [], setting };
      this.#run.texts.push(text);
    }
    if (!this.#run) return;
    if (this.#isParted && /^[\p{L}\p{N}]/u.test(words) && !/[\s([]/.test(this.#words.at(-1) ?? " "))
      this.#words += " ";
    this.#isParted = false;
    this.#words += !setting.keepsSpaces && /\s/.test(this.#words.at(-1) ?? "") ? words.trimStart() : words;
  }

  breakLine() {
    if (this.#run) this.#words = `${this.#words.trimEnd()}\n`;
  }

  /** The edge of an inline box parts two words even with no space between them. */
  partWords() {
    this.#isParted = true;
  }

  /** @param {PageNode} node */
  add(node) {
    this.endRun();
    this.nodes.push(node);
    this.reader.room--;
  }

  endRun() {
    if (!this.#run) return;
    const { texts, setting } = this.#run;
    const label = this.#words.trim();
    this.#run = null;
    this.#words = "";
    readRuns.set(texts[0], { texts, shown: label });
    const place = this.reader.runCounts.get(setting.block) ?? 0;
    this.reader.runCounts.set(setting.block, place + 1);
    const node = { key: idOfPlace(setting.block, place, texts[0]), role: "text", label, states: 0 };
    placeNode(node, edgesAround(texts), setting.clips.own);
    this.add(node);
  }
}

/**
 * @param {PageNode} node
 * @param {Edges} box
 * @param {Edges | null} clip
 */
function placeNode(node, box, clip) {
  node.frame = frameOfEdges(box);
  if (!clip || liesOutside(box, clip)) node.states |= STATE.offscreen;
}

/** The text as it is drawn, with the number of each frame's element where its text belongs. */
function readPageText() {
  /** @type {(string | number)[]} */
  const parts = [];
  let text = "";
  let gap = "";
  const widen = (/** @type {string} */ to) => {
    if (["", " ", "\t", "\n"].indexOf(to) > ["", " ", "\t", "\n"].indexOf(gap)) gap = to;
  };
  const say = (/** @type {string} */ words) => {
    if (words === "") return;
    text += (text === "" ? "" : gap) + words;
    gap = "";
  };
  /** @type {(element: Element) => NestedCall} */
  const visit = function* (element) {
    const style = drawnStyle(element);
    if (!style || style.contentVisibility === "hidden") return;
    const [tag, isVisible] = [tagOf(element), style.visibility === "visible"];
    const isBlock = tag === "br" || !flowsInline(style.display);
    const edge =
      style.display === "table-cell" ? "\t" : isBlock ? "\n" : style.display.includes("-") ? " " : "";
    widen(edge);
    if (isVisible && nativeRole(element, false) === "frame") {
      parts.push(text, idOf(element));
      text = "";
    }
    if (isVisible) say(fieldText(element));
    for (const child of drawnChildren(element)) {
      if (child instanceof Element) yield visit(child);
      if (!(child instanceof Text) || !isVisible) continue;
      if (style.whiteSpaceCollapse !== "collapse") say(child.data);
      else {
        if (/^\s/.test(child.data)) widen(" ");
        say(squeeze(child.data));
        if (/\s$/.test(child.data)) widen(" ");
      }
    }
    widen(edge);
  };
  if (document.documentElement) runNested(visit(document.documentElement));
  return [...parts, text];
}

/** @param {Element} element */
function fieldText(element) {
  if (!element.matches("input, textarea, select")) return "";
  /** @type {PageNode} */
  const node = { key: 0, role: pageRole(element, false), states: 0 };
  if (FIELD_ROLES.has(node.role)) addValue(node, element);
  return node.value ?? buttonCaption(element);
}
