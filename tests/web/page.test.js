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
const meter = (label) => page.locator(`dt:text-is("${label}") + dd`);
/** @type {(name: string) => Locator} */
const button = (name) => page.getByRole("button", { name: new RegExp(`^${name}(:|$)`) }).last();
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
  await button("Options").waitFor();
};
/** The first change of speed asks a question. */
const changeSpeed = async (name) => {
  await click(name);
  await until(page.locator("#question"), "cannot earn a best score");
  await click("Yes");
};
const switchIs = (name, checked) => page.getByRole("switch", { name, exact: true, checked }).waitFor();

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
  await button("Options").waitFor();
  await page.keyboard.press("Enter");
  await button("Pause").waitFor();
});

afterEach(async () => {
  await page.close();
  assert.deepEqual(errors, []);
});

// The whole folder is small enough to hand out as a link.
test("the site is under 1.3 MB gzipped", (context) => {
  const size = readdirSync(site).reduce((sum, name) => sum + gzipSync(readFileSync(join(site, name))).length, 0);
  context.diagnostic(`${size} bytes`);
  assert.ok(size < 1_300_000, `${size} bytes`);
});

// Keys reach the game straight after a click on a control or on the page, and scroll nothing.
test("keys play the game, also after a click", async () => {
  await play("Climb");
  const bricks = await meter("Bricks left").textContent();
  await changeSpeed("Slower");
  await page.click("h1");
  await page.evaluate(() => scrollTo(0, 0));
  await page.keyboard.down("Space");
  await meter("Bricks left").filter({ hasNotText: bricks }).waitFor();
  await page.keyboard.up("Space");
  await page.keyboard.press("ArrowDown");
  await settle(page);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await click("Restart");
  await until(meter("Bricks left"), bricks);
});

// Clicking on past the end of a control's range does not take the keys away.
test("a disabled button leaves the keys with the game", async () => {
  await changeSpeed("Slower");
  for (let clicks = 0; clicks < 6; clicks++) await click("Slower");
  await until(meter("Speed"), /^50%/);
  await click("Slower");
  await until(page.locator("#status"), "That is the limit");
  await expectKeys();
});

// However the keys are taken away, the game shows its menu, and its first button gives them back.
test("the game pauses when it loses the keys", async () => {
  const ways = [
    () => page.mouse.click(3, 3, { button: "right" }),
    () => page.keyboard.press("Tab"),
    () => page.keyboard.press("Shift+Tab"),
    () => page.click("#verdict"),
  ];
  for (const loseKeys of ways) {
    await loseKeys();
    await click("Back to the game");
    await button("Pause").waitFor();
  }
  await expectKeys();
});

