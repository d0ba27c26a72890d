/** Chromium has it, and TypeScript's library does not. */
declare const scheduler: {
  postTask(task: () => unknown, options: { priority: "user-blocking" }): Promise<unknown>;
};
