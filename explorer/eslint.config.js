import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "fuzz"] },
  js.configs.recommended,
  { files: ["src/cli/web/page/**", "site/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/browser/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
