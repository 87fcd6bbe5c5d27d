// What must be true of every screen on a phone. Run `cargo build` and resources/web/build first.
//
// It measures the size of buttons and text, what is in view, and whether text can move a button.
// src/window/every_screen_tests.rs checks the rest.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Phone, UPRIGHT } from "./phone.js";
import { codeOf, launch, serve, settle, skipTapDelay } from "./site.js";

/** A phone on its side, and a tablet. */
const OTHER_SIZES = [{ width: 844, height: 390 }, { width: 820, height: 1180 }];

let server;
let address;
let browser;

before(async () => {
  ({ server, address } = await serve());
  browser = await launch();
});

after(async () => {
  await browser?.close();
  server.close();
});

/** Runs in the page. Returns what is wrong with the screen. With `mustFit`, no button and no menu's text may need scrolling. */
const faultsOfScreen = (mustFit) => {
  const faults = [];
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.getClientRects().length);
  const box = (part) => part.getBoundingClientRect();
  const check = (parts, fault, isWrong) => faults.push(...parts.filter(isWrong).map((part) => `${part.id || part.textContent} ${fault}`));
  const isOutside = (part, area) => box(part).left < area.left - 1 || box(part).top < area.top - 1 || box(part).right > area.right + 1 || box(part).bottom > area.bottom + 1;
  const [list, text, question, yes] = ["#controls", "#text", "#question", "#yes"].map((id) => document.querySelector(id));
  const buttons = shown("aside button:not(#question *)");

  check(shown("aside button, #pad"), "is under 44 px", (part) => Math.min(box(part).width, box(part).height) < 44);
  check(shown("aside :is(p, span, dt, dd, button)"), "has text under 12 px", (part) => parseFloat(getComputedStyle(part).fontSize) < 12);
  check(shown("#board, #panel > *"), "is off the screen", (part) => isOutside(part, new DOMRect(0, 0, innerWidth, innerHeight)));
  check([document.body, list, text], "scrolls sideways", (part) => part.scrollWidth > part.clientWidth);
  check(shown("#goal"), "is cut off", (part) => part.scrollHeight > part.clientHeight + 1);
  check(shown("#meters div").slice(0, 4), "is out of view", (part) => isOutside(part, box(part.parentElement)));
  if (mustFit) check(shown("#controls button"), "needs scrolling", (part) => isOutside(part, box(list)));
  if (mustFit) check(shown("body:not(.map) #text"), "needs scrolling", (part) => part.scrollHeight > part.clientHeight + 6);

  // Every text becomes long and a question appears. The game puts the texts back in its next frame.
  const places = () => [...buttons, ...shown("#board, #pad")].map((part) => JSON.stringify(box(part)));
  const placesBefore = places();
  const texts = [...document.querySelectorAll("aside :is(p:not(#keys), .main span, dd)")].map((part) => [part, part.textContent]);
  const wasHidden = question.hidden;
  question.hidden = false;
  for (const [part] of texts) part.textContent = "A much longer text. ".repeat(20);
  const moved = places().map((place, index) => place !== placesBefore[index]);
  const gap = (a, b) => Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
  check(shown("#board, #bar, #controls, #steering"), "is too near to Yes", (part) => box(part).height > 0 && gap(box(part), box(yes)) < 16);
  for (const [part, words] of texts) part.textContent = words;
  question.hidden = wasHidden;
  check(buttons, "moves", (_, index) => moved[index]);
  if (moved.slice(buttons.length).includes(true)) faults.push("the board or the pad moves");
  return faults;
};

const expectSuitable = async (phone, name, mustFit = true) => assert.deepEqual(await phone.page.evaluate(faultsOfScreen, mustFit), [], name);

/** Presses each button in turn, and checks the screen that follows. "…" marks one that may scroll. */
const tour = async (phone, steps) => {
  for (const step of steps) {
    await phone.press(step.replace("…", ""));
    await expectSuitable(phone, `after ${step}`, !step.endsWith("…"));
  }
};

/** A phone on which this level of the siege has been reached. */
const openSiege = async (level) => {
  const phone = await Phone.open(browser, address);
  await phone.press("Siege");
  await phone.page.mouse.click(1, 1);
  await phone.page.getByRole("button", { name: String(level), exact: true }).click();
  await phone.page.touchscreen.tap(1, 1);
  await phone.loaded();
  return phone;
};

const middleOf = async (target) => {
  const { x, y, width, height } = await target.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};

