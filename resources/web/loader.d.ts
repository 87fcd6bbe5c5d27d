// What page.js uses of miniquad's loader, gl.js, which the build copies from its crate.

declare let wasm_memory: WebAssembly.Memory;
declare let wasm_exports: WebAssembly.Exports;

declare const importObject: { env: Record<string, (...numbers: number[]) => unknown> };
declare const plugins: object[];

declare function register_plugins(plugins: object[]): void;
declare function add_missing_functions_stabs(module: WebAssembly.Module): void;
declare function init_plugins(plugins: object[]): void;
