// The page around the canvas. It loads the game, shows the dashboard that the game sends each
// frame, and passes clicks back. The other half is src/platform/web.rs.
"use strict";

// These three are the structs of src/screens/dashboard.rs.
/** @typedef {{label: string, request: unknown, plays: boolean, is_current: boolean, is_enabled: boolean}} Control */
/** @typedef {{title: string, controls: Control[]}} Group */
/**
 * @typedef {object} Dashboard
 * @property {boolean} is_paused
 * @property {string} about
 * @property {Group[]} groups
 * @property {string} level_name
 * @property {[string, string][]} figures
 * @property {[string, string][]} keys
 */

// In a block, because the loader's scripts share this scope.
{
  const GAME = "gremlins.wasm";
  const SAVE_KEY = "gremlins-save";
  const DOWNLOAD_SECONDS = 120;
  const RECORDING_MEBIBYTES = 16;

  /** @type {(id: string) => HTMLElement} */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const board = /** @type {HTMLCanvasElement} */ (element("glcanvas"));
  const chooser = /** @type {HTMLInputElement} */ (element("recording"));

  /** @type {unknown[]} */
  const requests = [];
  /** @type {{name: string, bytes: Uint8Array} | undefined} */
  let recording;
  let hasFailed = false;

  // The dashboard. Its elements are changed in place, so that a button keeps the focus.

  /** @type {(target: Element, text: string) => void} */
  const write = (target, text) => {
    if (target.textContent !== text) target.textContent = text;
  };

  /**
   * Gives `parent` one child like `html` for each item.
   * @type {<T>(parent: Element, items: T[], html: string, show: (child: HTMLElement, item: T) => void) => void}
   */
  const showEach = (parent, items, html, show) => {
    while (parent.children.length > items.length) parent.lastElementChild?.remove();
    while (parent.children.length < items.length) parent.insertAdjacentHTML("beforeend", html);
    for (const [index, item] of items.entries()) show(/** @type {HTMLElement} */ (parent.children[index]), item);
  };

  /** @type {(parent: HTMLElement, pair: [string, string]) => void} */
  const showPair = (parent, [first, second]) => {
    write(parent.children[0], first);
    write(parent.children[1], second);
  };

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
    // The one rule of focus: the game has the keys, or it is paused.
    if (!now.is_paused && !hasKeys()) requests.push("pause");
    if (hasFailed) return;
    element("notice").hidden = true;
    element("dashboard").hidden = false;
    const pause = hasKeys() ? "Paused. The game's menu has the keys." : "Paused. Choose Resume to play on.";
    write(element("status"), now.is_paused ? pause : now.about);
    element("status").classList.toggle("paused", now.is_paused);
    write(element("level-name"), now.level_name);
    showEach(element("groups"), now.groups, '<section><h2></h2><div class="buttons"></div></section>', showGroup);
    showEach(element("figures"), now.figures, "<div><dt></dt><dd></dd></div>", showPair);
    showEach(element("keys"), now.keys, "<span><kbd></kbd> <span></span></span>", showPair);
  };

  // Keys and the mouse.

  /** @type {() => boolean} */
  const hasKeys = () => document.hasFocus() && document.activeElement === board && !hasFailed;
  /** @type {() => void} */
  const giveKeys = () => board.focus({ preventScroll: true });

  // A click leaves the keys with the game, except on text that someone may want to copy.
  document.addEventListener("mousedown", (event) => {
    if (hasFailed || event.target === element("verdict")) return;
    event.preventDefault();
    giveKeys();
  });
  // The loader cancels a touch, and with it the focus that it would give.
  board.addEventListener("touchstart", giveKeys);
  // The browser's own menu takes the keys, but not the focus.
  document.addEventListener("contextmenu", (event) => {
    if (event.target === board) event.preventDefault();
    else requests.push("pause");
  });

  /** @type {(event: KeyboardEvent) => void} */
  const sortKey = (event) => {
    if (/^(Tab|F\d+)$/.test(event.code)) event.stopPropagation();
    else if (event.target === board && /^(Arrow|Space|Page|Home|End)/.test(event.code)) event.preventDefault();
  };
  document.addEventListener("keydown", sortKey, true);
  // The loader hears only of what happens on the canvas, and would miss these releases.
  document.addEventListener("keyup", (event) => {
    if (event.target !== board) board.onkeyup?.(event);
  });
  document.addEventListener("mouseup", (event) => {
    if (event.target !== board) board.onmouseup?.(event);
  });

  // Verifying a recording.

  /** @type {(text: string) => void} */
  const tellVerdict = (text) => {
    write(element("verdict"), text);
    element("verdict").scrollIntoView({ block: "nearest" });
  };

  /** @type {(files: FileList | null | undefined) => Promise<void>} */
  const verify = async (files) => {
    if (!files?.length) return;
    if (files.length > 1) return tellVerdict("Drop one recording at a time.");
    const [file] = files;
    if (file.size > RECORDING_MEBIBYTES * 2 ** 20) {
      return tellVerdict(`${file.name} is over ${RECORDING_MEBIBYTES} MiB, the limit for a recording.`);
    }
    tellVerdict(`Playing ${file.name} through…`);
    try {
      recording = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    } catch {
      tellVerdict(`${file.name} cannot be read as a file.`);
    }
  };

  element("verify").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    verify(chooser.files);
    // Or choosing the same file again would be no change.
    chooser.value = "";
  });
  /** @type {(event: DragEvent) => void} */
  const takeDrop = (event) => {
    event.preventDefault();
    // The loader would copy every file, of any size, into the game.
    event.stopPropagation();
    verify(event.dataTransfer?.files);
  };
  document.addEventListener("drop", takeDrop);

  // The exchange with the game, by topic. A topic may have a name after it.

  /** @type {Record<string, (text: string, name: string) => void>} */
  const listeners = {
    dashboard: (text) => show(JSON.parse(text)),
    verdict: (text) => {
      tellVerdict(`${recording?.name} ${text}`);
      recording = undefined;
    },
    save: (text) => localStorage.setItem(SAVE_KEY, text),
    game: (text, name) => localStorage.setItem(`${SAVE_KEY}-game-${name}`, text),
    damaged: (text) => localStorage.setItem(`${SAVE_KEY}-damaged-${Date.now()}`, text),
  };

  /** @type {(text: string | null | undefined) => Uint8Array | undefined} */
  const encoded = (text) => (typeof text === "string" ? new TextEncoder().encode(text) : undefined);

  /** @type {Record<string, (name: string) => Uint8Array | undefined>} */
  const sources = {
    request: () => encoded(JSON.stringify(requests.shift())),
    recording: () => recording?.bytes,
    save: () => encoded(localStorage.getItem(SAVE_KEY)),
    game: (name) => encoded(localStorage.getItem(`${SAVE_KEY}-game-${name}`)),
  };

  /**
   * Storage throws where it is full or switched off. The game plays on without it.
   * @type {<T>(work: () => T, otherwise: T) => T}
   */
  const unlessRefused = (work, otherwise) => {
    try {
      return work();
    } catch (error) {
      if (error instanceof DOMException) return otherwise;
      throw error;
    }
  };

  /** @type {(address: number, length: number) => string} */
  const textAt = (address, length) => new TextDecoder().decode(new Uint8Array(wasm_memory.buffer, address, length));

  /** @type {(imports: typeof importObject) => void} */
  const register_plugin = ({ env }) => {
    /** @type {Uint8Array | undefined} */
    let answer;
    env.page_tell = (topic, topicLength, text, length) =>
      unlessRefused(() => {
        const [subject, name] = textAt(topic, topicLength).split(" ");
        listeners[subject](textAt(text, length), name);
        return true;
      }, false);
    env.page_ask = (topic, topicLength) => {
      const [subject, name] = textAt(topic, topicLength).split(" ");
      answer = unlessRefused(() => sources[subject](name), undefined);
      return answer?.length ?? -1;
    };
    env.page_copy_answer = (address) => new Uint8Array(wasm_memory.buffer).set(answer ?? [], address);
  };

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
    board.inert = true;
  };

  /** @type {() => Promise<WebAssembly.Module>} */
  const download = async () => {
    /** @type {(error: Error) => never} */
    const cutShort = ({ name }) => {
      const fault = name === "TimeoutError" ? `took over ${DOWNLOAD_SECONDS} seconds` : "was cut short";
      throw new Error(`the download of ${GAME} ${fault}. Reload the page to try again`);
    };
    const response = await fetch(GAME, { signal: AbortSignal.timeout(DOWNLOAD_SECONDS * 1000) }).catch(cutShort);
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
    if (location.protocol === "file:") throw new Error("it needs a web server");
    if (typeof register_plugins === "undefined") throw new Error("gl.js is missing or cut short");
    if (plugins.length === 0) throw new Error("audio.js is missing or cut short");
    if (typeof WebAssembly === "undefined") throw new Error("WebAssembly is switched off in this browser");
    // The first to ask decides. Antialiasing would show a sprite's neighbours along its edges.
    if (!board.getContext("webgl", { antialias: false, alpha: false })) {
      throw new Error("it needs WebGL, which this browser lacks or has switched off");
    }
    const module = await download();
    plugins.push({ name: "gremlins", version: 1, register_plugin });
    register_plugins(plugins);
    add_missing_functions_stabs(module);
    wasm_exports = (await WebAssembly.instantiate(module, importObject)).exports;
    wasm_memory = /** @type {WebAssembly.Memory} */ (wasm_exports.memory);
    init_plugins(plugins);
    /** @type {() => void} */ (wasm_exports.main)();
  };

  board.addEventListener("webglcontextlost", () =>
    fail("The browser has taken WebGL away from the game. Reload the page: the levels that you reached are saved."),
  );
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) fail(`The game has crashed (${error.message}). Reload the page.`);
  });
  write(element("notice"), "Loading the game…");
  giveKeys();
  start().catch(({ message }) => fail(`The game cannot load: ${message}.`));
}
