// The parts that several pages have. A button only names its command: the app listens for clicks.

import { icon } from "./art.js";
import { h, runsOf } from "./dom.js";
import { keysOf } from "./keys.js";

/** @import { Command, Figure } from "./scene.js" */

/** The attributes of any element that runs `command` when it is clicked. */
export function runs(/** @type {Pick<Command, "id"> & Partial<Command>} */ command) {
  return {
    type: "button",
    "data-key": `${command.id} ${command.value ?? ""}`,
    "data-run": command.id,
    "data-value": JSON.stringify(command.value ?? null),
    // Unlike `disabled`, this does not take the focus from a button that was just used.
    "aria-disabled": command.enabled === false && "true",
    "aria-pressed": typeof command.on === "boolean" && `${command.on}`,
  };
}

/**
 * @param {Command} command
 * @param {object} [options]
 * @param {string} [options.picture] an icon's name
 * @param {boolean} [options.bare] whether the icon stands alone
 * @param {string} [options.name] for a screen reader, where the label says too little
 */
export function button(command, { picture = command.id, bare = false, name } = {}) {
  const [key] = keysOf(command);
  const label = command.label.replace("...", "…");
  const title = bare || key ? [name ?? label, key && `(${key})`].filter(Boolean).join(" ") : null;
  return h(
    `button.button${command.strong ? ".strong" : ""}${bare ? ".bare" : ""}`,
    { ...runs(command), title, "aria-label": name ?? (bare && label) },
    icon(picture),
    !bare && h("span", {}, label),
  );
}

/** Switches stand apart, and the commands of one choice are joined. */
export function tools(/** @type {Command[]} */ commands) {
  const groups = runsOf(commands, (command) => command.choice).map((run) => {
    const { choice } = run[0];
    const buttons = run.map((command) => button(command));
    return choice ? h("div.choice", { role: "group", "aria-label": choice }, buttons) : buttons;
  });
  return commands.length > 0 && h("div.tools", {}, groups);
}

export function figures(/** @type {Figure[]} */ all) {
  const items = all.map(({ label, value, standing }) =>
    h(
      "div.figure",
      {},
      h("dt", {}, label),
      h("dd", {}, value),
      standing && h("dd.standing", {}, standing),
    ),
  );
  return all.length > 0 && h("dl.figures", {}, items);
}
