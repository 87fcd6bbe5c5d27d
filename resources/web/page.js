// The page around the canvas. It loads the game, shows the dashboard that the game sends each
// frame, and passes clicks back. The build joins it and what it imports into one script.
import { board, element, giveKeys, hasTouch, setting, showEach, showPair, write } from "./elements.js";
import { listeners, register_plugin, requests, runFrame, setRunning } from "./exchange.js";
import "./keys.js";
import { followGame, stopGame } from "./lifecycle.js";
import "./sending.js";
import { checkLocks } from "./storage.js";
import { showDeck } from "./touch.js";

// These three are the structs of src/screens/dashboard.rs.
/** @typedef {{label: string, request: unknown, plays: boolean, is_current: boolean, is_enabled: boolean}} Control */
/** @typedef {{title: string, controls: Control[]}} Group */
/**
 * @typedef {object} Dashboard
 * @property {boolean} is_paused
 * @property {boolean} is_editing
 * @property {boolean} would_lose_work
 * @property {string} about
 * @property {Group[]} groups
 * @property {string} level_name
 * @property {[string, string][]} figures
 * @property {[string, string][]} keys
 * @property {import("./touch.js").Deck | null} touch
 */

const GAME = "gremlins.wasm";
const DOWNLOAD_SECONDS = 120;

let hasFailed = false;

// The dashboard.

/** @type {(button: HTMLElement, control: Control) => void} */
const showControl = (button, control) => {
  write(button, control.label);
  button.setAttribute("aria-current", String(control.is_current));
  // A button that is truly disabled swallows clicks, and the board would lose the keys.
  button.setAttribute("aria-disabled", String(!control.is_enabled));
  button.onclick = () => {
    if (!control.is_enabled) return;
    requests.push(control.request);
    if (control.plays) giveKeys();
  };
};

/** @type {(section: HTMLElement, group: Group) => void} */
const showGroup = (section, { title, controls }) => {
  const [heading, buttons] = section.children;
  section.hidden = controls.length === 0;
  write(heading, title);
  buttons.classList.toggle("numbers", controls.every(({ label }) => /^\d+$/.test(label)));
  showEach(buttons, controls, '<button type="button"></button>', showControl);
};

/** @type {(now: Dashboard) => void} */
const show = (now) => {
  followGame(now);
  if (hasFailed) return;
  // The one rule of focus: the game has the keys, or it is paused.
  // Fingers need no focus, and the game hears by itself when the page loses it.
  if (!now.is_paused && !hasKeys() && !hasTouch()) requests.push("pause");
  document.body.classList.toggle("editing", now.is_editing);
  document.body.classList.toggle("at-menu", now.is_paused);
  if (now.touch) showDeck(now.touch, now.touch.can_steer ? now.figures : []);
  element("notice").hidden = true;
  element("dashboard").hidden = false;
  const pause = hasKeys() ? "Paused. The game's menu has the keys." : "Paused. Choose Resume to play on.";
  const about = now.is_editing ? "Packs are kept in this browser. Share makes a link or a file of one." : now.about;
  write(element("status"), now.is_paused ? pause : about);
  element("status").classList.toggle("paused", now.is_paused);
  write(element("level-name"), now.level_name);
  showEach(element("groups"), now.groups, '<section><h2></h2><div class="buttons"></div></section>', showGroup);
  showEach(element("figures"), now.figures, "<div><dt></dt><dd></dd></div>", showPair);
  showEach(element("keys"), now.keys, "<span><kbd></kbd> <span></span></span>", showPair);
};

listeners.dashboard = (text) => show(JSON.parse(text));

/** @type {(isOn: boolean) => void} */
const setFullScreen = (isOn) => {
  // A browser may refuse, and an iPhone has no such thing.
  if (isOn) document.documentElement.requestFullscreen?.().catch(() => undefined);
  else if (document.fullscreenElement) document.exitFullscreen();
};
listeners["full-screen"] = (text) => setFullScreen(text === "true");
for (const button of document.querySelectorAll(".full-screen")) {
  button.toggleAttribute("hidden", !document.fullscreenEnabled);
  button.addEventListener("click", () => setFullScreen(!document.fullscreenElement));
}
// The loader looks at the canvas's size only when the window's changes.
new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(board);

