/** @param {Record<"local" | "session", Record<string, string | null>>} changes */
(changes) => {
  /** @param {Storage} store @param {Record<string, string | null>} changed */
  const update = (store, changed) => {
    for (const [key, value] of Object.entries(changed)) {
      if (value === null) store.removeItem(key);
      else store.setItem(key, value);
    }
    const keys = Array.from({ length: store.length }, (_, at) => store.key(at) ?? "");
    return Object.fromEntries(keys.map((key) => [key, store.getItem(key)]));
  };
  try {
    return { local: update(localStorage, changes.local), session: update(sessionStorage, changes.session) };
  } catch (error) {
    return String(error);
  }
};
