// Small helpers for the page's elements. Text from players is never treated as HTML.

/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const board = /** @type {HTMLCanvasElement} */ (element("glcanvas"));

/** @type {(target: Element, text: string) => void} */
export const write = (target, text) => {
  if (target.textContent !== text) target.textContent = text;
};

/**
 * Gives `parent` one child like `html` for each item. Children are reused, so that a button keeps
 * the keyboard focus.
 * @type {<T>(parent: Element, items: T[], html: string, show: (child: HTMLElement, item: T) => void) => void}
 */
export const showEach = (parent, items, html, show) => {
  while (parent.children.length > items.length) parent.lastElementChild?.remove();
  while (parent.children.length < items.length) parent.insertAdjacentHTML("beforeend", html);
  for (const [index, item] of items.entries()) show(/** @type {HTMLElement} */ (parent.children[index]), item);
};

/** @type {(parent: HTMLElement, pair: [string, string]) => void} */
export const showPair = (parent, [first, second]) => {
  write(parent.children[0], first);
  write(parent.children[1], second);
};

/** @type {() => void} */
export const focusBoard = () => board.focus({ preventScroll: true });

/** @type {() => boolean} */
export const isTouch = () => document.body.classList.contains("touch");

/** @type {(page: Document, name: string) => HTMLMetaElement} */
export const setting = (page, name) => /** @type {HTMLMetaElement} */ (page.querySelector(`meta[name="${name}"]`));
