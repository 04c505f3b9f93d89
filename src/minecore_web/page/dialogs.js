// What lies over a page: a form, the help, the menu, or the news that the game is out of reach.
// None is a `dialog` element, since a modal one would lock the whole of a notebook.

import { icon } from "./art.js";
import { button, runs } from "./controls.js";
import { h, runsOf } from "./dom.js";
import { keysOf } from "./keys.js";

/** @import { Child } from "./dom.js" */
/** @import { Command, Field, Row, Scene } from "./scene.js" */

/** @type {(className: string, name: string, ...children: Child[]) => HTMLElement} */
function dialog(className, name, ...children) {
  const attributes = { role: "dialog", "aria-modal": "true", "aria-label": name, tabindex: -1 };
  return h(`div.dialog.${className}`, { ...attributes, "data-key": name }, children);
}

/** A form, or the help. */
export function sceneDialog(/** @type {Scene} */ scene) {
  const { headline, message, fields, rows } = scene;
  // The help starts with the device in hand.
  const device = matchMedia("(pointer: coarse)").matches ? "Touch" : "Mouse";
  const sections = runsOf(rows, (row) => row.section).sort(
    (one, other) => Number(other[0].section === device) - Number(one[0].section === device),
  );
  return dialog(
    rows.length ? "wide" : "narrow",
    headline,
    h("h2", {}, headline),
    h(
      "div.scroller",
      { tabindex: rows.length ? 0 : null },
      message && h("p.message", {}, message),
      fields.map(field),
      rows.length > 0 && h("div.legend", {}, sections.map(legend)),
    ),
    h(
      "div.buttons",
      {},
      scene.buttons.map((command) => button(command, { picture: "" })),
    ),
  );
}

function field(/** @type {Field} */ { name, label, text, problem, most }) {
  const input = h("input", {
    type: "text",
    name,
    value: text,
    inputmode: most === null ? null : "numeric",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-invalid": problem ? "true" : null,
  });
  return h(
    "label.field",
    {},
    h("span", {}, label),
    input,
    h("span.problem", { "aria-live": "polite" }, problem),
  );
}

function legend(/** @type {Row[]} */ rows) {
  const lines = rows.map(({ cells: [keys, meaning] }) =>
    h("div", {}, h("dt", {}, keys), h("dd", {}, meaning)),
  );
  return h("div.section", {}, h("h3", {}, rows[0].section), h("dl", {}, lines));
}

/** @type {(scene: Scene, commands: Command[]) => HTMLElement} */
export function menu(scene, commands) {
  const listed = commands.filter((command) => command.menu);
  const sections = runsOf(listed, (command) => command.menu).map((run) => {
    const groups = runsOf(run, (command) => command.group).map((group) =>
      h(
        "div.group",
        {},
        group.map((command) => [menuItem(command), command.id === "save" && formats(scene)]),
      ),
    );
    return h("div.section", {}, h("h3", {}, run[0].menu), groups);
  });
  const close = { type: "button", "data-run": "menu", "aria-label": "Close the menu" };
  return dialog(
    "menu",
    "Menu",
    h("div.heading", {}, h("button.button.bare", close, icon("close")), h("h2", {}, "Menu")),
    h("div.scroller", {}, h("div.menus", {}, sections)),
  );
}

function menuItem(/** @type {Command} */ command) {
  const state = command.on !== null && h(command.choice ? "span.radio" : "span.switch");
  const [key] = keysOf(command);
  return h(
    "button.entry",
    { ...runs(command), "data-option": command.menu === "Options" },
    h("span.name", {}, command.label.replace("...", "…")),
    key && h("kbd", { "aria-hidden": "true" }, key),
    state,
  );
}

/** A browser's download asks for no format, so each has a button of its own. */
function formats(/** @type {Scene} */ { file_name, file_kinds }) {
  const stem = file_name.replace(/\.[^.]*$/, "");
  const buttons = file_kinds.flatMap(([kind, endings]) =>
    endings.split(" ").map((ending) => {
      const attributes = { ...runs({ id: "save", value: stem + ending }), title: kind };
      return h("button.format", { ...attributes, "aria-label": `Save as ${ending}` }, ending);
    }),
  );
  return h("div.formats", {}, buttons);
}

/** @type {(headline: string, message: string) => HTMLElement} */
export function notice(headline, message) {
  return dialog("narrow", headline, h("h2", {}, headline), h("p.message", {}, message));
}
