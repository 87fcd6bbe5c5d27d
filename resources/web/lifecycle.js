// What happens when the page is hidden, shown again or left.
import { isRunning, requests, runFrame } from "./exchange.js";

let wouldLoseWork = false;
let hasPlayed = false;
let hasAskedToPersist = false;
let isStopped = false;

/**
 * Called each frame. Firefox asks the player before it makes storage persistent, so the page waits
 * for a menu after some play, or for the editor.
 * @type {(view: import("./panel.js").PageView) => void}
 */
export const followGame = ({ is_running, shows_map, needs_every_key, would_lose_work }) => {
  wouldLoseWork = would_lose_work;
  hasPlayed ||= (is_running || needs_every_key) && navigator.userActivation?.hasBeenActive;
  if (hasPlayed && (!shows_map || needs_every_key) && !hasAskedToPersist) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => undefined);
  }
};

/**
 * Returns whether everything is stored.
 * @type {() => boolean}
 */
const pauseAndSave = () => {
  if (isRunning()) requests.push("pause_and_save");
  runFrame();
  return !wouldLoseWork;
};

/**
 * A phone stops the sound when its screen locks, and starts it again only during a touch.
 * @type {() => void}
 */
const updateSound = () => {
  const change = document.hidden || isStopped ? audio_context?.suspend() : audio_context?.resume();
  change?.catch(() => undefined);
};

/**
 * Ends play and sound until the page is reloaded. Returns whether everything is stored.
 * @type {() => boolean}
 */
export const stopGame = () => {
  isStopped = true;
  cancelAnimationFrame(animation_frame_timeout);
  updateSound();
  try {
    return pauseAndSave();
  } catch {
    // Without WebGL the last frame can fail while it draws. It has already saved by then.
    return !wouldLoseWork;
  }
};

for (const type of ["keydown", "mousedown", "touchend"]) addEventListener(type, updateSound, true);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) pauseAndSave();
  updateSound();
});
addEventListener("pagehide", pauseAndSave);
addEventListener("beforeunload", (event) => {
  if (!pauseAndSave()) event.preventDefault();
});
