import js from "@eslint/js";
import globals from "globals";

// What resources/web/loader.d.ts declares.
const loader = {
  wasm_memory: "writable",
  wasm_exports: "writable",
  animation_frame_timeout: "readonly",
  audio_context: "readonly",
  into_sapp_keycode: "readonly",
  importObject: "readonly",
  plugins: "readonly",
  register_plugins: "readonly",
  add_missing_functions_stabs: "readonly",
  init_plugins: "readonly",
};

export default [
  js.configs.recommended,
  {
    files: ["resources/web/*.js"],
    languageOptions: { globals: { ...globals.browser, ...loader } },
  },
  { files: ["tests/web/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