// The focus and the mouse.

/** @type {() => boolean} */
const hasKeys = () => document.hasFocus() && document.activeElement === board && !hasFailed;

// A click leaves the keys with the game, except on text that someone may want to copy.
document.addEventListener("mousedown", (event) => {
  if (hasFailed || (event.target instanceof Element && event.target.closest("#verdict, dialog, input"))) return;
  event.preventDefault();
  giveKeys();
});
// The browser's own menu takes the keys, but not the focus.
document.addEventListener("contextmenu", (event) => {
  const isInField = event.target instanceof Element && event.target.closest("dialog, input");
  if (event.target === board || (hasTouch() && !isInField)) event.preventDefault();
  else requests.push("pause");
});

// The loader hears only of what happens on the canvas, and would miss this release.
document.addEventListener("mouseup", (event) => {
  if (event.target !== board) board.onmouseup?.(event);
});
// The board acts when the mouse goes down, and a button when it is clicked.
for (const type of ["mousedown", "click"]) addEventListener(type, runFrame);

// Loading, and what can go wrong.

/**
 * Covers the board with the first failure, which is the cause of any others.
 * @type {(text: string) => void}
 */
const fail = (text) => {
  if (hasFailed) return;
  hasFailed = true;
  write(element("notice"), text);
  element("notice").hidden = false;
  element("dashboard").hidden = true;
  element("deck").hidden = true;
  board.inert = true;
};

/** @type {() => Promise<WebAssembly.Module>} */
const download = async () => {
  /** @type {(error: Error) => never} */
  const cutShort = ({ name }) => {
    const fault = name === "TimeoutError" ? `took over ${DOWNLOAD_SECONDS} seconds` : "was cut short";
    throw new Error(`the download of ${GAME} ${fault}. Reload the page to try again`);
  };
  const response = await fetch(setting(document, "game").content, { signal: AbortSignal.timeout(DOWNLOAD_SECONDS * 1000) }).catch(cutShort);
  if (!response.ok) throw new Error(`the server answers ${response.status} for ${GAME}`);
  const bytes = await response.arrayBuffer().catch(cutShort);
  if (!WebAssembly.validate(bytes)) throw new Error(`${GAME} is damaged or cut short, or this browser is too old`);
  return WebAssembly.compile(bytes);
};

/**
 * The steps of the loader's own `load`, which tells only the console when one fails.
 * @type {() => Promise<void>}
 */
const start = async () => {
  const needsServer = location.protocol === "file:" && setting(document, "game").content === GAME;
  if (needsServer) throw new Error("it needs a web server, which gremlins.html does not");
  if (typeof WebAssembly === "undefined") throw new Error("WebAssembly is switched off in this browser");
  // The first to ask decides. Antialiasing would show a sprite's neighbours along its edges.
  if (!board.getContext("webgl", { antialias: false, alpha: false })) {
    throw new Error("it needs WebGL, which this browser lacks or has switched off");
  }
  const module = await download();
  await checkLocks();
  plugins.push({ name: "gremlins", version: 1, register_plugin });
  register_plugins(plugins);
  add_missing_functions_stabs(module);
  wasm_exports = /** @type {GameExports} */ ((await WebAssembly.instantiate(module, importObject)).exports);
  wasm_memory = wasm_exports.memory;
  init_plugins(plugins);
  if (hasFailed) return;
  wasm_exports.main();
  setRunning(true);
};

board.addEventListener("webglcontextlost", () => {
  const progress = stopGame() ? "Your progress is saved." : "Your latest progress could not be saved.";
  fail(`The browser has switched off the game's graphics (WebGL). ${progress} Reload the page to play on.`);
});
addEventListener("error", ({ error }) => {
  if (!(error instanceof WebAssembly.RuntimeError)) return;
  // What a crashed game holds cannot be trusted, so it is not saved.
  setRunning(false);
  stopGame();
  fail(`The game has crashed (${error.message}). Reload the page.`);
});
write(element("notice"), "Loading the game…");
giveKeys();
start().catch(({ message }) => fail(`The game cannot load: ${message}.`));
