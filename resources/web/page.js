// The page around the canvas. It loads the game, and handles the keyboard focus and full screen.
// The build joins it and what it imports into one script.
//
// Parts:
// - The build puts the scripts, the styles, and the loader from miniquad and quad-snd in
//   index.html.
// - src/app/page_view.rs lists the top screen's controls, text and meters, and panel.js shows
//   them.
// - src/window/page.rs handles the page's requests, and src/window/touch.rs handles touches.
//
// Loading and layout:
// - A message replaces the board if WebGL or WebAssembly is missing, a file is damaged, or the
//   download takes over 2 minutes. If WebGL is lost in play, the game saves and stops until a
//   reload.
// - The board shrinks to keep the buttons beside it. Under 600 pixels wide, they go below it.
// - A page cannot stay in full screen through a reload, so the option always shows the real state.
// - The game pauses when it loses the keyboard focus. Clicking a button does not take the focus.
// - Command works wherever Ctrl does.
// - Sound starts with the first key, click or touch, and with the next one after a screen lock.
// - Slower and Faster ask first, because another speed costs the score and a medal.
//
// Meters:
// - "Played" is the time since the level last began, and "Time left" is the board's countdown.
// - "Bricks left" counts coloured bricks on a level with Gold's tiles, and otherwise plain ones.
// - "Collisions" counts the ball's bounces and the times that the hero was hurt, in this run.
//
// Saving:
// - If storage is full or off, the browser asks before leaving, except on an iPhone. Share and
//   "Export a backup" still work.
// - The page asks for persistent storage at the first pause after play, or when the editor opens.
//   Firefox passes the question to the player.
// - If 2 tabs play one saved game, both games are kept. Two editor tabs keep a draft each, by
//   using locks. Plain http has no locks.
//
// Opening and sharing:
// - A link opens once. Its code is then removed from the address, and its game is in Saved games.
// - An author's saved page opens its game once in each tab, and has a button for it after a
//   reload.
// - "Verify a recording" takes one file of up to 16 MiB. A dropped recording is verified too.
// - A box shows a link if the browser refuses to copy it, and always on a phone with a share
//   sheet.
// - An iframe cannot tell if a download was blocked, so a box also offers the file's text.
//
// Touch:
// - On a laptop, a touch shows the large buttons, and moving the mouse shows the side panel.
// - A button is at least 44 pixels each way, and stays in place until the screen changes. Only the
//   editor's forms gain and lose rows. Tapping a grey button says why it cannot be used.
// - Taps do nothing for 0.4 seconds after the screen changes, so a late tap cannot close a result.
// - In Gold, only sideways drags steer.
// - In play, and on a map of any size, a pinch zooms only the map. Elsewhere, "Zoom in" makes the
//   picture's own buttons 44 pixels high.
import { board, element, focusBoard, isTouch, setting, write } from "./elements.js";
import { listeners, register_plugin, requests, runFrame, setRunning } from "./exchange.js";
import "./keys.js";
import { followGame, stopGame } from "./lifecycle.js";
import { showPanel } from "./panel.js";
import "./sending.js";
import { checkLocks } from "./storage.js";

const GAME = "gremlins.wasm";
const DOWNLOAD_SECONDS = 120;

let hasFailed = false;

/** The screen that has been told that it has no keyboard. */
let screenWithoutKeys = "";

listeners.view = (text) => {
  /** @type {import("./panel.js").PageView} */
  const view = JSON.parse(text);
  followGame(view);
  if (hasFailed) return;
  element("notice").hidden = true;
  showPanel(view);
  // The game pauses when it loses the keyboard. Fingers need no keyboard.
  const mustPause = view.is_running && !isTouch() && !(document.hasFocus() && document.activeElement === board);
  if (mustPause && screenWithoutKeys !== view.screen) requests.push("focus_lost");
  screenWithoutKeys = mustPause ? view.screen : "";
};

// Full screen. The game is always told what is true, so that its option cannot say otherwise.

/** @type {() => void} */
const reportFullScreen = () => void requests.push({ full_screen: Boolean(document.fullscreenElement) });

/** @type {(isOn: boolean) => void} */
const setFullScreen = (isOn) => {
  if (isOn === Boolean(document.fullscreenElement)) return;
  // A browser may refuse, and an iPhone has no full screen.
  const change = isOn ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
  (change ?? Promise.reject()).catch(reportFullScreen);
};
listeners["full-screen"] = (text) => setFullScreen(text === "true");
for (const button of document.querySelectorAll(".full-screen")) {
  button.toggleAttribute("hidden", !document.fullscreenEnabled);
  button.addEventListener("click", () => setFullScreen(!document.fullscreenElement));
}
document.addEventListener("fullscreenchange", reportFullScreen);
reportFullScreen();
// The loader looks at the canvas's size only when the window's changes.
new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(board);

// The focus and the mouse.

// A click leaves the keyboard focus with the game, except on text that someone may want to copy.
document.addEventListener("mousedown", (event) => {
  if (hasFailed || (event.target instanceof Element && event.target.closest("#verdict, dialog, input"))) return;
  event.preventDefault();
  focusBoard();
});
// The browser's context menu takes the keyboard without moving the focus.
document.addEventListener("contextmenu", (event) => {
  const isInField = event.target instanceof Element && event.target.closest("dialog, input");
  if (event.target === board || (isTouch() && !isInField)) event.preventDefault();
  else requests.push("focus_lost");
});

// The loader listens only on the canvas, so it would miss this release.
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
  element("panel").hidden = true;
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
 * Does the same as the loader's `load`, which would report a failure only in the console.
 * @type {() => Promise<void>}
 */
const start = async () => {
  const needsServer = location.protocol === "file:" && setting(document, "game").content === GAME;
  if (needsServer) throw new Error("it needs a web server, which gremlins.html does not");
  if (typeof WebAssembly === "undefined") throw new Error("WebAssembly is switched off in this browser");
  // The first call decides the settings. Antialiasing would show a sprite's neighbours along its edges.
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
  fail(`The browser has switched off the game's graphics (WebGL). ${progress} Reload the page to continue.`);
});
addEventListener("error", ({ error }) => {
  if (!(error instanceof WebAssembly.RuntimeError)) return;
  // What a crashed game holds cannot be trusted, so it is not saved.
  setRunning(false);
  stopGame();
  fail(`The game has crashed (${error.message}). Reload the page.`);
});
write(element("notice"), "Loading the game…");
focusBoard();
start().catch(({ message }) => fail(`The game cannot load: ${message}.`));
