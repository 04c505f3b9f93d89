// Where the keyboard's focus is. Pages come and go under it, and it must never be left nowhere.

/**
 * Give the focus to what is selected, if that has moved, or to the main part if it has been lost.
 * @param {HTMLElement} root
 * @param {HTMLElement} area the page, or the dialog over it
 * @param {number?} selected the scene's row or field
 * @param {boolean} selectionMoved
 */
export function keepFocus(root, area, selected, selectionMoved) {
  const focused = /** @type {Document} */ (root.getRootNode()).activeElement;
  const isLost = !area.contains(focused) || focused?.closest("[hidden]");
  if (!isLost && !selectionMoved) return;

  const fields = area.querySelectorAll("input[type=text]");
  const chosen = fields[selected ?? 0] ?? area.querySelector("[aria-current]");
  const main = [".dialog .scroller[tabindex]", ".dialog", ".play:not([hidden]) .grid"]
    .map((selector) => area.querySelector(selector))
    .find(Boolean);
  const target = /** @type {HTMLElement} */ (chosen ?? main ?? root);
  if (target === focused) return;
  target.focus({ preventScroll: !chosen });
  if (target instanceof HTMLInputElement) target.select();
}

/** @type {(area: HTMLElement, back: boolean) => void} */
export function focusNextButton(area, back) {
  const buttons = [...area.querySelectorAll("button")];
  const place = buttons.findIndex((button) => button.matches(":focus"));
  buttons.at(back ? Math.max(place, 0) - 1 : (place + 1) % buttons.length)?.focus();
}
