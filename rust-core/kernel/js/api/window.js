// A handle to one window of an app.

import { INSPECT } from "../runtime/host.js";

/**
 * The promise has the controls too, so that `app.window().close()` needs one `await`.
 * @param {(method: string, args: unknown[]) => any} call
 * @param {unknown[]} which
 * @returns {Promise<Glovebox.Window> & Glovebox.WindowControls}
 */
export function windowHandle(call, which) {
  /** @type {Glovebox.WindowInfo} */
  const info = call("window", which);
  /**
   * @param {string} method
   * @returns {(...args: unknown[]) => Promise<void>}
   */
  const control =
    (method) =>
    async (...args) => {
      call(method, [{ id: info.id }, ...args]);
    };
  const controls = {
    move: control("moveWindow"),
    resize: control("resizeWindow"),
    minimize: control("minimizeWindow"),
    restore: control("restoreWindow"),
    raise: control("raiseWindow"),
    close: control("closeWindow"),
  };
  const inspect = () => `Window ${info.index} ${JSON.stringify(info.title)} at [${info.frame.join(", ")}]`;
  // The controls are inherited, so that the handle can be passed as the `window` option.
  const window = Object.assign(
    Object.create({ ...controls, [INSPECT]: inspect, toJSON: () => ({ id: info.id }) }),
    info,
  );
  return Object.assign(Promise.resolve(window), controls);
}