const doubleTap = async (phone, { x, y }) => {
  await phone.page.evaluate(skipTapDelay);
  for (let taps = 0; taps < 2; taps++) await phone.page.touchscreen.tap(x, y);
  await settle(phone.page);
};

test("every kind of screen suits a phone", async () => {
  const phone = await Phone.open(browser, address);
  await expectSuitable(phone, "the title screen");
  await tour(phone, ["How to play", "Stone", "Back", "Options…"]);
  await phone.page.locator("#controls").evaluate((list) => list.scrollTo(0, 200));
  await tour(phone, ["Keys…"]);
  assert.equal(await phone.page.locator("#controls").evaluate((list) => list.scrollTop), 0);
  await tour(phone, ["Back…", "Back", "Gold", "Begin", "Menu", "Level select", "Back", "Dungeon", "Knight", "Begin", "Menu"]);
  await tour(phone, ["Duel", "Begin a new", "Build", "End turn", "Cancel", "Menu", "Editor", "Edit a copy…", "All tiles…", "Page…", "Enemies…"]);
  for (const viewport of OTHER_SIZES) {
    await phone.page.setViewportSize(viewport);
    await tour(phone, ["Page…", "Map…"]);
  }
  await phone.close();
});

// Level 12 has the most towers to choose from.
test("a level needs no scrolling, upright, on its side or on a tablet", async () => {
  const phone = await openSiege(12);
  await phone.shows("Level", "12/12");
  for (const viewport of [UPRIGHT, ...OTHER_SIZES]) {
    await phone.page.setViewportSize(viewport);
    await tour(phone, ["Arrow", "Next wave", "Upgrade", "Cancel", "Menu…", "Play|^Back to the game"]);
  }
  await phone.press("Menu", "Classic");
  for (const viewport of [UPRIGHT, ...OTHER_SIZES]) {
    await phone.page.setViewportSize(viewport);
    await expectSuitable(phone, "a maze");
  }
  await phone.close();
});

test("a double tap spends nothing", async () => {
  const phone = await Phone.open(browser, address);
  const meters = () => phone.page.locator("#meters div:not(:has(:text('Played')))").allTextContents();
  await phone.press("Siege", "Arrow");
  await phone.stroke(await phone.tile(12, 10));
  await phone.press("Yes");
  await phone.shows("Towers", "1");
  const before = await meters();
  for (const place of [await phone.tile(18, 12), await phone.tile(12, 10)]) await doubleTap(phone, place);
  for (const label of ["Upgrade", "Sell", "Next wave"]) await doubleTap(phone, await middleOf(phone.button(label)));
  assert.deepEqual(await meters(), before);
  await doubleTap(phone, await middleOf(phone.button("Yes")));
  await phone.page.locator("#meters div", { hasText: /^Wave1\// }).waitFor();
  await phone.close();
});

test("a result fits, and a finger from before it presses nothing", async () => {
  const phone = await Phone.open(browser, `${address}#${codeOf("W E", { hero: "knight", par: 9 })}`);
  await phone.press("Begin");
  const pad = await middleOf(phone.page.locator("#pad"));
  await phone.touch("touchStart", pad);
  await phone.touch("touchMove", { x: pad.x + 30, y: pad.y });
  await phone.says("Level won");
  await phone.touch("touchEnd");
  await expectSuitable(phone, "the result");

  // The menu's first button and the result's first button are the same element.
  await phone.press("Menu");
  await phone.page.evaluate(skipTapDelay);
  await phone.button("Back to the game").dispatchEvent("pointerdown");
  await phone.page.keyboard.press("Escape");
  await phone.says("Level won");
  await phone.page.evaluate(skipTapDelay);
  await phone.button("Next level").dispatchEvent("click", { detail: 1 });
  assert.match(await phone.page.textContent("#goal"), /Level won/);
  await phone.close();
});

test("a laptop changes between fingers and the mouse", async () => {
  const context = await browser.newContext({ viewport: { width: 1100, height: 700 } });
  const page = await context.newPage();
  const input = await context.newCDPSession(page);
  await page.goto(address);
  await page.locator("#open").waitFor();
  await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 200, y: 300 }] });
  await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.locator("#back").waitFor();
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Fire" }).waitFor();
  await page.mouse.move(300, 300, { steps: 3 });
  await page.getByRole("button", { name: "Restart" }).waitFor();
  assert.equal(await page.locator("#back").isVisible(), false);
  await context.close();
});
