// The built page in headless Chromium. Run resources/web/build first.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { gzipSync } from "node:zlib";
import { launch, root, serve, settle, site } from "./site.js";

const replays = join(root, "tests/replays");
const recordings = readdirSync(replays, { recursive: true }).filter((name) => name.endsWith(".json"));
/** @type {import("node:http").Server} */
let server;
/** @type {string} */
let address;
/** @type {import("playwright-core").Browser} */
let browser;
/** @type {import("playwright-core").Page} */
let page;
/** @type {string[]} */
let errors;

/** @typedef {import("playwright-core").Locator} Locator */
/** @type {(label: string) => Locator} */
const figure = (label) => page.locator(`dt:text-is("${label}") + dd`);
/** @type {(name: string) => Locator} */
const button = (name) => page.getByRole("button", { name, exact: true });
/** @type {(name: string) => Promise<void>} */
const click = (name) => button(name).click({ force: true });
/** @type {(target: Locator, text: string | RegExp) => Promise<void>} */
const until = (target, text) => target.filter({ hasText: text }).waitFor();
/** @type {(name: string) => Promise<void>} */
const choose = async (name) => {
  await click(name);
  await button(name).and(page.locator("[aria-current=true]")).waitFor();
};
/** Chooses, and then answers the briefing with a key that does nothing else. */
const play = async (name) => {
  await choose(name);
  await page.keyboard.press("z");
};
/** Esc opens the menu only if the game is running and has the keys. */
const expectKeys = async () => {
  await button("Pause").waitFor();
  await page.keyboard.press("Escape");
  await until(page.locator("#status"), "menu has the keys");
};
/** Opens the menu's Options, and returns a place on its first row, which is Sound. */
const openOptions = async () => {
  for (const key of ["Escape", "End", "Enter"]) await page.keyboard.press(key);
  await settle(page);
  const { x, y, width, height } = await page.locator("#glcanvas").boundingBox();
  return { x: x + width / 3, y: y + height / 6 };
};
const savedOptions = async () => JSON.parse(await page.evaluate(() => localStorage.getItem("gremlins-save"))).options;

before(async () => {
  ({ server, address } = await serve());
  browser = await launch();
});

after(async () => {
  await browser?.close();
  server.close();
});

beforeEach(async () => {
  errors = [];
  // Low enough that the page could scroll.
  page = await browser.newPage({ viewport: { width: 1100, height: 500 } });
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(address);
  await until(page.locator("#status"), "menu has the keys");
  await page.keyboard.press("Enter");
  await button("Pause").waitFor();
});

afterEach(async () => {
  await page.close();
  assert.deepEqual(errors, []);
});

// The whole folder is small enough to hand out as a link.
test("the site is under 1 MB gzipped", () => {
  const size = readdirSync(site).reduce((sum, name) => sum + gzipSync(readFileSync(join(site, name))).length, 0);
  assert.ok(size < 1_000_000, `${size} bytes`);
});

// Keys reach the game straight after a click on a control or on the page, and scroll nothing.
test("keys play the game, also after a click", async () => {
  await play("Tower");
  const bricks = await figure("Bricks left").textContent();
  await click("Slower");
  await page.click("h1");
  await page.evaluate(() => scrollTo(0, 0));
  await page.keyboard.down("Space");
  await figure("Bricks left").filter({ hasNotText: bricks }).waitFor();
  await page.keyboard.up("Space");
  await page.keyboard.press("ArrowDown");
  await settle(page);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await click("Restart");
  await until(figure("Bricks left"), bricks);
});

// Clicking on past the end of a control's range does not take the keys away.
test("a disabled button leaves the keys with the game", async () => {
  for (let clicks = 0; clicks < 7; clicks++) await click("Slower");
  await until(figure("Speed"), /^50%/);
  await click("Slower");
  await expectKeys();
});

// However the keys are taken away, the game stops and says so, and Resume gives them back.
test("the game pauses when it loses the keys", async () => {
  const ways = [
    () => page.mouse.click(3, 3, { button: "right" }),
    () => page.keyboard.press("Tab"),
    () => page.keyboard.press("Shift+Tab"),
    () => page.click("#verdict"),
  ];
  for (const loseKeys of ways) {
    await loseKeys();
    await until(page.locator("#status"), /^Paused/);
    await click("Resume");
    await button("Pause").waitFor();
  }
  await expectKeys();
});

// A slip on to Tab, with Space to fire after it, plays on with the same run.
test("Tab and then Space keeps the run", async () => {
  await choose("2");
  await page.keyboard.press("Tab");
  await button("Resume").waitFor();
  await page.keyboard.press("Space");
  await expectKeys();
  assert.match(await figure("Level").textContent(), /^2\//);
});

// Pause stops the clock, and its button then offers the opposite.
test("pausing stops the time", async () => {
  await click("Pause");
  await button("Resume").waitFor();
  const time = await figure("Played").textContent();
  for (let round = 0; round < 4; round++) await settle(page);
  assert.equal(await figure("Played").textContent(), time);
  await page.keyboard.press("Escape");
  await button("Pause").waitFor();
  await figure("Played").filter({ hasNotText: time }).waitFor();
});

// A game that is missing, damaged or cut short is named on the page, not just in the console.
test("a failure to load names its cause", async () => {
  const half = readFileSync(join(site, "gremlins.wasm")).subarray(0, 300_000);
  const faults = [
    ["gremlins.wasm", (route) => route.fulfill({ status: 404 }), "404 for gremlins.wasm"],
    ["gremlins.wasm", (route) => route.fulfill({ body: half }), "gremlins.wasm is damaged or cut short"],
    ["gremlins.wasm", (route) => route.abort("connectionreset"), "download of gremlins.wasm was cut short"],
  ];
  for (const [file, answer, words] of faults) {
    await page.route(`**/${file}`, answer);
    await page.reload();
    await until(page.locator("#notice"), words);
    await page.unrouteAll();
  }
  errors = [];
});

// A browser without WebGL is told so.
test("a lack of WebGL is named", async () => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.reload();
  await until(page.locator("#notice"), "needs WebGL");
});

