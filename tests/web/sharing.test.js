// Sharing, on emulated phones. Run `cargo build` and resources/web/build first.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Phone } from "./phone.js";
import { codeOf, launch, mapOf, root, serve, settle } from "./site.js";

let server;
let address;
let browser;
const folder = mkdtempSync(join(tmpdir(), "gremlins-"));

const gremlins = (...args) => execFileSync(join(root, "target/debug/gremlins"), args, { cwd: folder, input: "" }).toString().trim();
const linkTo = (row) => `${address}#${codeOf(row)}`;
const bricksIn = (code) => JSON.parse(gremlins("simulate", code)).bricks;
/** The name of a button that leads to a saved pack. */
const A_PACK = ".*: …";
const editCopy = (phone) => phone.press("Menu", "Editor", "Edit a copy");

before(async () => {
  ({ server, address } = await serve());
  browser = await launch();
});

after(async () => {
  await browser?.close();
  server.close();
  rmSync(folder, { recursive: true });
});

// The friend steers with one finger and fires with another, and a pinch paints nothing.
test("an author shares, and a friend plays, changes a wall and sends it back", async () => {
  const author = await Phone.open(browser, linkTo("W     E"));
  await editCopy(author);
  await author.press("Brick");
  await author.stroke(await author.tile(5, 1));
  await author.press("Share");
  const link = await author.copiedLink();

  const friend = await Phone.open(browser, link);
  await friend.stroke({ x: 200, y: 200 });
  await friend.touch("touchStart", { x: 100, y: 300 });
  await friend.touch("touchMove", { x: 140, y: 300 });
  await friend.touch("touchStart", { x: 140, y: 300 }, { x: 300, y: 300 });
  await friend.says("You win");
  await friend.touch("touchEnd");
  await friend.press("Share this run");
  assert.match(gremlins("replay", "--verify", await friend.copiedLink()), /ok: won/);

  await editCopy(friend);
  await friend.press("Brick");
  await friend.touch("touchStart", { x: 150, y: 200 }, { x: 240, y: 200 });
  await friend.touch("touchMove", { x: 100, y: 200 }, { x: 290, y: 200 });
  await friend.touch("touchEnd");
  await friend.press("Show all");
  await friend.stroke(await friend.tile(3, 1));
  await friend.press("Share");
  const answer = await friend.copiedLink();
  assert.deepEqual([bricksIn(link), bricksIn(answer)], [1, 2]);
  assert.deepEqual(await friend.page.evaluate(() => [scrollX, scrollY, visualViewport.scale]), [0, 0, 1]);
  await friend.close();

  await author.page.goto(answer);
  await author.press("Throw it away", "Begin");
  await author.shows("Bricks left", "2");
  await author.close();
});

// Unsaved work outlives a reload, is not offered to another tab while its own is open, and two
// tabs that each save a new pack keep one each.
test("the browser keeps drafts and packs, and two tabs keep their own", async () => {
  const first = await Phone.open(browser, linkTo("W     E"));
  await editCopy(first);
  const second = await Phone.open(browser, linkTo("W     E"), { context: first.context });
  await editCopy(second);
  for (const [column, phone] of [[3, first], [4, second]]) {
    await phone.page.bringToFront();
    await phone.press("Brick");
    await phone.stroke(await phone.tile(column, 1));
  }
  await second.page.goto(address);
  await second.loaded();
  await second.press("Editor", "Unsaved work", "Bring it back");
  await first.page.bringToFront();
  await first.press("Save");
  await second.page.bringToFront();
  await second.press("Save");
  const rows = (await second.files("level1.txt")).map((file) => file.split("\n")[1].slice(1, 6));
  assert.deepEqual(rows.toSorted(), ["W  B ", "W B  "]);

  await second.press("Back", "Editor", A_PACK, "Delete", ".*: deleted");
  assert.equal(await second.page.getByRole("button", { name: new RegExp(A_PACK) }).count(), 2);
  await second.press(A_PACK, "Play");
  await second.shows("Bricks left", "1");
  await first.close();
});

// Storage that is full or forbidden is said at once, and the browser asks before a reload. The work
// can be downloaded and opened again.
test("work can be downloaded with no storage", async () => {
  const full = () => (Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); });
  const forbidden = () => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } });
  for (const script of [full, forbidden]) {
    const phone = await Phone.open(browser, address, { script });
    await phone.says("storage is full or switched off");
    await phone.press("Editor", "Edit a copy");
    await phone.stroke(await phone.tile(2, 1), await phone.tile(9, 9));
    await phone.says("no spare copy");
    phone.page.once("dialog", (question) => question.dismiss());
    const [question] = await Promise.all([phone.page.waitForEvent("dialog"), phone.page.evaluate(() => location.reload())]);
    assert.equal(question.type(), "beforeunload");
    await phone.press("Share");
    writeFileSync(join(folder, "work.txt"), await phone.download("Save it as a file"));
    assert.match(gremlins("check", "work.txt"), /ok: 2 levels/);
    await phone.page.setInputFiles("#chooser", join(folder, "work.txt"));
    await phone.press("Throw it away");
    await phone.says("My classic");
    await phone.close();
  }
});

