import js from "@eslint/js";
import globals from "globals";

const loader = { wasm_memory: "readonly", load: "readonly", miniquad_add_plugin: "readonly" };

export default [
  js.configs.recommended,
  {
    files: ["resources/web/*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.browser, ...loader } },
  },
  { files: ["tests/web/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
