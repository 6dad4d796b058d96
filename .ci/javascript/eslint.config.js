import js from "@eslint/js";
import globals from "globals";

import { unchecked } from "./unchecked.js";

export default [
  { ignores: [...unchecked, ".venv/", "build/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { files: ["hexcrawl/**", "tests/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["hexcrawl/**"], languageOptions: { globals: globals.node } },
];
