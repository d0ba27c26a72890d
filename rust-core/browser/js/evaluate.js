// Runs among the page's own scripts, so it declares nothing there.
/** @param {() => unknown} begin @param {string} values */
async (begin, values) => {
  const begun = begin();
  const result = await (typeof begun === "function" ? begun(...JSON.parse(values)) : begun);
  try {
    const json = JSON.stringify(result, (_, value) => {
      if (
        value === window ||
        (typeof value?.nodeType === "number" && typeof value.cloneNode === "function")
      ) {
        throw new TypeError("it holds a DOM node or a window");
      }
      if (value instanceof Map) return Object.fromEntries(value);
      if (value instanceof Set || value instanceof NodeList || value instanceof HTMLCollection)
        return Array.from(value);
      return typeof value === "bigint" || value instanceof Error ? String(value) : value;
    });
    return { json: json ?? "null" };
  } catch (error) {
    return { unfit: String(error instanceof Error ? error.message : error).split("\n")[0] };
  }
};
