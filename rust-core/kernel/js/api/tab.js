// A handle to a browser tab: an app's handle, and more. The host checks every argument.

import { call, INSPECT, markPrinted } from "../runtime/host.js";
import { App } from "./app.js";

/** @implements {Glovebox.TabMembers} */
export class Tab extends App {
  #handle;

  /** @param {{app: number, id: any, pid: number}} found */
  constructor({ app, id, pid }) {
    super({ app, foreground: false, name: `Tab ${id}`, id, pid });
    this.#handle = { app };
  }

  /**
   * @param {string} method
   * @param {unknown[]} args
   */
  #call(method, args) {
    return call(method, { ...this.#handle, args });
  }

  [INSPECT]() {
    return this.name;
  }

  /**
   * @param {Function | string} code
   * @param {unknown[]} args
   */
  async evaluate(code, ...args) {
    const isFunction = typeof code === "function";
    return call("evaluate", {
      ...this.#handle,
      isFunction,
      args: [isFunction ? String(code) : code, ...args],
    });
  }

  /** @param {unknown[]} args */
  async dialog(...args) {
    const open = this.#call("dialog", args);
    if (open === null) return null;
    const { serial, ...fields } = open;
    /** @param {string} method */
    const answer =
      (method) =>
      async (/** @type {unknown[]} */ ...values) => {
        this.#call(method, [serial, ...values]);
      };
    // Inherited, so that a dialog prints as its fields.
    return Object.assign(
      Object.create({ accept: answer("acceptDialog"), dismiss: answer("dismissDialog") }),
      fields,
    );
  }

  /** @param {unknown[]} args */
  async goto(...args) {
    this.#call("goto", args);
  }

  /** @param {unknown[]} args */
  async back(...args) {
    this.#call("back", args);
  }

  /** @param {unknown[]} args */
  async forward(...args) {
    this.#call("forward", args);
  }

  /** @param {unknown[]} args */
  async reload(...args) {
    this.#call("reload", args);
  }

  /** @param {unknown[]} args */
  async close(...args) {
    this.#call("close", args);
  }

  /** @param {unknown[]} args */
  async url(...args) {
    return this.#call("url", args);
  }

  /** @param {unknown[]} args */
  async title(...args) {
    return this.#call("title", args);
  }

  /** @param {unknown[]} args */
  async pageText(...args) {
    return this.#call("pageText", args);
  }

  /** @param {unknown[]} args */
  async upload(...args) {
    return this.#call("upload", args);
  }

  /** @param {unknown[]} args */
  async downloads(...args) {
    return this.#call("downloads", args);
  }

  /** @param {unknown[]} args */
  async pdf(...args) {
    return this.#call("pdf", args);
  }

  /** @param {unknown[]} args */
  async cookies(...args) {
    return this.#call("cookies", args);
  }

  /** @param {unknown[]} args */
  async setCookies(...args) {
    this.#call("setCookies", args);
  }

  /** @param {unknown[]} args */
  async clearCookies(...args) {
    this.#call("clearCookies", args);
  }

  /** @param {unknown[]} args */
  async storage(...args) {
    return this.#call("storage", args);
  }

  /** @param {unknown[]} args */
  async logs(...args) {
    return this.#call("logs", args);
  }

  /** @param {unknown[]} args */
  async network(...args) {
    return this.#call("network", args);
  }

  /** @param {unknown[]} args */
  async route(...args) {
    this.#call("route", args);
  }

  /** @param {unknown[]} args */
  async unroute(...args) {
    this.#call("unroute", args);
  }

  /** @param {unknown[]} args */
  async emulate(...args) {
    this.#call("emulate", args);
  }
}

/**
 * @param {string} method
 * @param {unknown[]} args
 * @returns {any}
 */
export function bindTab(method, args) {
  const found = call(method, { args });
  const tab = new Tab(found);
  return found.shown ? markPrinted(tab) : tab;
}
