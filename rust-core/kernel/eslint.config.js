import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    languageOptions: {
      // Only what build.rs shields from a script's own declarations. Import the rest from js/runtime.
      globals: Object.fromEntries(
        ["DOMException", "atob", "btoa", "performance", "queueMicrotask"].map((name) => [name, "readonly"]),
      ),
    },
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  {
    // These share one global scope and are called from Rust. tsc finds the undefined names.
    files: ["browser/js/**", "cli/src/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
