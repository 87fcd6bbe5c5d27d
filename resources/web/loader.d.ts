// What page.js uses of miniquad's loader, gl.js, which the build copies from its crate.

declare const wasm_memory: WebAssembly.Memory;

declare function load(path: string): void;

declare function miniquad_add_plugin(plugin: {
  name: string;
  version: number;
  register_plugin(imports: { env: Record<string, (...numbers: number[]) => unknown> }): void;
}): void;