// A player who presses Tab by mistake, and then Space to fire, continues the same run.
test("Tab and then Space keeps the run", async () => {
  await choose("2");
  await page.keyboard.press("Tab");
  await button("Back to the game").waitFor();
  await page.keyboard.press("Space");
  await until(meter("Level"), /^2\//);
  await expectKeys();
});

// Pause stops the clock, and the button in its place then offers the opposite.
test("pausing stops the time", async () => {
  await until(meter("Played"), /[1-9]/);
  const [before, after] = await page.evaluate(async () => {
    const pressFirst = () => document.querySelector("#controls .main").click();
    const seconds = () => parseFloat(document.querySelector("#meters").textContent.match(/Played0:([\d.]+)/)[1]);
    const before = seconds();
    pressFirst();
    await new Promise((resolve) => setTimeout(resolve, 1000));
    pressFirst();
    return [before, seconds()];
  });
  assert.ok(after - before < 0.6, `from ${before} to ${after}`);
  await meter("Played").filter({ hasNotText: after.toFixed(1) }).waitFor();
});

// The game gets the function keys that it names. The browser keeps reloading, its address bar and Tab.
test("function keys reach the game", async () => {
  await play("Climb");
  await until(meter("Played"), /^0:0[1-9]/);
  await page.keyboard.press("F9");
  await until(meter("Played"), /^0:00/);
  await page.keyboard.press("z");
  await page.keyboard.press("F1");
  await button("Options").waitFor();
  const keptByBrowser = await page.locator("#glcanvas").evaluate((board) => {
    const codes = ["Tab", ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`)];
    return codes.filter((code) => board.dispatchEvent(new KeyboardEvent("keydown", { code, key: code, bubbles: true, cancelable: true })));
  });
  assert.deepEqual(keptByBrowser, ["Tab", "F5", "F6", "F10", "F11", "F12"]);
});

// The option follows the browser: when the player leaves full screen, reloads, or is refused.
test("the Full screen option says what is true", async () => {
  const ways = [
    () => page.evaluate(() => document.exitFullscreen()),
    async () => {
      await page.reload();
      await click("Options");
    },
  ];
  await click("Pause");
  await click("Options");
  for (const leave of ways) {
    await page.getByRole("switch", { name: "Full screen" }).click();
    await page.waitForFunction(() => document.fullscreenElement);
    await switchIs("Full screen", true);
    await leave();
    await switchIs("Full screen", false);
  }
  await page.evaluate(() => void (Element.prototype.requestFullscreen = () => Promise.reject(new TypeError())));
  await page.getByRole("switch", { name: "Full screen" }).click();
  await settle(page);
  await switchIs("Full screen", false);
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
  const campaigns = await page.locator("section", { hasText: "Campaign" }).getByRole("button").allInnerTexts();
  assert.ok(campaigns.length >= 4);
  for (const campaign of campaigns) {
    await click(campaign);
    await settle(page);
    if (await button("Back").isVisible()) await page.keyboard.press("Enter");
    await choose("2");
    await page.keyboard.press("z");
    // A duel waits for its players, and has a test of its own.
    if (campaign !== "Duel") await until(meter("Played"), /^0:0[1-9]/);
    const outside = await page.locator("#glcanvas, aside button:visible").evaluateAll((parts) => {
      scrollTo(0, 0);
      const isOutside = (part) => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        return left < 0 || top < 0 || right > 1024 || bottom > (part.closest("#controls")?.getBoundingClientRect().bottom ?? 640) + 1;
      };
      return parts.filter(isOutside).map((part) => part.outerHTML);
    });
    assert.deepEqual(outside, [], campaign);
  }
});

// A siege is built with real keys, and the browser keeps it through a reload.
test("a siege goes on after a reload", async () => {
  await choose("Siege");
  for (const key of ["1", "ArrowLeft", "Enter", "n"]) await page.keyboard.press(key);
  await until(meter("Wave"), /^1\//);
  await click("Menu");
  await button("Back to the game").waitFor();
  await page.reload();
  await click("Continue");
  await until(meter("Towers"), /^1$/);
});

// The computer builds with no thread, and then the person raids.
test("a duel is played", async () => {
  await choose("Duel");
  for (const key of ["Enter", "Enter"]) await page.keyboard.press(key);
  await until(meter("Round"), /^1$/);
  for (const key of ["h", "n", "n"]) await page.keyboard.press(key);
  for (let presses = 0; presses < 200 && !(await meter("Gold found").count()); presses++) {
    await page.keyboard.press("Enter");
    await settle(page);
  }
  await page.keyboard.press("Enter");
  await until(meter("Time left"), /^2:2/);
});

// Gold's two clocks have different names, and its own meters count.
test("Gold has its own meters", async () => {
  await play("Gold");
  await until(meter("Collisions"), /^[1-9]/);
  await until(meter("Gold left"), /^[1-9]/);
  await until(meter("Time left"), /^\d+:\d\d$/);
  assert.equal(await meter("Time").count(), 0);
});

// Where a campaign has a choice of hero, it can be made again.
test("the hero can be changed", async () => {
  await click("Dungeon");
  await until(page.locator("#goal"), "Choose your hero");
  await choose("Knight");
  await until(page.locator("#keys"), "sword");
  await choose("Wizard");
  await until(page.locator("#keys"), "fire");
});

// A trackpad's many small steps scroll as far as one notch of a wheel that goes as far.
test("scrolling moves in proportion", async () => {
  for (const label of ["Pause", "Options", "Keys"]) await click(label);
  await page.mouse.move(300, 250);
  const pictureAfter = async (steps) => {
    for (const step of steps) await page.mouse.wheel(0, step);
    await settle(page);
    return (await page.locator("#glcanvas").screenshot()).toString("base64");
  };
  const byTrackpad = await pictureAfter(Array(20).fill(5));
  assert.ok((await pictureAfter([-100])) !== byTrackpad, "the list did not move");
  assert.ok((await pictureAfter([100])) === byTrackpad, "the list moved another distance");
});

// Options and the levels reached are still there after a reload.
test("progress is kept in the browser", async () => {
  await changeSpeed("Faster");
  await page.getByRole("switch", { name: "Sound" }).click();
  await choose("2");
  await page.reload();
  await click("Play");
  await until(meter("Speed"), "110%");
  await switchIs("Sound", false);
  const save = JSON.parse(await page.evaluate(() => localStorage.getItem("gremlins-save")));
  assert.equal(Object.keys(save.levels).length, 2);
});

// The same file, chosen again after a change, gets a new answer.
test("a changed file is verified again", async (context) => {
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
