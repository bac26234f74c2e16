// The rules for the page's and the viewer's scripts. .ci/eslint applies them.

import js from "@eslint/js";
import globals from "globals";

// A page's own `open`, `close` or `status` that lacks its import would silently be the window's.
const CONFUSABLE = ["close", "event", "length", "name", "open", "screen", "status", "stop", "top"];

export default [
  {
    files: ["lan_node/page/**/*.js", "tichu_core/coach/viewer/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-restricted-globals": ["error", ...CONFUSABLE],
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  { files: ["tichu_core/coach/viewer/*.js"], languageOptions: { sourceType: "script" } },
  // It must be read by the browsers that it turns away.
  { files: ["lan_node/page/boot.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
