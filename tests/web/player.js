// What a player sees and does on the page, in any of the three browsers.
import assert from "node:assert/strict";
import { skipTapDelay } from "./site.js";
import { Browser, until } from "./webdriver.js";

/** Runs in the page before its own scripts, and notes errors and the sounds that are played. */
const watch = () => {
  window.errors = [];
  addEventListener("error", ({ message }) => window.errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => window.errors.push(String(reason)));
  console.error = (...parts) => window.errors.push(parts.join(" "));
  window.heard = [];
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (...args) {
    window.heard.push(this);
    return start.apply(this, args);
  };
};

export const watched = (page) => page.replace("<head>", `<head><script>(${watch})()</script>`);

export class Player extends Browser {
  async open(address) {
    await this.goTo(address);
    await this.loaded();
  }

  async reload() {
    await this.expectNoErrors();
    await this.post("/refresh");
    await this.loaded();
  }

  async loaded() {
    await this.find("#controls button", /./);
    await this.settle();
  }

  async expectNoErrors() {
    assert.deepEqual(await this.run(() => window.errors ?? []), []);
  }

  /** Waits until the game has had what was sent, and the page has shown the result. */
  settle() {
    return this.run(async () => {
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    });
  }

  until(work, ...args) {
    return until(String(work), () => this.run(work, ...args));
  }

  /** Waits for a visible element whose text matches. */
  find(selector, pattern) {
    const look = (selector, pattern) =>
      [...document.querySelectorAll(selector)].find((part) => part.getClientRects().length && new RegExp(pattern).test(part.ariaLabel ?? part.textContent));
    return until(`${selector} shows ${pattern}`, () => this.run(look, selector, pattern.source)).catch(async (error) => {
      throw new Error(`${error.message}. The page says: ${await this.run(() => document.body.innerText.replace(/\n+/g, " | "))}`, { cause: error.cause });
    });
  }

  /** The button whose label starts with these words. An open box covers the others. */
  button(label) {
    return this.find("dialog button, body:not(:has(dialog[open])) button", new RegExp(`^(${label})`));
  }

  /** Clicks buttons by script, which is quick and cannot miss one that moves. */
  async choose(...labels) {
    for (const label of labels) {
      const button = await this.button(label);
      await this.run(skipTapDelay);
      await this.run((button) => button.click(), button);
      await this.settle();
    }
  }

  /** Presses a button with a real key, for what a browser allows only when a person asks for it. */
  async pressButton(label) {
    await this.run((button) => button.focus(), await this.button(label));
    await this.run(skipTapDelay);
    await this.type("Enter");
    await this.focusBoard();
  }

  focusBoard() {
    return this.run(() => document.querySelector("#glcanvas").focus());
  }

  async type(...keys) {
    await this.press(...keys);
    await this.settle();
  }

  /** The value of a meter, which is kept up to date even if there is no room to show it. */
  meter(label) {
    const read = (label) => [...document.querySelectorAll("#meters dt")].find((name) => name.textContent === label)?.nextSibling.textContent;
    return this.run(read, label);
  }

  waitForMeter(label, pattern) {
    return until(`${label} is ${pattern}`, async () => pattern.test(await this.meter(label)));
  }

  /** Brings up the phone's controls, which repeat the screen's words and buttons as text. */
  async useTouch() {
    await this.run(() => document.body.dispatchEvent(new Event("touchstart", { bubbles: true })));
    await this.settle();
  }

  says(pattern) {
    return this.find("#text p", pattern);
  }

  /** Drops a file on the page. `padding` spaces are added to its text. */
  drop(name, text, padding = 0) {
    const drop = (name, text, padding) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text, " ".repeat(padding)], name));
      document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
    };
    return this.run(drop, name, text, padding);
  }

  /** Reads the clipboard by pasting it into a new text box. */
  async clipboard() {
    const add = () => (document.querySelector("dialog[open]") ?? document.body).appendChild(document.createElement("textarea"));
    const box = await this.run(add);
    await this.run((box) => box.focus(), box);
    await this.press("Control+v");
    const text = await this.until((box) => box.value, box);
    await this.run((box) => box.remove(), box);
    await this.focusBoard();
    return text;
  }

  /** Whether the page wants the browser to ask before leaving. WebDriver would answer the real question itself. */
  asksBeforeLeaving() {
    return this.run(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  }

  /** Waits until the music's audio context is "running" or "suspended". */
  soundIs(state) {
    return this.until((state) => window.heard.find((source) => source.loop)?.context.state === state, state);
  }
}
