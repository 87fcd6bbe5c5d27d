// Passes touches on to the game, and changes between the layouts for fingers and for a mouse.
// src/window/touch.rs decides what a touch means.
import { board, element, focusBoard, isTouch } from "./elements.js";
import { requests, runFrame } from "./exchange.js";

const LENS_ZOOM = 2;
/** How far above the finger the lens's middle is, in the page's pixels. */
const LENS_RISE = 90;

const lens = /** @type {HTMLCanvasElement} */ (element("lens"));

/**
 * For each finger that is on the board or the pad, whether it is on the pad.
 * @type {Map<number, boolean>}
 */
const isOnPad = new Map();

/** @type {(isOn: boolean) => void} */
const setTouch = (isOn) => {
  document.body.classList.toggle("touch", isOn);
  requests.push({ set_touch: isOn });
  focusBoard();
};

/** @type {(phase: string) => (event: TouchEvent) => void} */
const passOn = (phase) => (event) => {
  for (const { identifier: finger, target, clientX, clientY } of event.changedTouches) {
    if (phase === "down" && (target === board || target === element("pad"))) isOnPad.set(finger, target !== board);
    if (!isOnPad.has(finger)) continue;
    // The browser must not scroll or zoom, and the loader must not turn the touch into a click.
    if (event.cancelable) event.preventDefault();
    event.stopPropagation();
    const { left, top } = board.getBoundingClientRect();
    const at = [(clientX - left) * devicePixelRatio, (clientY - top) * devicePixelRatio];
    requests.push({ touch: { finger, phase, at, is_on_pad: isOnPad.get(finger) } });
    if (phase === "up" || phase === "cancelled") isOnPad.delete(finger);
    if (phase === "up") runFrame();
  }
};

/** @type {(event: TouchEvent) => void} */
const touchDown = (event) => {
  if (isTouch()) return passOn("down")(event);
  // On a laptop the first touch changes the whole layout, so it presses nothing.
  event.preventDefault();
  event.stopPropagation();
  setTouch(true);
};

const EARLY = { capture: true, passive: false };
document.addEventListener("touchstart", touchDown, EARLY);
document.addEventListener("touchmove", passOn("moved"), EARLY);
document.addEventListener("touchend", passOn("up"), EARLY);
document.addEventListener("touchcancel", passOn("cancelled"), EARLY);

for (const type of /** @type {const} */ (["pointermove", "pointerdown"])) {
  // A browser also reports a move of 0 pixels when the page changes under a mouse that is still.
  addEventListener(type, ({ pointerType, movementX, movementY, buttons }) => {
    if (pointerType === "mouse" && isTouch() && (movementX || movementY || buttons)) setTouch(false);
  });
}
if (matchMedia("(pointer: coarse) and (hover: none)").matches) setTouch(true);

/** @type {(place: [number, number]) => void} */
export const showLens = ([x, y]) => {
  const side = lens.clientWidth * devicePixelRatio;
  const seen = side / LENS_ZOOM;
  lens.width = side;
  lens.height = side;
  const context = /** @type {CanvasRenderingContext2D} */ (lens.getContext("2d"));
  context.imageSmoothingEnabled = false;
  context.drawImage(board, x - seen / 2, y - seen / 2, seen, seen, 0, 0, side, side);
  const top = y / devicePixelRatio - LENS_RISE;
  // With no room above the finger, it goes beside it.
  const fitsAbove = top > lens.clientHeight / 2;
  const aside = x > board.width / 2 ? -LENS_RISE : LENS_RISE;
  lens.style.left = `${x / devicePixelRatio + (fitsAbove ? 0 : aside)}px`;
  lens.style.top = `${Math.max(top, lens.clientHeight / 2)}px`;
};
