// The controls for fingers. They appear at the first touch. What a finger means is decided in
// src/platform/touch.rs, and the words and buttons come from src/screens/deck.rs.
import { board, element, giveKeys, hasTouch, showEach, showPair, write } from "./elements.js";
import { requests, runFrame } from "./exchange.js";

/** @typedef {{number: number, label: string, is_on: boolean}} DeckButton */
/**
 * @typedef {object} Deck
 * @property {string[]} words
 * @property {{buttons: DeckButton[], is_wide: boolean}[]} rows
 * @property {DeckButton[]} keys
 * @property {string | null} field
 * @property {boolean} can_steer
 * @property {boolean} is_zoomed
 * @property {[number, number] | null} hidden_place
 */

const BUTTON = '<button type="button"></button>';
const LENS_POWER = 2;
/** How far above the finger the lens's middle is, in the page's pixels. */
const LENS_RISE = 90;

const field = /** @type {HTMLInputElement} */ (element("field"));
const lens = /** @type {HTMLCanvasElement} */ (element("lens"));

/**
 * The fingers that are on the board or the pad.
 * @type {Map<number, boolean>}
 */
const isOnPad = new Map();

/** @type {(phase: string) => (event: TouchEvent) => void} */
const passOn = (phase) => (event) => {
  for (const { identifier: finger, target, clientX, clientY } of event.changedTouches) {
    if (phase === "down" && (target === board || target === element("pad"))) isOnPad.set(finger, target !== board);
    if (!isOnPad.has(finger)) continue;
    // No scrolling, zooming or reloading, and the loader must not make a click of it.
    if (event.cancelable) event.preventDefault();
    event.stopPropagation();
    const { left, top } = board.getBoundingClientRect();
    const at = [(clientX - left) * devicePixelRatio, (clientY - top) * devicePixelRatio];
    requests.push({ touch: { finger, phase, at, is_on_pad: isOnPad.get(finger) } });
    if (phase === "up" || phase === "lost") isOnPad.delete(finger);
    if (phase === "up") runFrame();
  }
};

/** @type {(event: TouchEvent) => void} */
const touchDown = (event) => {
  if (hasTouch()) return passOn("down")(event);
  // The first touch moves everything, so it does nothing else.
  event.preventDefault();
  event.stopPropagation();
  document.body.classList.add("touch");
  requests.push("begin_touch");
  giveKeys();
};

const EARLY = { capture: true, passive: false };
document.addEventListener("touchstart", touchDown, EARLY);
document.addEventListener("touchmove", passOn("moved"), EARLY);
document.addEventListener("touchend", passOn("up"), EARLY);
document.addEventListener("touchcancel", passOn("lost"), EARLY);

element("back").addEventListener("click", () => requests.push("escape"));
element("zoom").addEventListener("click", () => requests.push("zoom"));
field.addEventListener("input", () => requests.push({ type: field.value }));
field.addEventListener("keydown", ({ key }) => {
  if (key === "Enter") requests.push("enter");
});

/** @type {(button: HTMLElement, item: DeckButton) => void} */
const showButton = (button, { number, label, is_on }) => {
  write(button, label);
  button.setAttribute("aria-current", String(is_on));
  button.classList.toggle("arrow", label.length === 1);
  button.onclick = () => requests.push({ press: number }, { release: number });
};

/** @type {(button: HTMLElement, item: DeckButton) => void} */
const showKey = (button, { number, label }) => {
  write(button, label);
  button.onpointerdown = () => {
    requests.push({ press: number });
    // Its number may have changed by the time that it is let go.
    const release = () => requests.push({ release: number });
    button.onpointerup = release;
    button.onpointercancel = release;
  };
};

/** @type {(place: [number, number]) => void} */
const showLens = ([x, y]) => {
  const side = lens.clientWidth * devicePixelRatio;
  const seen = side / LENS_POWER;
  lens.width = side;
  lens.height = side;
  const context = /** @type {CanvasRenderingContext2D} */ (lens.getContext("2d"));
  context.imageSmoothingEnabled = false;
  context.drawImage(board, x - seen / 2, y - seen / 2, seen, seen, 0, 0, side, side);
  const top = y / devicePixelRatio - LENS_RISE;
  // With no room above the finger, it goes beside it.
  const isLow = top > lens.clientHeight / 2;
  const aside = x > board.width / 2 ? -LENS_RISE : LENS_RISE;
  lens.style.left = `${x / devicePixelRatio + (isLow ? 0 : aside)}px`;
  lens.style.top = `${Math.max(top, lens.clientHeight / 2)}px`;
};

/** @type {(deck: Deck, figures: [string, string][]) => void} */
export const showDeck = (deck, figures) => {
  showEach(element("gauges"), figures, "<div><dt></dt><dd></dd></div>", showPair);
  showEach(element("words"), deck.words, "<p></p>", write);
  showEach(element("rows"), deck.rows, "<div></div>", (row, { buttons, is_wide }) => {
    row.classList.toggle("wide", is_wide);
    showEach(row, buttons, BUTTON, showButton);
  });
  showEach(element("held"), deck.keys, BUTTON, showKey);
  element("pad").hidden = !deck.can_steer;
  write(element("zoom"), deck.is_zoomed ? "Show all" : "Zoom in");
  const isNew = field.hidden && deck.field !== null;
  field.hidden = deck.field === null;
  // While a phone's keyboard is in the middle of a word, the game is a frame behind.
  const isOurs = requests.length === 0 && field.value !== deck.field;
  if (deck.field !== null && isOurs) field.value = deck.field;
  if (isNew) {
    field.focus();
    field.select();
  }
  const place = deck.hidden_place;
  lens.hidden = place === null;
  // The picture is drawn later in this frame, and can be read only until the frame ends.
  if (place) queueMicrotask(() => showLens(place));
};
