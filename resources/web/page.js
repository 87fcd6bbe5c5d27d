// The page around the canvas. It passes clicks to the game and shows the game's figures, and keeps
// no state of its own. The other half is src/platform/web.rs.
"use strict";

/**
 * @typedef {object} Figures
 * @property {string} campaign
 * @property {number} level
 * @property {number} levels
 * @property {string | null} name
 * @property {string} time
 * @property {number} speed
 * @property {number} lives
 * @property {boolean} has_hearts
 * @property {number} score
 * @property {number} bricks
 * @property {number} gold
 * @property {number} collisions
 * @property {boolean} paused
 * @property {boolean} sound
 * @property {[string, string][]} keys
 */

/** @typedef {{name: string, about: string}} Campaign */

// In a block, because the loader's scripts share this scope.
{
  const GAME = "gremlins.wasm";
  const SAVE_KEY = "gremlins-save";
  const SPEEDS = { least: 50, most: 150, step: 10 };

  /** @type {string[]} */
  const requests = [];
  /** @type {Campaign[]} */
  let campaigns = [];
  /** @type {Figures | undefined} */
  let shown;
  /** @type {Uint8Array} */
  let answer = new Uint8Array();

  /** @type {(id: string) => HTMLElement} */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const screen = /** @type {HTMLCanvasElement} */ (element("glcanvas"));
  // The first to ask decides. Antialiasing would show a sprite's neighbours along its edges.
  screen.getContext("webgl", { antialias: false, alpha: false });

  /** @type {(tag: string, text: string) => HTMLElement} */
  const make = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

  /** @type {(button: HTMLElement, request: (now: Figures) => unknown) => HTMLElement} */
  const control = (button, request) => {
    button.addEventListener("click", () => {
      if (shown) requests.push(JSON.stringify(request(shown)));
    });
    return button;
  };

  /** @type {(button: Element, isPressed: boolean) => void} */
  const press = (button, isPressed) => button.setAttribute("aria-pressed", String(isPressed));

  /** @type {(now: Figures) => void} */
  const showLevel = (now) => {
    const levels = Array.from({ length: now.levels }, (_, index) => {
      const start = { campaign: now.campaign, level: index + 1 };
      const button = control(make("button", String(start.level)), () => ({ start }));
      press(button, start.level === now.level);
      return button;
    });
    element("levels").replaceChildren(...levels);
    campaigns.forEach(({ name, about }, index) => {
      press(element("campaigns").children[index], name === now.campaign);
      if (name === now.campaign) element("about").textContent = about;
    });
    const keys = [...now.keys, ["Esc", "menu"]].map(([key, action]) => {
      const pair = make("span", ` ${action}`);
      pair.prepend(make("kbd", key));
      return pair;
    });
    element("keys").replaceChildren(...keys);
  };

  /** @type {(now: Figures) => void} */
  const show = (now) => {
    /** @type {(figures?: Figures) => string} */
    const levelOf = (figures) => `${figures?.campaign} ${figures?.level} ${figures?.keys}`;
    if (levelOf(now) !== levelOf(shown)) showLevel(now);
    const { time, lives, score, bricks, gold, collisions } = now;
    const fields = {
      ...{ time, lives, score, bricks, gold, collisions },
      name: now.name ?? "This level",
      "lives-label": now.has_hearts ? "Hearts" : "Lives",
      level: `${now.level}/${now.levels}`,
      speed: `${now.speed}%`,
    };
    for (const [id, value] of Object.entries(fields)) {
      if (element(id).textContent !== String(value)) element(id).textContent = String(value);
    }
    press(element("pause"), now.paused);
    press(element("sound"), now.sound);
    element("slower").toggleAttribute("disabled", now.speed <= SPEEDS.least);
    element("faster").toggleAttribute("disabled", now.speed >= SPEEDS.most);
    shown = now;
  };

  /** @type {Record<string, (text: string) => void>} */
  const listeners = {
    figures: (text) => show(JSON.parse(text)),
    campaigns: (text) => {
      campaigns = JSON.parse(text);
      for (const { name } of campaigns) {
        const start = { campaign: name, level: 1 };
        element("campaigns").append(control(make("button", name), () => ({ start })));
      }
    },
    answer: (text) => (element("answer").textContent = text),
    save: (text) => localStorage.setItem(SAVE_KEY, text),
    damaged: (text) => localStorage.setItem(`${SAVE_KEY}-damaged-${Date.now()}`, text),
  };

  /** @type {Record<string, () => string | null | undefined>} */
  const sources = {
    request: () => requests.shift(),
    save: () => localStorage.getItem(SAVE_KEY),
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
  const textAt = (address, length) =>
    new TextDecoder().decode(new Uint8Array(wasm_memory.buffer, address, length));

  miniquad_add_plugin({
    name: "gremlins",
    version: 1,
    register_plugin: ({ env }) => {
      env.page_tell = (topic, topicLength, text, length) =>
        unlessRefused(() => {
          listeners[textAt(topic, topicLength)](textAt(text, length));
          return true;
        }, false);
      env.page_ask = (topic, topicLength) => {
        const text = unlessRefused(sources[textAt(topic, topicLength)], null);
        if (typeof text !== "string") return -1;
        answer = new TextEncoder().encode(text);
        return answer.length;
      };
      env.page_copy_answer = (address) => new Uint8Array(wasm_memory.buffer).set(answer, address);
    },
  });

  control(element("pause"), (now) => ({ pause: !now.paused }));
  control(element("sound"), (now) => ({ sound: !now.sound }));
  control(element("restart"), () => "restart");
  control(element("slower"), () => ({ faster: -SPEEDS.step }));
  control(element("faster"), () => ({ faster: SPEEDS.step }));

  element("recording").addEventListener("change", async ({ target }) => {
    const file = /** @type {HTMLInputElement} */ (target).files?.[0];
    if (file) requests.push(JSON.stringify({ verify: await file.text() }));
  });

  // A click anywhere leaves the keys with the game. Tab still reaches the controls.
  document.addEventListener("mousedown", (event) => {
    if (event.target instanceof HTMLButtonElement) event.preventDefault();
  });
  document.addEventListener("click", () => screen.focus({ preventScroll: true }));
  screen.addEventListener("contextmenu", (event) => event.preventDefault());
  /** @type {(event: KeyboardEvent) => void} */
  const sortKey = (event) => {
    if (/^(Tab|F\d+)$/.test(event.code)) event.stopPropagation();
    else if (event.target === screen && /^(Arrow|Space|Page|Home|End)/.test(event.code)) event.preventDefault();
    else if (event.code.startsWith("Arrow")) event.preventDefault();
  };
  document.addEventListener("keydown", sortKey, true);
  // The loader hears only of what happens on the canvas, and would miss these releases.
  document.addEventListener("keyup", (event) => event.target === screen || screen.onkeyup?.(event));
  document.addEventListener("mouseup", (event) => event.target === screen || screen.onmouseup?.(event));

  screen.focus({ preventScroll: true });
  // The loader reports a failure only to the console, so the file is looked at first.
  fetch(GAME, { method: "HEAD" })
    .then(({ ok, headers }) => {
      if (!ok) throw new Error(`${GAME} is missing`);
      if (!headers.get("content-type")?.startsWith("application/wasm")) {
        throw new Error(`the server must send ${GAME} as application/wasm`);
      }
      load(GAME);
    })
    .catch(({ message }) => {
      const reason = location.protocol === "file:" ? "it needs a web server" : message;
      element("about").textContent = `The game cannot load: ${reason}.`;
    });
}
