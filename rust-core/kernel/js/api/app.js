// A handle to a running app. The host checks every argument, so these only pass them on.

import { call, INSPECT } from "../runtime/host.js";
import { toScreenshot, unwrap } from "./results.js";
import { until } from "./waits.js";
import { windowHandle } from "./window.js";

/** @implements {Glovebox.App} */
export class App {
  #handle;

  /** @param {{app: number, foreground: boolean, name: string, id: string, pid: number}} found */
  constructor({ app, foreground, name, id, pid }) {
    this.#handle = { app, foreground };
    this.name = name;
    this.id = id;
    this.bundleId = id;
    this.pid = pid;
  }

  /**
   * @param {string} method
   * @param {unknown[]} args
   */
  #call(method, args = []) {
    return call(method, { ...this.#handle, args });
  }

  [INSPECT]() {
    return `App ${JSON.stringify(this.name)} (pid ${this.pid})`;
  }

  get view() {
    return this.#call("view");
  }

  get lastRoute() {
    return this.#call("lastRoute");
  }

  /**
   * @param {unknown[]} args
   * @returns {Promise<string>}
   */
  async getAXState(...args) {
    return unwrap(this.#call("getAXState", args));
  }

  /** @param {unknown[]} args */
  async getScreenshot(...args) {
    return unwrap(this.#call("getScreenshot", args), toScreenshot);
  }

  /** @param {unknown[]} args */
  async getAXStateAndScreenshot(...args) {
    const { value, printed } = this.#call("getAXStateAndScreenshot", args);
    /** @type {string} */
    const state = unwrap({ value: value.state, printed });
    return { state, screenshot: unwrap({ value: value.screenshot, printed }, toScreenshot) };
  }

  /** @param {unknown[]} args */
  async windows(...args) {
    return this.#call("windows", args);
  }

  /** @param {unknown[]} args */
  async activate(...args) {
    this.#call("activate", args);
  }

  /** @param {unknown[]} args */
  async find(...args) {
    return this.#call("find", args);
  }

  /** @param {unknown[]} args */
  async nodes(...args) {
    return this.#call("nodes", args);
  }

  /** @param {unknown[]} args */
  async text(...args) {
    return this.#call("text", args);
  }

  /** @param {unknown[]} args */
  async frame(...args) {
    return this.#call("frame", args);
  }

  /** @param {unknown[]} args */
  async center(...args) {
    return this.#call("center", args);
  }

  /** @param {unknown[]} args */
  async listActions(...args) {
    return this.#call("listActions", args);
  }

  /** @param {unknown[]} args */
  async waitForChange(...args) {
    return this.#call("waitForChange", args);
  }

  /** @param {unknown[]} args */
  async settle(...args) {
    return this.#call("settle", args);
  }

  /** @param {unknown[]} args */
  async click(...args) {
    this.#call("click", args);
  }

  /** @param {unknown[]} args */
  async doubleClick(...args) {
    this.#call("doubleClick", args);
  }

  /** @param {unknown[]} args */
  async rightClick(...args) {
    this.#call("rightClick", args);
  }

  /** @param {unknown[]} args */
  async hover(...args) {
    this.#call("hover", args);
  }

  /** @param {unknown[]} args */
  async pressKey(...args) {
    this.#call("pressKey", args);
  }

  /** @param {unknown[]} args */
  async typeText(...args) {
    this.#call("typeText", args);
  }

  /** @param {unknown[]} args */
  async scroll(...args) {
    this.#call("scroll", args);
  }

  /** @param {unknown[]} args */
  async drag(...args) {
    this.#call("drag", args);
  }

  /** @param {unknown[]} args */
  async setValue(...args) {
    this.#call("setValue", args);
  }

  /** @param {unknown[]} args */
  async focus(...args) {
    this.#call("focus", args);
  }

  /** @param {unknown[]} args */
  async selectText(...args) {
    this.#call("selectText", args);
  }

  /** @param {unknown[]} args */
  async performSecondaryAction(...args) {
    this.#call("performSecondaryAction", args);
  }

  /** @param {unknown[]} args */
  async fill(...args) {
    this.#call("fill", args);
  }

  /** @param {unknown[]} args */
  async select(...args) {
    this.#call("select", args);
  }

  /** @param {unknown[]} args */
  async menu(...args) {
    this.#call("menu", args);
  }

  /** @param {unknown[]} args */
  async contextMenu(...args) {
    this.#call("contextMenu", args);
  }

  /** @param {unknown[]} args */
  async paste(...args) {
    this.#call("paste", args);
  }

  /** @param {unknown[]} args */
  async scrollTo(...args) {
    return this.#call("scrollTo", args);
  }

  /** @param {unknown[]} args */
  async quit(...args) {
    return this.#call("quit", args);
  }

  /** @param {unknown[]} args */
  async table(...args) {
    return this.#call("table", args);
  }

  /** @param {unknown[]} args */
  async menus(...args) {
    return unwrap(this.#call("menus", args));
  }

  /** @param {unknown[]} args */
  async getText(...args) {
    return unwrap(this.#call("getText", args));
  }

  /** @param {unknown[]} args */
  window(...args) {
    return windowHandle((method, values) => this.#call(method, values), args);
  }

  /** @param {any[]} args */
  async waitFor(...args) {
    return typeof args[0] === "function" ? until("waitFor", args[0], args[1]) : this.#call("waitFor", args);
  }

  /** @param {any[]} args */
  async expect(...args) {
    if (typeof args[0] !== "function") return this.#call("expect", args);
    try {
      return await until("expect", args[0], args[1]);
    } catch (error) {
      await this.getAXState();
      throw error;
    }
  }
}
