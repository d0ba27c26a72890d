// Which fields hold a password. One that ever did still does after the page has revealed it.

const MOST_REMEMBERED_SECRETS = 16;
/** @type {WeakSet<Node>} */
const secretFields = new WeakSet();
/** @type {HTMLInputElement[]} */
const recentSecretFields = [];

/** @param {MutationRecord[]} records */
function noteRetypedFields(records) {
  for (const { target, oldValue } of records) {
    if (oldValue?.toLowerCase() === "password") secretFields.add(target);
  }
}

const typeObserver = new MutationObserver(noteRetypedFields);

/** @param {Document | ShadowRoot} root */
function watchSecrets(root) {
  typeObserver.observe(root, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
  root.addEventListener("input", ({ target }) => target instanceof Element && holdsSecret(target), true);
}

/** @param {Element} field */
function holdsSecret(field) {
  if (!(field instanceof HTMLInputElement)) return false;
  noteRetypedFields(typeObserver.takeRecords());
  // Some pages reveal a password by putting another field in its place.
  const standsInFor = (/** @type {HTMLInputElement} */ other) =>
    field.value !== "" && other.value === field.value && !isDrawn(other);
  const isSecret =
    secretFields.has(field) ||
    field.type === "password" ||
    /\bcurrent-password\b/.test(field.autocomplete) ||
    (field.type === "text" &&
      /\bnew-password\b/.test(field.autocomplete) &&
      /pass|pwd/i.test(field.name + field.id)) ||
    /disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security")) ||
    recentSecretFields.some(standsInFor);
  if (isSecret && !recentSecretFields.includes(field)) {
    secretFields.add(field);
    if (recentSecretFields.push(field) > MOST_REMEMBERED_SECRETS) recentSecretFields.shift();
  }
  return isSecret;
}

watchSecrets(document);
