// The built page in headless Chromium. Run resources/web/build first.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const root = join(fileURLToPath(new URL(".", import.meta.url)), "../..");
const site = join(root, "target/web");
const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };
let server, browser, page, errors;

const field = (id) => page.textContent(`#${id}`);
const until = (id, pattern) => page.locator(`#${id}`).filter({ hasText: pattern }).waitFor();
const click = (name) => page.getByRole("button", { name, exact: true }).click();
const isPressed = (id, pressed) => page.locator(`#${id}[aria-pressed="${pressed}"]`).waitFor();

before(async () => {
  server = createServer((request, response) => {
    const name = request.url.slice(1) || "index.html";
    if (!readdirSync(site).includes(name)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(name)] ?? "image/png" });
    response.end(readFileSync(join(site, name)));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  const args = ["--enable-unsafe-swiftshader", "--disable-quic", "--autoplay-policy=document-user-activation-required"];
  browser = await chromium.launch({ executablePath, args });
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
  await page.addInitScript(() => {
    window.heard = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...args) {
      window.heard.push(this);
      return start.apply(this, args);
    };
  });
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await until("level", /^1\//);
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
  await click("tower");
  await until("level", "1/12");
  const bricks = Number(await field("bricks"));
  await click("Slower");
  await page.click("h1");
  await page.evaluate(() => scrollTo(0, 0));
  await page.keyboard.down("Space");
  await page.locator("#bricks").filter({ hasNotText: String(bricks) }).waitFor();
  await page.keyboard.up("Space");
  await page.keyboard.press("ArrowDown");
  await page.waitForTimeout(400);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await click("Restart");
  await until("bricks", String(bricks));
});

// A host that serves the game wrongly is named on the page, and not just in the console.
test("a failure to load is shown", async () => {
  await page.route("**/gremlins.wasm", (route) => route.fulfill({ contentType: "text/plain" }));
  await page.reload();
  await until("about", "application/wasm");
});

// Pause stops the clock, whether it comes from the button or from Esc.
test("pausing stops the time", async () => {
  await click("Pause");
  await isPressed("pause", true);
  const time = await field("time");
  await page.waitForTimeout(400);
  assert.equal(await field("time"), time);
  await page.keyboard.press("Escape");
  await isPressed("pause", false);
  await page.locator("#time").filter({ hasNotText: time }).waitFor();
});

// Each campaign starts at a chosen level and runs, and the fields follow it.
test("every campaign plays", async () => {
  for (const campaign of ["classic", "tower", "gold", "dungeon"]) {
    await click(campaign);
    await page.locator("#campaigns [aria-pressed=true]", { hasText: campaign }).waitFor();
    await click("2");
    await until("level", /^2\//);
    if (campaign === "dungeon") await page.keyboard.press("Enter");
    await until("time", /^0:01/);
    if (campaign === "gold") await Promise.all([until("collisions", /^[1-9]/), until("gold", /^[1-9]/)]);
  }
  assert.match(await field("keys"), /sword/);
});

// A key press starts the sound, and a cast is then played.
test("a cast is heard after the first key", async () => {
  await page.keyboard.down("Space");
  await page.waitForFunction(() =>
    window.heard.some((source) => source.context.state === "running" && !source.loop && source.buffer?.duration > 0.1),
  );
});

// Options and the levels reached are still there after a reload.
test("progress is kept in the browser", async () => {
  await click("Faster");
  await click("Sound");
  await click("2");
  await until("level", /^2\//);
  await page.reload();
  await until("speed", "110%");
  await isPressed("sound", false);
  const save = JSON.parse(await page.evaluate(() => localStorage.getItem("gremlins-save")));
  assert.equal(Object.keys(save.levels).length, 2);
});

// Recordings made by the native game end in the same state, to the checksum, in wasm.
test("native recordings verify in wasm", async () => {
  const folder = join(root, "tests/replays");
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".json"));
  assert.ok(files.length >= 4);
  for (const file of files) {
    const { outcome } = JSON.parse(readFileSync(join(folder, file)));
    await page.setInputFiles("#recording", join(folder, file));
    await page.waitForFunction((sum) => document.getElementById("answer").textContent.includes(sum), outcome.checksum);
    assert.match(await field("answer"), new RegExp(`^ok: ${outcome.state} at tick ${outcome.tick},`), file);
  }
});
