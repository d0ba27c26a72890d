// The start and the end of each script.

import { describeError } from "./errors.js";
import { display, printsItself } from "./inspect.js";
import { write } from "./output.js";
import { forgetPrinted, wasPrinted } from "./printed.js";
import { cancelTimers } from "./timers.js";

const globals = /** @type {{args?: unknown}} */ (globalThis);

/** @type {string[] | undefined} */
let givenArgs;

/** Whether a script has declared an `args` of its own. */
export function hasOwnArgs() {
  return globals.args !== givenArgs;
}

/** @param {string[]} args */
export function begin(args) {
  cancelTimers();
  forgetPrinted();
  // A script's own `args` lasts like any other name, until there are arguments to pass.
  if (args.length > 0 || !hasOwnArgs()) globals.args = givenArgs = args;
  try {
    throw null;
  } catch {
    // QuickJS 0.18 traces a thrown value that is no Error only if its last trace ended in a `catch` (seen).
  }
}

/**
 * @param {{value: unknown}} completion
 * @param {boolean} isAssignment
 */
export async function formatResult(completion, isAssignment) {
  const value = await completion.value;
  if (value === undefined || wasPrinted(value) || (isAssignment && printsItself(value))) return undefined;
  return display(value).toWellFormed();
}

/** Follows a script that succeeded. Nothing may act between calls, so its timers end with it. */
export function end() {
  const count = cancelTimers();
  if (count === 0) return;
  const timers = count === 1 ? "1 pending timer was" : `${count} pending timers were`;
  write(`${timers} cancelled when the script ended. Await whatever must finish.\n`);
}

/** @param {unknown} thrown */
export function describeThrown(thrown) {
  if (!(thrown instanceof Error)) return `Uncaught ${display(thrown)}`.toWellFormed();
  const cause = thrown.cause === undefined ? "" : ` (cause: ${display(thrown.cause)})`;
  return (describeError(thrown) + cause).toWellFormed();
}
