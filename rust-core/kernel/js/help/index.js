import { markPrinted } from "../runtime/host.js";
import { write } from "../runtime/output.js";
import { CALLS } from "./calls.js";
import { TOPICS } from "./topics.js";

/** @param {string} [topic] */
export function help(topic) {
  const text = topic === undefined ? overview() : details(String(topic));
  write(`${text}\n`);
  return markPrinted(text);
}

function overview() {
  const groups = Object.entries(CALLS).map(
    ([group, calls]) => `${group}:\n${calls.map(([signature]) => `  ${signature}`).join("\n")}`,
  );
  const topics = [...Object.keys(CALLS), ...Object.keys(TOPICS)].join(", ");
  return `${groups.join("\n")}\nhelp("click") explains one call. Topics: ${topics}.`;
}

/** @param {string} topic */
function details(topic) {
  const wanted = topic.replace(/^(gb|cua|app|tab)\.|\(.*/g, "").toLowerCase();
  if (Object.hasOwn(TOPICS, wanted)) return TOPICS[wanted];
  const named = Object.values(CALLS)
    .flat()
    .filter(([signature]) => signature.split(/[.(]/)[1].toLowerCase() === wanted);
  const calls = Object.hasOwn(CALLS, wanted) ? CALLS[wanted] : named;
  if (calls.length === 0) return `There is no help on ${JSON.stringify(topic)}.\n${overview()}`;
  return calls.map(([signature, text]) => `${signature}\n  ${text}`).join("\n");
}
