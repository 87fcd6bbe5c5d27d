// The keyboard. It replaces the loader's handlers, which leave out the Command key and let Firefox
// take ' and / for its Quick Find.
import { board } from "./elements.js";
import { isRunning, runFrame } from "./exchange.js";

/**
 * Keys that the loader numbers wrongly, with the numbers that miniquad expects.
 * @type {Record<string, number>}
 */
const KEY_NUMBERS = { Quote: 39, Slash: 47, MetaLeft: 343, MetaRight: 347 };

/**
 * The keys that went down on the board and have not come up.
 * @type {Set<string>}
 */
const heldKeys = new Set();

/** @type {(code: string) => number} */
const numberOf = (code) => KEY_NUMBERS[code] ?? into_sapp_keycode(code) ?? 0;

/** @type {(event: KeyboardEvent) => number} */
const modifiersOf = ({ shiftKey, ctrlKey, altKey, metaKey }) =>
  (shiftKey ? 1 : 0) + (ctrlKey ? 2 : 0) + (altKey ? 4 : 0) + (metaKey ? 8 : 0);

/** @type {(event: KeyboardEvent) => void} */
const keyDown = (event) => {
  if (event.target !== board || !isRunning()) return;
  event.stopPropagation();
  const needsEveryKey = document.body.classList.contains("needs-every-key");
  // The browser keeps these keys.
  if ((needsEveryKey ? /^F1\d$/ : /^(Tab|F5|F6|F1\d)$/).test(event.code)) return;

  const isCharacter = [...event.key].length === 1;
  // Ctrl with Alt is how Windows reports AltGr, which types characters.
  const isShortcut = isCharacter && event.key !== " " && (event.metaKey || (event.ctrlKey && !event.altKey));
  // A shortcut goes by its Latin letter, and any other key by its place.
  const code = isShortcut && /[a-z]/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
  // The browser keeps the shortcuts that the editor does not use. Ctrl+V must go on to become a paste.
  if (isShortcut ? needsEveryKey && /^Key[ADEFGPSYZ]$/.test(code) : !event.altKey) event.preventDefault();

  wasm_exports.key_down(numberOf(code), modifiersOf(event), event.repeat);
  // A shortcut waits for the next frame, because the text of a paste comes after its key.
  if (isShortcut) return;
  heldKeys.add(code);
  if (isCharacter) wasm_exports.key_press(event.key.codePointAt(0));
  if (!event.repeat) runFrame();
};

/** @type {(event: KeyboardEvent) => void} */
const keyUp = (event) => {
  event.stopPropagation();
  // macOS does not report the keys that come up while Command is down.
  for (const code of event.key === "Meta" ? [...heldKeys] : [event.code]) {
    if (heldKeys.delete(code) && isRunning()) wasm_exports.key_up(numberOf(code), modifiersOf(event));
  }
};

document.addEventListener("keydown", keyDown, true);
document.addEventListener("keyup", keyUp, true);
// The loader would type the character a second time.
document.addEventListener("keypress", (event) => event.stopPropagation(), true);
