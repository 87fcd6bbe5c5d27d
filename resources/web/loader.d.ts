// What our scripts use of the loader: gl.js and audio.js, which the build copies from their crates.

type GameExports = WebAssembly.Exports & {
  memory: WebAssembly.Memory;
  main(): void;
  frame(): void;
  key_down(key: number, modifiers: number, isRepeat: boolean): void;
  key_up(key: number, modifiers: number): void;
  key_press(character: number | undefined): void;
};

declare let wasm_memory: WebAssembly.Memory;
declare let wasm_exports: GameExports;
declare const animation_frame_timeout: number;
declare const audio_context: AudioContext | undefined;

declare const importObject: { env: Record<string, (...numbers: number[]) => unknown> };
declare const plugins: object[];

declare function into_sapp_keycode(code: string): number | undefined;
declare function register_plugins(plugins: object[]): void;
declare function add_missing_functions_stabs(module: WebAssembly.Module): void;
declare function init_plugins(plugins: object[]): void;
