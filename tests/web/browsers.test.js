// What differs between browsers, written once for all three. $GREMLINS_BROWSER is chromium (the
// default), firefox or webkit. Run `cargo build` and resources/web/build first.
//
// It covers recordings, sound, a hidden tab, reloads, links, 2 tabs, full storage, Command
// shortcuts, typing, copying, plain http, an iframe and lost WebGL. Any unexpected console error
// fails a test.
//
// The web tests only imitate these, which have never been seen on a device:
// - An iPhone's keyboard and Safari's copying rule: the page must ask inside the click or key
//   press.
// - Sound after a screen lock: a script suspends the audio.
// - The share sheet and persistent storage: the browser's function is replaced, and its call
//   checked.
// - Command+V: the keys are pressed, and a script sends the paste event.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { Player, watched } from "./player.js";
import { codeOf, root, serve, site } from "./site.js";
import { until } from "./webdriver.js";

const page = watched(readFileSync(join(site, "index.html"), "utf8"));
const threeBricks = codeOf("W BBB E");
/** The page that docs/web.md gives for embedding the game, with a sandbox that blocks downloads. */
const embedding = readFileSync(join(root, "docs/web.md"), "utf8")
  .match(/<iframe[^]*?<\/script>/)[0]
  .replace("gremlins/?", "http://frame.test/?")
  .replace(/width=.*">/, 'width="640" height="420" sandbox="allow-scripts allow-same-origin">');
const pages = {
  "index.html": page,
  "author.html": page.replace('name="code" content=""', `name="code" content="${threeBricks}"`),
  "hosted.html": page.replace('name="site" content=""', 'name="site" content="http://portal.test/game"'),
  "with-site.html": embedding,
  "no-site.html": embedding.replace("?site=", "?other="),
};

const player = new Player();
/** It serves the made-up hosts that end in .test, which are not secure. */
let proxy;
let server;
let address;

before(async () => {
  proxy = await serve(pages);
  await player.start(process.env.GREMLINS_BROWSER ?? "chromium", new URL(proxy.address).host);
  console.log(player.version);
});

after(async () => {
  await player.stop().finally(() => proxy.server.close());
});

// Each test has a port of its own, and so its own storage.
beforeEach(async () => {
  ({ server, address } = await serve(pages));
});

afterEach(async () => {
  try {
    await player.expectNoErrors();
  } finally {
    await player.goTo("about:blank");
    server.close();
    server.closeAllConnections();
  }
});

/** Starts play with a key that does nothing else, and shoots the nearest brick. */
const shootABrick = async () => {
  const bricks = await player.meter("Bricks left");
  await player.type("z");
  await player.type("Space");
  await player.waitForMeter("Bricks left", new RegExp(`^${bricks - 1}$`));
};

/** Waits until a second has been played. By then the wizard can shoot again. */
const playASecond = async () => {
  const seconds = async () => parseFloat((await player.meter("Played")).split(":")[1]);
  const start = await seconds();
  await player.type("z");
  await until("a second is played", async () => (await seconds()) > start + 1);
};

const editACopy = () => player.choose("Menu", "Editor", "Edit a copy");

/** Paints one brick in the editor. */
const paint = async () => {
  await player.choose("Brick");
  await player.type("ArrowDown", "ArrowRight", "ArrowRight", "Enter");
};

// Recordings made by the native game end in the same state, to the checksum, in this browser's wasm.
test("native recordings verify in wasm", async () => {
  const replays = join(root, "tests/replays");
  const recordings = readdirSync(replays, { recursive: true }).filter((name) => name.endsWith(".json"));
  assert.ok(recordings.length >= 4);
  await player.open(address);
  for (const file of recordings) {
    const text = readFileSync(join(replays, file), "utf8");
    const { outcome, checksum } = JSON.parse(text);
    await player.drop("run.json", text);
    const ending = outcome ? ` ${outcome.tick} ticks.*${outcome.checksum}` : `won by player.*${checksum}`;
    await player.find("#verdict", new RegExp(`as recorded.*${ending}`));
  }
});

// Keys play the game, with sound. After the system stops the sound, as a phone does when its screen
// locks, the next key or touch starts it again, every time.
test("sound starts again after the system stops it", async () => {
  await player.open(`${address}#${threeBricks}`);
  await shootABrick();
  await player.soundIs("running");
  await player.type("Space");
  await player.until(() => window.heard.some((source) => !source.loop && source.buffer?.duration > 0.1));
  await player.useTouch();
  for (const wake of [() => player.type("z"), async () => player.click(await player.find("#goal", /./))]) {
    await player.run(() => window.heard.find((source) => source.loop).context.suspend());
    await player.soundIs("suspended");
    await wake();
    await player.soundIs("running");
  }
});

// The page gets no frame once it is hidden. It must already be paused, silent and saved.
test("a hidden tab is paused, silent and saved", async () => {
  await player.open(`${address}#${threeBricks}`);
  await shootABrick();
  await player.soundIs("running");
  // A phone hides a tab without taking its focus first.
  await player.run(() => addEventListener("blur", (event) => event.stopImmediatePropagation(), true));
  await player.useTouch();
  // The title screen has no meters, so the last time that was shown is kept.
  await player.run(() => {
    const meters = document.querySelector("#meters");
    const read = () => (window.played = meters.textContent.match(/Played0:([\d.]+)/)?.[1] ?? window.played);
    new MutationObserver(read).observe(meters, { subtree: true, childList: true });
    read();
  });
  await player.hide();
  await player.until(() => document.hidden);
  assert.match(await player.run(() => document.querySelector("#controls .main").textContent), /^Back to the game/);
  await player.soundIs("suspended");
  const played = await player.run(() => window.played);
  // From here on nothing more is stored, as when a phone closes a hidden tab.
  await player.run(() => void (Storage.prototype.setItem = () => undefined));
  await player.show();
  await player.soundIs("running");
  await player.reload();
  await player.useTouch();
  await player.choose("Continue");
  assert.equal(await player.meter("Bricks left"), "2");
  // The last frame before the pause ran its ticks after the meters were shown.
  const extra = (await player.meter("Played")).split(":")[1] - played;
  assert.ok(extra >= 0 && extra < 0.4, `${extra} seconds`);
});

// A reload in the middle of play loses nothing, and does not open the link again. Following the link
// again does.
test("a link is opened once, and a reload keeps the play since", async () => {
  const link = `${address}#${threeBricks}`;
  await player.open(link);
  assert.equal(await player.run(() => location.href), address);
  await shootABrick();
  await player.reload();
  await player.useTouch();
  await player.choose("Continue");
  assert.equal(await player.meter("Bricks left"), "2");
  await player.goTo(link);
  await player.choose("Start a new game");
  assert.equal(await player.meter("Bricks left"), "3");
  assert.equal(await player.run(() => location.href), address);
});

// Two tabs continue the same game. The one that is behind does not replace the one that went further.
const noSecondTab = process.env.GREMLINS_BROWSER === "webkit" && "the game does not run in a second tab of WebKitGTK's test browser";
test("two tabs keep both of their games", { skip: noSecondTab }, async () => {
  await player.open(`${address}#${threeBricks}`);
  await shootABrick();
  await player.choose("Pause");
  const first = await player.currentTab();
  await player.newTab();
  await player.open(address);
  // A real click also gives the tab the keys.
  await player.click(await player.button("Continue"));
  await playASecond();
  await shootABrick();
  await player.choose("Pause");
  await player.expectNoErrors();
  await player.send("DELETE", "/window");

  await player.switchTo(first);
  await player.click(await player.button("Back to the game"));
  await playASecond();
  await player.reload();
  await player.useTouch();
  await player.choose("Continue");
  assert.equal(await player.meter("Bricks left"), "2");
  await player.choose("Menu", "Continue");
  assert.equal(await player.meter("Bricks left"), "1");
});

// An author's page shows its game to a new visitor. After a reload it keeps their unsaved edits, and
// a button opens the game again.
test("an author's page opens its game once", async () => {
  await player.open(`${address}author.html`);
  await player.waitForMeter("Bricks left", /^3$/);
  await player.useTouch();
  await editACopy();
  await paint();
  await player.reload();
  assert.notEqual(await player.meter("Bricks left"), "3");
  await player.useTouch();
  await player.choose("Editor");
  await player.find("#controls button", /^Unsaved work/);
  await player.choose("Open this page's game");
  await player.waitForMeter("Bricks left", /^3$/);
});

// The browser is told to ask before leaving while there is work that storage had no room for, and
// not before or after.
test("with full storage the browser asks before leaving", async () => {
  await player.open(`${address}#${threeBricks}`);
  await player.useTouch();
  await editACopy();
  assert.equal(await player.asksBeforeLeaving(), false);
  await player.run(() => {
    for (let size = 2 ** 23, count = 0; size >= 1; ) {
      try {
        localStorage.setItem(`filler-${count++}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await paint();
  assert.equal(await player.asksBeforeLeaving(), true);
  await player.says(/storage is full/);
  await player.run(() => Object.keys(localStorage).filter((key) => key.startsWith("filler")).forEach((key) => localStorage.removeItem(key)));
  assert.equal(await player.asksBeforeLeaving(), false);
  await player.reload();
  await player.useTouch();
  await player.choose("Editor");
  await player.find("#controls button", /^Unsaved work/);
});

// Command works as Ctrl does: it undoes, saves and pastes, and the browser does not also save the page.
test("Command shortcuts work", async () => {
  await player.open(`${address}#${threeBricks}`);
  await player.useTouch();
  await editACopy();
  await player.run(() => addEventListener("keydown", (event) => void (window.lastKey = event), true));
  await paint();
  await player.type("ArrowRight", "Enter");
  await player.type("Meta+z");
  await player.type("Meta+s");
  assert.deepEqual(await player.run(() => [window.lastKey.key, window.lastKey.defaultPrevented]), ["s", true]);
  await player.choose("Back", "Play");
  await player.waitForMeter("Bricks left", /^4$/);

  // Only macOS turns Command+V into a paste, so the test adds that event.
  const addPaste = (code) => {
    const paste = Object.assign(new Event("paste", { bubbles: true }), { clipboardData: { getData: () => code } });
    addEventListener("keydown", ({ key }) => key === "v" && document.body.dispatchEvent(paste), true);
  };
  await player.run(addPaste, codeOf("W B E"));
  await player.type("Meta+v");
  await player.waitForMeter("Bricks left", /^1$/);
});

// Every character reaches the game once. Firefox would open Quick Find on ' and /, and take the rest.
test("typed text stays in the game", async () => {
  await player.open(`${address}#${threeBricks}`);
  await player.useTouch();
  await editACopy();
  await player.choose("Page", "Game", "Game's name");
  await player.focusBoard();
  await player.type(..."it's", "Space", ..."a/b");
  assert.equal(await player.run(() => document.querySelector("#field").value), "it's a/b");
});

// Safari allows copying, and an iPhone opens its keyboard, only inside the event of the tap or the key.
test("copying and focusing a field happen inside the player's own event", async () => {
  await player.open(`${address}#${threeBricks}`);
  await player.useTouch();
  await player.run(() => {
    window.causes = [];
    for (const [owner, name] of [[navigator.clipboard, "writeText"], [document.querySelector("#field"), "focus"]]) {
      const original = owner[name];
      owner[name] = (...args) => {
        window.causes.push(`${name} in ${window.event?.type}`);
        return original.apply(owner, args);
      };
    }
  });
  await player.choose("Menu", "Share", "This level");
  await player.pressButton("Copy the link");
  await player.says(/^Copied/);
  await player.choose("This level");
  await player.type("Enter");
  assert.equal(await player.clipboard(), `${address}#${threeBricks}`);
  await player.choose("Back", "Editor", "Edit a copy", "Page", "Game", "Game's name");
  assert.deepEqual(await player.run(() => window.causes), ["writeText in click", "writeText in keydown", "focus in click"]);
});

// Plain http has no navigator.clipboard, locks or navigator.storage. The game still plays and saves,
// and the box's Copy button copies a link to the address that the host has set.
test("the page works over plain http", async () => {
  await player.open(`http://plain.test/hosted.html#${threeBricks}`);
  assert.equal(await player.run(() => isSecureContext), false);
  await shootABrick();
  await player.reload();
  await player.useTouch();
  await player.choose("Continue");
  assert.equal(await player.meter("Bricks left"), "2");
  await player.choose("Menu", "Share", "This level", "Copy the link");
  await player.find("#send-title", /^Choose Copy/);
  await player.pressButton("Copy");
  await player.find("#send-title", /^Copied/);
  assert.equal(await player.clipboard(), `http://portal.test/game#${threeBricks}`);
});

// In another site's frame, links name only an address that the site has given. A download may be
// blocked there, so the file's whole text can be copied instead.
test("the page works in a frame that blocks downloads", async () => {
  for (const [name, label, start] of [["no-site", "Copy the code", ""], ["with-site", "Copy the link", "http://portal.test/with-site.html#"]]) {
    await player.goTo(`http://portal.test/${name}.html#${threeBricks}`);
    await player.post("/frame", { id: 0 });
    await player.loaded();
    // A frame gets the keys from a click.
    await player.click(await player.button("Play|Back to the game|Begin"));
    await player.button("Pause");
    await player.useTouch();
    await player.choose("Menu", "Share", "This level", label);
    await player.pressButton("Copy");
    assert.equal(await player.clipboard(), start + threeBricks);
    await player.choose("Close");
  }
  await player.choose("The whole game", "Save it as a file");
  await player.find("#send-title", /may block downloads/);
  await player.pressButton("Copy");
  assert.equal(await player.clipboard(), await player.run(() => document.querySelector("#send-text").value));
  assert.doesNotMatch(await player.run(() => document.querySelector("#text").textContent), /download/i);
});

// On a touch screen nothing else would pause the game, so it would play on behind the notice.
test("losing WebGL stops the game and saves it", async () => {
  await player.open(`${address}#${threeBricks}`);
  await player.useTouch();
  await shootABrick();
  await player.soundIs("running");
  await player.run(() => document.querySelector("#glcanvas").getContext("webgl").getExtension("WEBGL_lose_context").loseContext());
  await player.find("#notice", /graphics.*progress is saved/);
  await player.soundIs("suspended");
  assert.equal(await player.run(() => document.querySelector("#back").offsetParent), null);
  await player.run(() => void (Storage.prototype.setItem = () => undefined));
  await player.reload();
  await player.useTouch();
  await player.choose("Continue");
  assert.equal(await player.meter("Bricks left"), "2");
});

// Firefox asks the player about persistent storage, so the page asks once, at the first pause after play.
test("persistent storage is asked for after some play", async () => {
  await player.open(address);
  await player.run(() => {
    window.asked = 0;
    Object.defineProperty(navigator, "storage", { value: { persist: async () => ++window.asked > 0 } });
  });
  await player.type("z");
  const asked = [];
  for (const label of ["Options", "Back", "Play", "Pause", "Back to the game", "Pause"]) {
    await player.choose(label);
    asked.push(await player.run(() => window.asked));
  }
  assert.deepEqual(asked, [0, 0, 0, 1, 1, 1]);
});
