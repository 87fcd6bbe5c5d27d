// What the browser keeps: the save file, games in progress, and the editor's files and locks.
import { listeners, sources } from "./exchange.js";

const SAVE_KEY = "gremlins-save";
const FILE_KEY = "gremlins-file:";
const LOCK_CHECK_MILLISECONDS = 500;

listeners.save = (text) => localStorage.setItem(SAVE_KEY, text);
sources.save = () => localStorage.getItem(SAVE_KEY);
listeners.damaged = (text) => localStorage.setItem(`${SAVE_KEY}-damaged-${Date.now()}`, text);
listeners.game = (text, name) => localStorage.setItem(`${SAVE_KEY}-game-${name}`, text);
sources.game = (name) => localStorage.getItem(`${SAVE_KEY}-game-${name}`);

// The other half of the rest is src/platform/files_web.rs.
listeners.file = (text, path) => localStorage.setItem(FILE_KEY + path, text);
listeners.remove = (_, path) => localStorage.removeItem(FILE_KEY + path);
sources.file = (path) => localStorage.getItem(FILE_KEY + path);
sources.files = (folder) => {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${FILE_KEY}${folder}/`));
  return JSON.stringify(keys.map((key) => key.slice(FILE_KEY.length)));
};

/**
 * How to let go of each lock that this tab holds.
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