// Every campaign that the page lists starts at a chosen level and runs, with all of the board and
// the controls in view in what a 1024x768 screen leaves of a browser's window.
test("every campaign plays, and fits a small screen", async () => {
  await page.setViewportSize({ width: 1024, height: 640 });
  const campaigns = await page.locator("section", { hasText: "Campaign" }).getByRole("button").allTextContents();
  assert.ok(campaigns.length >= 4);
  for (const campaign of campaigns) {
    await choose(campaign);
    await choose("2");
    if (await button("Resume").isVisible()) await page.keyboard.press("Enter");
    await page.keyboard.press("z");
    // A duel waits for its players, and has a test of its own.
    if (campaign !== "Duel") await until(figure("Played"), /^0:0[1-9]/);
    const outside = await page.locator("#glcanvas, aside button:visible").evaluateAll((parts) => {
      scrollTo(0, 0);
      const isOutside = ({ left, top, right, bottom }) => left < 0 || top < 0 || right > 1024 || bottom > 640;
      return parts.filter((part) => isOutside(part.getBoundingClientRect())).map((part) => part.outerHTML);
    });
    assert.deepEqual(outside, [], campaign);
  }
});

// A siege is built with real keys, and the browser keeps it through a reload.
test("a siege goes on after a reload", async () => {
  await choose("Siege");
  for (const key of ["1", "ArrowLeft", "Enter", "n"]) await page.keyboard.press(key);
  await until(figure("Wave"), /^1\//);
  await click("Pause");
  await button("Resume").waitFor();
  await page.reload();
  await choose("Siege");
  await button("Resume").waitFor();
  await page.keyboard.press("Enter");
  await until(figure("Towers"), /^1$/);
});

// The computer builds with no thread, and then the person raids.
test("a duel is played", async () => {
  await choose("Duel");
  await until(figure("Round"), /^1$/);
  for (const key of ["Enter", "Enter", "h", "n", "n"]) await page.keyboard.press(key);
  for (let presses = 0; presses < 200 && !(await figure("Loot").count()); presses++) {
    await page.keyboard.press("Enter");
    await settle(page);
  }
  await page.keyboard.press("Enter");
  await until(figure("Time left"), /^2:2/);
});

// Gold's two clocks have different names, and its own figures count.
test("Gold has its own figures", async () => {
  await play("Gold");
  await until(figure("Collisions"), /^[1-9]/);
  await until(figure("Gold left"), /^[1-9]/);
  await until(figure("Time left"), /^\d+:\d\d$/);
  assert.equal(await figure("Time").count(), 0);
});

// Where a campaign has a choice of hero, it can be made again.
test("the hero can be changed", async () => {
  await choose("Dungeon");
  await choose("Knight");
  await until(page.locator("#keys"), "sword");
  await choose("Wizard");
  await until(page.locator("#keys"), "fire");
});

// A trackpad's many small steps move a list as far as a wheel's one notch of the same length.
test("scrolling moves a list in proportion", async () => {
  const { x, y } = await openOptions();
  await page.mouse.move(x, y);
  for (let step = 0; step < 20; step++) await page.mouse.wheel(0, 5);
  await settle(page);
  await page.keyboard.press("Enter");
  await settle(page);
  assert.equal((await savedOptions()).music, false);
  await page.mouse.wheel(0, -100);
  await settle(page);
  await page.keyboard.press("Enter");
  await button("Sound: off").waitFor();
});

// Options and the levels reached are still there after a reload.
test("progress is kept in the browser", async () => {
  await click("Faster");
  await click("Sound: on");
  await choose("2");
  await page.reload();
  await until(figure("Speed"), "110%");
  await button("Sound: off").waitFor();
  const save = JSON.parse(await page.evaluate(() => localStorage.getItem("gremlins-save")));
  assert.equal(Object.keys(save.levels).length, 2);
});

// The same file, chosen again after a change, gets a new answer.
test("a changed file is verified afresh", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "gremlins-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const good = readFileSync(join(replays, recordings[0]), "utf8");
  const versions = [
    [good, "run.json plays back exactly"],
    [good.replace(/"checksum": "\w+"/, '"checksum": "0"'), "run.json does not verify"],
    [" ".repeat(2 ** 24 + 1), /run.json does not verify.*16 MiB/],
  ];
  for (const [text, words] of versions) {
    writeFileSync(join(folder, "run.json"), text);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button("Verify a recording…").click()]);
    await chooser.setFiles(join(folder, "run.json"));
    await until(page.locator("#verdict"), words);
    // A browser reports no change while the chooser still holds the file.
    assert.equal(await page.inputValue("#recording"), "");
  }
});

// A recording dropped on the board, or beside it, is verified.
test("a dropped file is verified", async () => {
  const good = readFileSync(join(replays, recordings[0]), "utf8");
  const drops = [
    ["canvas", [good], "dropped é.json plays back exactly"],
    ["h1", ['{"format": "gremlins-replay"}'], "does not verify"],
    ["h1", [good, good], "one file at a time"],
  ];
  for (const [target, texts, words] of drops) {
    const dataTransfer = await page.evaluateHandle((texts) => {
      const transfer = new DataTransfer();
      for (const text of texts) transfer.items.add(new File([text], "dropped é.json"));
      return transfer;
    }, texts);
    await page.dispatchEvent(target, "drop", { dataTransfer });
    await until(page.locator("#verdict"), words);
  }
});
