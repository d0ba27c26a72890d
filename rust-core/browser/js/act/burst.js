// Keys that are sent without waiting for each other. The page gets them only while it would not have been waited for.

/** A longer gap between two keys may have been a dialog. `burst.rs` keeps one open for longer. */
const BURST_GAP_MS = 400;

/**
 * @typedef {object} Burst
 * @property {Element} field
 * @property {number} taken How many keys and runs of text the page has got.
 * @property {boolean} isHeld It gets no more.
 * @property {Event[]} events Those of the last key or run.
 * @property {number} length Of a text area's text before that.
 * @property {number} time When that began.
 * @property {string | null} key The one that is down.
 */

/** @type {Burst | null} */
let burst = null;

/** False unless the keys go to a field of several lines. */
function beginBurst() {
  const field = focusedField();
  const hasLines =
    field instanceof HTMLTextAreaElement || (field instanceof HTMLElement && field.isContentEditable);
  const time = performance.now();
  burst = hasLines ? { field, taken: 0, isHeld: false, events: [], length: 0, time, key: null } : null;
  return hasLines;
}

/** How many keys and runs the page got, unless that is all of them. */
function endBurst() {
  const taken = burst?.isHeld ? burst.taken : null;
  burst = null;
  return taken;
}

/** @param {Element} field */
function lengthOfArea(field) {
  return field instanceof HTMLTextAreaElement ? field.textLength : 0;
}

/** @param {Burst} burst */
function needsWaitingFor({ field, events, length, time }) {
  const { waits, awaitsFrame } = workOfKey();
  // A page that takes a key for itself may be sending the text, or may keep a model that lags.
  const wasTaken = events.some((event) => event.defaultPrevented) && lengthOfArea(field) <= length;
  const hasStalled = performance.now() - time > BURST_GAP_MS;
  return focusedField() !== field || waits.length > 0 || awaitsFrame || wasTaken || hasStalled;
}

/**
 * @param {Burst} current
 * @param {Event} event
 */
function guardBurstEvent(current, event) {
  const key = event instanceof KeyboardEvent ? event.key : null;
  // The mark that ends a burst which was cut short.
  if (event.type === "keyup" && key === "F24") {
    burst = null;
    return withholdEvent(event);
  }
  if (event.type === "keydown" || (event.type === "beforeinput" && current.key === null)) {
    current.isHeld ||= needsWaitingFor(current);
    if (!current.isHeld) current.taken++;
    Object.assign(current, { key, events: [], length: lengthOfArea(current.field), time: performance.now() });
  }
  current.events.push(event);
  if (current.isHeld) withholdEvent(event);
  else if (event.type === "beforeinput" && current.key !== "Enter") guardTyping(event);
  if (event.type === "keyup") current.key = null;
}
