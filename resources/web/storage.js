// The browser's storage and locks. The game's side is in src/platform/disk/.
import { listeners, sources } from "./exchange.js";

const LOCK_CHECK_MILLISECONDS = 500;

listeners.store = (text, key) => localStorage.setItem(key, text);
listeners.remove = (_, key) => localStorage.removeItem(key);
sources.stored = (key) => localStorage.getItem(key);
sources.keys = () => JSON.stringify(Object.keys(localStorage));

/**
 * How to release each lock that this tab holds.
 * @type {Map<string, AbortController>}
 */
const ownLocks = new Map();
/** @type {(string | undefined)[]} */
let heldLocks = [];

/**
 * The game cannot wait for an answer, so it is given the latest one. A page that is not served
 * securely has no locks: its unsaved work may then be offered to another tab too, and is not lost.
 * @type {() => Promise<void>}
 */
export const checkLocks = async () => {
  const locks = await navigator.locks?.query().catch(() => undefined);
  heldLocks = locks?.held?.map(({ name }) => name) ?? [];
};
setInterval(checkLocks, LOCK_CHECK_MILLISECONDS);

sources.lock = (path) => (ownLocks.has(path) || heldLocks.includes(path) ? "held" : undefined);
listeners.lock = (_, path) => {
  const hold = new AbortController();
  ownLocks.set(path, hold);
  const released = new Promise((resolve) => hold.signal.addEventListener("abort", resolve));
  navigator.locks?.request(path, () => released).catch(() => undefined);
};
listeners.unlock = (_, path) => {
  ownLocks.get(path)?.abort();
  ownLocks.delete(path);
  heldLocks = heldLocks.filter((held) => held !== path);
};
