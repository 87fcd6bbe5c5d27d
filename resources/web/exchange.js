// Messages between the page and the game. Each has a topic, which may be followed by a name. The
// game's side is src/platform/web/mod.rs.

/**
 * What the game tells the page.
 * @type {Record<string, (text: string, name: string) => void>}
 */
export const listeners = {};

/**
 * What the game asks of the page.
 * @type {Record<string, (name: string) => Uint8Array | string | null | undefined>}
 */
export const sources = {};

/**
 * The game handles these in its next frame. Each is a `PageRequest` of src/window/page.rs.
 * @type {unknown[]}
 */
export const requests = [];
sources.request = () => JSON.stringify(requests.shift());

let isGameRunning = false;

/** @type {() => boolean} */
export const isRunning = () => isGameRunning;

/** @type {(isOn: boolean) => void} */
export const setRunning = (isOn) => {
  isGameRunning = isOn;
};

/**
 * Runs a frame now, inside the current event. A hidden page gets no animation frame, and Safari
 * allows copying, or opening the phone's keyboard, only during the tap or the key that asked for it.
 * @type {() => void}
 */
export const runFrame = () => {
  if (isGameRunning) wasm_exports.frame();
};

/**
 * Lines for the game to show.
 * @type {string[]}
 */
export const news = [];
sources.news = () => news.shift();
sources.random = () => String(crypto.getRandomValues(new BigUint64Array(1))[0]);

/**
 * Storage throws when it is full or switched off. The game continues without it.
 * @type {<T>(work: () => T, otherwise: T) => T}
 */
export const unlessRefused = (work, otherwise) => {
  try {
    return work();
  } catch (error) {
    if (error instanceof DOMException) return otherwise;
    throw error;
  }
};

/** @type {(address: number, length: number) => string} */
const textAt = (address, length) => new TextDecoder().decode(new Uint8Array(wasm_memory.buffer, address, length));

/** @type {(address: number, length: number) => [string, string]} */
const topicAt = (address, length) => {
  const [subject, ...name] = textAt(address, length).split(" ");
  return [subject, name.join(" ")];
};

/** @type {(imports: typeof importObject) => void} */
export const register_plugin = ({ env }) => {
  /** @type {Uint8Array | null | undefined} */
  let answer;
  env.page_tell = (topic, topicLength, text, length) =>
    unlessRefused(() => {
      const [subject, name] = topicAt(topic, topicLength);
      listeners[subject](textAt(text, length), name);
      return true;
    }, false);
  env.page_ask = (topic, topicLength) => {
    const [subject, name] = topicAt(topic, topicLength);
    const found = unlessRefused(() => sources[subject](name), undefined);
    answer = typeof found === "string" ? new TextEncoder().encode(found) : found;
    return answer?.length ?? -1;
  };
  env.page_copy_answer = (address) => new Uint8Array(wasm_memory.buffer).set(answer ?? [], address);
};
