// Runs before the page's own scripts, and keeps them from opening anything on the user's desktop.
{
  const tell = console.debug.bind(console, "glovebox:confined");
  window.print = () => tell("print");
  /** @param {string} url */
  const isExternal = (url) => /^(?!(https?|file|data|blob|about|javascript):)[a-z][a-z\d+.-]*:/i.test(url);
  /** @param {Event} event @param {string} url */
  const keepIn = (event, url) => {
    if (!isExternal(url) || event.defaultPrevented) return;
    event.preventDefault();
    tell("link", url);
  };
  Reflect.get(window, "navigation")?.addEventListener(
    "navigate",
    (/** @type {Event & {destination: {url: string}}} */ event) => keepIn(event, event.destination.url),
  );
  // A link that opens a new tab fires no navigate event here.
  addEventListener("click", (event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (link) keepIn(event, link.href);
  });
}
