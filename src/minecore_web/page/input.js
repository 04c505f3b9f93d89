// From clicks, keys, typing and the system's changes to calls on the bridge.

import { focusNextButton } from "./focus.js";
import { commandWith, gameKey } from "./keys.js";
import { listenToMouse, listenToTouch } from "./pointer.js";

/** @import { App } from "./app.js" */

/** @type {Record<string, [direction: string, cells: number, withCtrl?: string]>} A grid's usual keys. */
const LEAPS = {
  Home: ["left", 4096, "up"],
  End: ["right", 4096, "down"],
  PageUp: ["up", 10],
  PageDown: ["down", 10],
};
const PREFERENCES = [
  "(prefers-color-scheme: dark)",
  "(prefers-reduced-motion: reduce)",
  "(pointer: coarse)",
].map((query) => matchMedia(query));

/** Whether the system is dark, whether it reduces motion, and whether it is worked by touch. */
export function preferences(/** @type {App} */ app) {
  const [dark, ...others] = PREFERENCES.map(({ matches }) => matches);
  return [app.isDark?.() ?? dark, ...others];
}

/**
 * @param {App} app
 * @param {AbortSignal} signal takes off the listeners that are not on the app's own elements
 */
export function listen(app, signal) {
  const { root, board, send } = app;
  listenToMouse(board, send, signal);
  listenToTouch(board, send);

  // In a notebook, keys and pastes are ours only while the focus is.
  const scope = app.standalone ? document.documentElement : root;
  scope.addEventListener("keydown", (event) => onKey(app, event));
  scope.addEventListener("paste", (event) => {
    // A field holds one line, so a picture or a position is not for it.
    const data = event.clipboardData;
    const isOneLine = !data?.files.length && !data?.getData("text/plain").trim().includes("\n");
    if (isOneLine && /** @type {Element} */ (event.target).matches("input[type=text]")) return;
    event.preventDefault();
    event.stopPropagation();
    app.files.paste(data);
  });
  root.addEventListener("click", (event) => onClick(app, event));
  root.addEventListener("input", (event) => {
    const { type, name, value } = /** @type {HTMLInputElement} */ (event.target);
    if (type === "text") send("fill", name, value);
    if (type === "range") send("run", "seek", Number(value));
  });
  // The cursor is the board's ring of focus, and a move of no cells brings it out.
  board.grid.addEventListener("keyup", ({ key }) => key === "Tab" && send("run", "up", 0));
  root.addEventListener("pointerover", () => app.speaker.prepare(), { once: true });
  for (const type of ["mousedown", "touchend", "keydown"]) {
    scope.addEventListener(type, () => app.speaker.wake(), { capture: true });
  }

  document.addEventListener("visibilitychange", () => send("hide", document.hidden), { signal });
  for (const query of PREFERENCES) {
    query.addEventListener("change", () => send("system", ...preferences(app)), { signal });
  }
}

/** @type {(app: App, event: MouseEvent) => void} */
function onClick(app, event) {
  const target = /** @type {Element} */ (event.target);
  if (target === app.overlay) return app.showMenu(false);
  const control = target.closest("[data-run]");
  if (!(control instanceof HTMLElement) || control.ariaDisabled) return;
  const { run: id, value = "null" } = control.dataset;

  // After a click on the page, Space and Enter are the board's again.
  if (event.detail > 0 && !app.overlay.contains(control)) app.root.focus({ preventScroll: true });
  if (id === "menu") return app.showMenu(!app.menuIsOpen);
  // Options leave the menu open, so that several can be set.
  if (!control.hasAttribute("data-option")) app.showMenu(false);

  if (id === "fit") app.board.viewport.resetPinch();
  if (id === "open") app.files.chooser.click();
  else if (id === "paste") app.files.pasteFromClipboard();
  else app.send("run", id, JSON.parse(value));
}

/** @type {(app: App, event: KeyboardEvent) => void} */
function onKey(app, event) {
  const { scene, menuIsOpen, board } = app;
  if (!scene || app.trouble) return;
  if (event.target === board.grid && !scene.slider && event.key in LEAPS) {
    event.preventDefault();
    const [direction, cells, withCtrl] = LEAPS[event.key];
    if (event.ctrlKey && withCtrl) app.send("run", withCtrl, cells);
    return app.send("run", direction, cells);
  }
  const key = event.key === "F10" ? event.key : gameKey(event, scene);
  if (!key) return;
  const scrollsHelp = scene.behind && scene.rows.length > 0 && /Up|Down|Dn/.test(key);
  const wouldPlayUnseen = menuIsOpen && /Space|Enter|Left|Right|Pg|^F$/.test(key);
  if (scrollsHelp || wouldPlayUnseen) return;
  event.preventDefault();
  event.stopPropagation();

  if (key === "F10" || (menuIsOpen && key === "Esc")) return app.showMenu(!menuIsOpen);
  if (menuIsOpen && /Up|Down/.test(key)) return focusNextButton(app.overlay, key === "Up");
  if (menuIsOpen) app.showMenu(false);

  const id = commandWith(scene, key)?.id;
  if (id === "fit") board.viewport.resetPinch();
  if (id === "open") app.files.chooser.click();
  else app.send("key", key, !scene.cursor || board.viewport.shows(scene.cursor));
}
