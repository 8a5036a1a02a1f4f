import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/", "protocol/clients/js/types/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.nodeBuiltin }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["docs/examples/phaser/**", "server/web/console/**", "tests/clients/console/**", "tests/bench/console_*"],
    languageOptions: { globals: globals.browser },
    rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^_" }] },
  },
];
