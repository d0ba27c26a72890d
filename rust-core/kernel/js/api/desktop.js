// `gb`. The host checks every argument, so these only pass them on.

import { call, markPrinted } from "../runtime/host.js";
import { App } from "./app.js";
import { unwrap } from "./results.js";
import { save } from "./saved.js";
import { bindTab } from "./tab.js";

/** @type {Glovebox.Desktop} */
export const desktop = {
  async getApp(...args) {
    const found = call("getApp", { args });
    const app = new App(found);
    return found.shown ? markPrinted(app) : app;
  },
  async listApps(...args) {
    return unwrap(call("listApps", { args }));
  },
  async listWindows() {
    return call("listWindows");
  },
  async openTab(...args) {
    return bindTab("openTab", args);
  },
  async createBrowserTab(_browserId, ...args) {
    return bindTab("openTab", args);
  },
  async getTab(...args) {
    return bindTab("getTab", args);
  },
  async listTabs(...args) {
    return unwrap(call("listTabs", { args }));
  },
  async getState(...args) {
    return unwrap(call("getState", { args }));
  },
  async permissions() {
    return call("permissions");
  },
  async save(name, fn) {
    return save(name, fn);
  },
  async listSaved() {
    return call("listSaved");
  },
  async export(...args) {
    return unwrap(call("export", { args }));
  },
};
