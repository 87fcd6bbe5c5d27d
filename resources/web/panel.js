// Shows the screen's controls, text and meters. The side panel and a phone's large buttons are the
// same elements, with different styles.
import { element, focusBoard, isTouch, showEach, showPair, write } from "./elements.js";
import { requests } from "./exchange.js";
import { showLens } from "./touch.js";

// src/app/page_view.rs explains these two types.
/**
 * @typedef {{id: unknown, kind: string, label: string, value: string, hint: string, heading: string | null,
 *   is_on: boolean, is_enabled: boolean, has_steps: boolean}} PageControl
 * @typedef {{screen: string, title: string, words: string[], status: string, is_refusal: boolean,
 *   question: string | null, goal: string, meters: [string, string][], controls: PageControl[],
 *   keys: [string, string][], typed_text: string | null, shows_map: boolean, can_steer: boolean,
 *   is_running: boolean, needs_every_key: boolean, would_lose_work: boolean, is_zoomed: boolean,
 *   back_label: string, lens_place: [number, number] | null}} PageView
 */

const CONTROL = `<div><button type="button" class="step">◀\uFE0E</button>
<button type="button" class="main"><span></span><span class="value"></span></button>
<button type="button" class="step">▶\uFE0E</button></div>`;

const field = /** @type {HTMLInputElement} */ (element("field"));

let screenNow = "";
let screenAtPointerDown = "";
let hasJustPressed = false;
/** The controls as they were last shown, as JSON. */
let shownControls = "";
/**
 * The control that each finger is holding down.
 * @type {Map<number, unknown>}
 */
const heldControls = new Map();

/** @type {(button: HTMLElement, request: unknown) => void} */
const sendOnClick = (button, request) => {
  button.onclick = ({ detail: clicks }) => {
    // A finger that came down on another screen was aimed at something else.
    if (clicks > 0 && screenAtPointerDown !== screenNow) return;
    requests.push(request);
    hasJustPressed = true;
  };
};

/** @type {(cell: HTMLElement, control: PageControl) => void} */
const showControl = (cell, { id, kind, label, value, hint, is_on, is_enabled, has_steps }) => {
  const [less, main, more] = cell.querySelectorAll("button");
  cell.className = `control ${kind} ${has_steps || !["button", "held"].includes(kind) ? "wide" : ""}`;
  showPair(main, [label, value]);
  main.title = hint;
  main.ariaLabel = value ? `${label}: ${value.trim()}` : label;
  main.role = kind === "switch" ? "switch" : null;
  main.ariaChecked = kind === "switch" ? String(is_on) : null;
  main.ariaCurrent = String(is_on && kind !== "switch");
  // It still sends its press, and the game then says why it cannot be used.
  main.ariaDisabled = String(!is_enabled);
  less.hidden = more.hidden = !has_steps;
  less.ariaLabel = `Less: ${label}`;
  more.ariaLabel = `More: ${label}`;
  sendOnClick(less, { press: [id, "less"] });
  sendOnClick(more, { press: [id, "more"] });
  if (kind !== "held") return sendOnClick(main, { press: [id, "main"] });
  main.onpointerdown = ({ pointerId }) => {
    heldControls.set(pointerId, id);
    requests.push({ press: [id, "main"] });
  };
};

/** @type {(controls: PageControl[]) => void} */
const showControls = (controls) => {
  showEach(element("held"), controls.filter(({ kind }) => kind === "held"), CONTROL, showControl);
  const others = controls.filter(({ kind }) => kind !== "held");
  const headings = [...new Set(others.map(({ heading }) => heading))];
  showEach(element("controls"), headings, '<section><h2></h2><div class="grid"></div></section>', (section, heading) => {
    const [title, grid] = section.children;
    const group = others.filter((control) => control.heading === heading);
    write(title, heading ?? "On this screen");
    section.classList.toggle("extra", heading !== null);
    grid.classList.toggle("numbers", heading !== null && group.every(({ label }) => /^\d+$/.test(label)));
    showEach(grid, group, CONTROL, showControl);
  });
};

/** @type {(text: string | null) => void} */
const showField = (text) => {
  const wasHidden = field.hidden;
  field.hidden = text === null;
  // While requests are waiting, the game is behind the phone's keyboard.
  if (text !== null && requests.length === 0 && field.value !== text) field.value = text;
  if (wasHidden && text !== null) {
    field.focus();
    field.select();
  }
};

/** @type {(view: PageView) => void} */
export const showPanel = (view) => {
  const isNewScreen = view.screen !== screenNow;
  screenNow = view.screen;
  // A button that was pressed with a key has the focus, which the game now needs.
  if (hasJustPressed && (isNewScreen || view.is_running)) focusBoard();
  hasJustPressed = false;
  element("panel").hidden = false;
  document.body.classList.toggle("map", view.shows_map);
  document.body.classList.toggle("steering", view.can_steer);
  document.body.classList.toggle("needs-every-key", view.needs_every_key);
  write(element("goal"), view.goal || view.title);
  write(element("back"), view.back_label);
  write(element("zoom"), view.is_zoomed ? "Show all" : "Zoom in");
  write(element("status"), view.status);
  element("status").classList.toggle("refusal", view.is_refusal);
  element("question").hidden = view.question === null;
  write(element("question").children[0], view.question ?? "");
  const hasNewWords = element("words").textContent !== view.words.join("");
  showEach(element("words"), view.words, "<p></p>", write);
  showEach(element("meters"), view.meters, "<div><dt></dt><dd></dd></div>", showPair);
  showEach(element("keys"), view.keys, "<span><kbd></kbd> <span></span></span>", showPair);
  const controls = JSON.stringify(view.controls);
  if (controls !== shownControls) showControls(view.controls);
  shownControls = controls;
  if (isNewScreen) {
    element("controls").scrollTop = 0;
    document.body.classList.toggle("has-words", view.words.length > 0);
  }
  if (isNewScreen || hasNewWords) element("text").scrollTop = 0;
  for (const area of [element("controls"), element("text")]) {
    area.classList.toggle("has-more", area.scrollTop + area.clientHeight < area.scrollHeight - 6);
  }
  showField(isTouch() ? view.typed_text : null);
  const place = view.lens_place;
  element("lens").hidden = place === null;
  // The picture is drawn later in this frame, and can be read only until the frame ends.
  if (place) queueMicrotask(() => showLens(place));
};

addEventListener("pointerdown", () => (screenAtPointerDown = screenNow));
for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  addEventListener(type, ({ pointerId }) => {
    if (heldControls.has(pointerId)) requests.push({ release: heldControls.get(pointerId) });
    heldControls.delete(pointerId);
  });
}
sendOnClick(element("back"), "back");
sendOnClick(element("zoom"), "zoom");
sendOnClick(element("yes"), { answer: true });
sendOnClick(element("cancel"), { answer: false });
field.addEventListener("input", () => requests.push({ type: field.value }));
field.addEventListener("keydown", ({ key }) => {
  if (key === "Enter") requests.push("enter");
});