// A backup that is downloaded in one browser opens in another, chosen or dropped, up to 64 MiB.
test("a backup goes from one browser to another", async () => {
  const old = await Phone.open(browser, linkTo("W BBB E"));
  await old.press("Menu", "Backup and space");
  const backup = await old.download("Export a backup");
  await old.close();

  const phone = await Phone.open(browser, address);
  const path = join(folder, "backup.json");
  await phone.press("Backup and space", "Import a backup");
  for (const [size, words] of [[2 ** 26 + 1, "is over 64 MiB"], [2 ** 26, "This backup has"]]) {
    writeFileSync(path, backup.padEnd(size));
    await phone.page.setInputFiles("#chooser", path);
    await phone.says(words);
  }
  await phone.press("Close");
  const dataTransfer = await phone.page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.json"));
    return transfer;
  }, backup);
  await phone.page.dispatchEvent("canvas", "drop", { dataTransfer });
  await phone.press("Import it", "Back", "Continue");
  await phone.shows("Bricks left", "3");
  assert.doesNotMatch(await phone.page.textContent("#verdict"), /verify/);
  await phone.close();
});

// The one file needs nothing beside it, nor does an author's copy, in which HTML stays text.
test("one file plays from disk, and so does an author's copy of it", async () => {
  const trap = "</script><img src=x onerror=alert(1)>";
  const level = { layout: "a.txt", wizard_cooldown: 1, enemy_cooldown: 1, name: trap, briefing: `"><b id=trap>${trap}` };
  writeFileSync(join(folder, "a.txt"), mapOf("W E"));
  writeFileSync(join(folder, "trap.json"), JSON.stringify({ name: trap, lives: 3, levels: [level] }));
  writeFileSync(join(folder, "gremlins.html"), readFileSync(join(root, "target/gremlins.html")));
  for (const page of [address, pathToFileURL(join(folder, "gremlins.html"))]) {
    const author = await Phone.open(browser, `${page}#${gremlins("share", "trap.json")}`);
    await author.press("Menu", "Share", "The whole game");
    const copy = await author.download("Save a page");
    await author.close();
    assert.ok(!copy.includes("<img src=x"));
    writeFileSync(join(folder, "mine.html"), copy);
    const friend = await Phone.open(browser, pathToFileURL(join(folder, "mine.html")).href);
    await friend.says(level.briefing);
    assert.equal(await friend.page.title(), trap);
    assert.equal(await friend.page.locator("#trap, img[src=x]").count(), 0);
    await friend.close();
  }
});

// A name is typed on the phone's keyboard, and a code is pasted into the page's own box.
test("text goes in by the page's fields", async () => {
  const phone = await Phone.open(browser, linkTo("W E"));
  await editCopy(phone);
  await phone.press("Save", "Back", "Editor", A_PACK, "Rename");
  await phone.type("Sam's maze");
  await phone.button("Sam's maze").waitFor();
  await phone.press("Back", "Share", "Open a code");
  await phone.page.locator("#open-text").fill(linkTo("W E").slice(0, -9));
  await phone.page.locator("#open-it").tap();
  await phone.says("cut short");
  await phone.close();
});

// A phone that has a share sheet is offered it after a copy, and is told if the sharing fails.
test("a link can go to the phone's share sheet", async () => {
  const script = () => {
    window.shared = [];
    navigator.canShare = () => true;
    navigator.share = async ({ text }) => {
      if (window.shared.push([text, window.event?.type]) === 1) throw new DOMException("", "AbortError");
    };
  };
  const link = linkTo("W E");
  const phone = await Phone.open(browser, link, { script });
  await phone.press("Menu", "Share", "This level", "Copy the link");
  await phone.page.locator("#send-share").tap();
  await phone.page.getByText("It was not shared").waitFor();
  await phone.page.locator("#send-share").tap();
  await phone.page.locator("#send-box").waitFor({ state: "hidden" });
  assert.deepEqual(await phone.page.evaluate(() => window.shared), [[link, "click"], [link, "click"]]);
  await phone.close();
});

// With a keyboard, the editor gets its own keys, and Ctrl+V opens a link.
test("the editor and pasting work with a keyboard", async () => {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  const page = await context.newPage();
  await page.goto(address);
  await page.locator("#panel").waitFor();
  await page.evaluate((link) => navigator.clipboard.writeText(link), linkTo("W BBB E"));
  await page.keyboard.press("Control+v");
  await page.locator("#meters div", { hasText: "Bricks left3" }).waitFor();
  await page.keyboard.press("Escape");
  for (const name of ["Editor", "Edit a copy"]) await page.getByRole("button", { name }).click();
  await page.keyboard.press("Tab");
  await page.locator("#goal", { hasText: "Palette" }).waitFor();
  await page.keyboard.press("Control+s");
  await settle(page);
  assert.ok(await page.evaluate(() => Object.keys(localStorage).some((key) => /packs.*config.json$/.test(key))));
  await page.getByRole("button", { name: "Full screen" }).click();
  await page.waitForFunction(() => document.fullscreenElement);
  await context.close();
});
