// A phone or a tablet in Chromium. Its touches are emulated, and go through the browser's own input.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { settle, skipTapDelay } from "./site.js";

export const UPRIGHT = { width: 390, height: 844 };

export class Phone {
  /** The phone has its own storage, unless `context` is given. */
  static async open(browser, address, { viewport = UPRIGHT, context, script } = {}) {
    const phone = new Phone();
    const permissions = ["clipboard-read", "clipboard-write"];
    phone.context = context ?? (await browser.newContext({ viewport, hasTouch: true, isMobile: true, permissions }));
    phone.page = await phone.context.newPage();
    phone.errors = [];
    phone.page.on("pageerror", (error) => phone.errors.push(error.message));
    phone.page.on("console", (message) => message.type() === "error" && phone.errors.push(message.text()));
    if (script) await phone.page.addInitScript(script);
    phone.input = await phone.context.newCDPSession(phone.page);
    await phone.page.goto(address);
    await phone.loaded();
    return phone;
  }

  /** A phone has its large buttons before it is touched. */
  async loaded() {
    await this.page.locator("#back").waitFor();
    await settle(this.page);
  }

  async close() {
    await this.context.close();
    assert.deepEqual(this.errors, []);
  }

  /** The first button whose name starts with this pattern. A name is a label and its value. */
  button(label) {
    return this.page.locator("aside").getByRole("button", { name: new RegExp(`^${label}`) }).first();
  }

  switch(label) {
    return this.page.getByRole("switch", { name: label, exact: true });
  }

  async tap(target) {
    await target.waitFor();
    await this.page.evaluate(skipTapDelay);
    await target.tap({ force: true });
    await settle(this.page);
  }

  async press(...labels) {
    for (const label of labels) await this.tap(this.button(label));
  }

  says(words) {
    return this.page.locator("#text p, #goal", { hasText: words }).first().waitFor();
  }

  /** Waits for a meter, which is kept up to date even if there is no room to show it. */
  shows(label, value) {
    return this.page.locator(`#meters dt:text-is("${label}") + dd:text-is("${value}")`).waitFor({ state: "attached" });
  }

  /** Where a tile's middle is on the screen, while the whole game is in view. */
  async tile(column, row) {
    const { x, y, width, height } = await this.page.locator("#glcanvas").boundingBox();
    const side = Math.min(width, height);
    const along = (tiles) => ((tiles + 0.5) * side) / 36;
    return { x: x + (width - side) / 2 + along(column), y: y + (height - side) / 2 + along(row) };
  }

  /** `type` is touchStart, touchMove or touchEnd, and `fingers` are all that are then down. */
  async touch(type, ...fingers) {
    const touchPoints = fingers.map((finger, id) => ({ ...finger, id }));
    await this.input.send("Input.dispatchTouchEvent", { type, touchPoints });
    await settle(this.page);
  }

  async stroke(first, ...others) {
    await this.page.evaluate(skipTapDelay);
    await this.touch("touchStart", first);
    for (const place of others) await this.touch("touchMove", place);
    await this.touch("touchEnd");
  }

  async type(text) {
    await this.page.locator("#field").fill(text);
    await this.page.keyboard.press("Enter");
    await settle(this.page);
  }

  async copiedLink() {
    await this.press("Copy the link");
    await this.says("Copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async download(label) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(label)]);
    return readFileSync(await download.path(), "utf8");
  }

  /** The text of each of the editor's files whose name has this ending. */
  files(ending) {
    const find = (ending) => Object.keys(localStorage).filter((key) => key.endsWith(ending)).sort().map((key) => localStorage[key]);
    return this.page.evaluate(find, ending);
  }
}
