// What a script cannot see by itself, and the protocol tells it: closed shadow roots and event listeners.

/** A page with more elements than this may be read in part. */
const BIG_PAGE_ELEMENTS = 2500;
/** Attaching a root or a listener raises no event, so what is known of them also ages. */
const SURVEY_LIFE_MS = 500;
const PLAIN_HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);

/** @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();
/** @type {WeakSet<Element>} */
const probedHosts = new WeakSet();
/** @type {WeakSet<ShadowRoot>} */
const watchedRoots = new WeakSet();
/**
 * Elements that have had a click listener, by the protocol's number for them.
 * @type {Map<number, Element | null>}
 */
let listenersByNumber = new Map();
/** @type {Set<Element | null>} */
let listeningElements = new Set();
const survey = { version: -1, time: 0, elements: 0, roots: /** @type {(Document | ShadowRoot)[]} */ ([]) };

/**
 * An element's shadow root, open or closed.
 * @param {Element} element
 */
function shadowOf(element) {
  return element.shadowRoot ?? closedRoots.get(element) ?? null;
}

function isBigPage() {
  return survey.elements > BIG_PAGE_ELEMENTS;
}

function isSurveyDue() {
  const life = isBigPage() ? SURVEY_LIFE_MS * 10 : SURVEY_LIFE_MS;
  return survey.version !== structureVersion || performance.now() - survey.time > life;
}

/** Lists the known roots, and gives the elements that may have a closed one. */
function possibleHosts() {
  Object.assign(survey, {
    version: structureVersion,
    time: performance.now(),
    elements: 0,
    roots: [document],
  });
  const hosts = [];
  for (const root of survey.roots) {
    const elements = root.querySelectorAll("*");
    survey.elements += elements.length;
    const isBig = isBigPage();
    for (let at = 0; at < elements.length; at++) {
      const element = elements[at];
      const name = tagOf(element);
      const isCustom = name.includes("-");
      if (!isCustom && !PLAIN_HOSTS.has(name)) continue;
      const shadow = shadowOf(element);
      if (shadow) {
        survey.roots.push(shadow);
        watchShadow(shadow);
        continue;
      }
      const isLikely = isCustom || !element.firstChild;
      // Asking is dear, so a big page asks only about the likely ones, and only once they are defined.
      const isNew = !probedHosts.has(element);
      if (isBig ? isLikely && isNew && element.matches(":defined") : isLikely || isNew) {
        probedHosts.add(element);
        hosts.push(element);
      }
    }
  }
  return hosts;
}

/** @param {ShadowRoot} root */
function watchShadow(root) {
  if (watchedRoots.has(root)) return;
  watchedRoots.add(root);
  watchRoot(root);
  watchSecrets(root);
}

/** @param {ShadowRoot[]} roots */
function learnRoots(roots) {
  for (const root of roots) closedRoots.set(root.host, root);
}

/**
 * Takes the numbers of all the nodes that listen now, and gives those that it has not met.
 * @param {number[]} numbers
 */
function keepListeners(numbers) {
  const known = numbers.filter((number) => listenersByNumber.has(number));
  listenersByNumber = new Map(known.map((number) => [number, listenersByNumber.get(number) ?? null]));
  listeningElements = new Set(listenersByNumber.values());
  return numbers.filter((number) => !listenersByNumber.has(number));
}

/**
 * @param {Node[]} nodes
 * @param {number[]} numbers
 */
function learnListeners(nodes, numbers) {
  numbers.forEach((number, at) => {
    const node = nodes.at(at);
    const element = node instanceof Element && node.ownerDocument === document ? node : null;
    listenersByNumber.set(number, element);
    listeningElements.add(element);
  });
}
