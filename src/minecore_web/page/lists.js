// A page with rows: cards for the levels, a table for past games, and a plain list for the rest.

import { icon } from "./art.js";
import { button, figures, runs, tools } from "./controls.js";
import { h, runsOf, svg } from "./dom.js";

/** @import { Row, Scene } from "./scene.js" */
/** @typedef {Row & { place: number, selected: boolean }} Placed */

export function listPage(/** @type {Scene} */ scene) {
  const rows = scene.rows.map((row, place) => ({
    ...row,
    place,
    selected: place === scene.selected,
  }));
  const message = h("p.message", {}, scene.message);
  const body = scene.cards
    ? [sections(rows, "cards", card), tools(scene.tools), message]
    : [
        tools(scene.tools),
        message,
        figures(scene.figures),
        plot(scene.plot),
        scene.columns.length ? table(scene.columns, rows) : sections(rows, "items", item),
      ];
  return [
    h(
      "div.scroller",
      { "data-key": scene.cards || scene.title },
      h("div.column", {}, scene.headline && h("h2", {}, scene.headline), body),
    ),
    h(
      "div.buttons",
      {},
      scene.buttons.map((command) => button(command)),
    ),
  ];
}

/** @type {(row: Placed) => import("./dom.js").Attributes} */
const picks = ({ place, enabled, selected }) => ({
  ...runs({ id: "pick", value: place, enabled }),
  "aria-current": selected && "true",
});

/** @type {(rows: Placed[], className: string, draw: (row: Placed) => HTMLElement) => HTMLElement[]} */
function sections(rows, className, draw) {
  return runsOf(rows, (row) => row.section).map((run) =>
    h(
      "div.section",
      {},
      run[0].section && h("h3", {}, run[0].section),
      h(`div.${className}`, {}, run.map(draw)),
    ),
  );
}

function card(/** @type {Placed} */ row) {
  const [name, size, limit, best] = row.cells;
  return h(
    "button.card",
    picks(row),
    miniature(size),
    h(
      "span.about",
      {},
      h("strong", {}, name),
      h("span", {}, size),
      h("span", {}, limit),
      best && h("span.best", {}, best),
    ),
    row.key && h("kbd", { "aria-hidden": "true" }, row.key),
  );
}

/** A small picture of a board whose size the words give, as in "9 × 9", with a corner open. */
function miniature(/** @type {string} */ words) {
  const [height, width] =
    words
      .match(/(\d+)\s×\s(\d+)/)
      ?.slice(1)
      .map(Number) ?? [];
  if (!height) return null;
  const paths = { shut: "", cleared: "", flagged: "" };
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const distance = Math.hypot(row / height - 0.7, column / width - 0.25);
      const beyond = distance - 0.4 - 0.07 * Math.sin((11 * row) / height + (7 * column) / width);
      const isFlagged = beyond * Math.min(height, width) < 1 && (row * 5 + column * 3) % 4 === 0;
      const kind = beyond < 0 ? "cleared" : isFlagged ? "flagged" : "shut";
      paths[kind] += `M${column + 0.2} ${row + 0.2}h.6v.6h-.6z`;
    }
  }
  return svg(
    "svg.miniature",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
    Object.entries(paths).map(([kind, d]) => svg(`path.${kind}`, { d })),
  );
}

function item(/** @type {Placed} */ row) {
  const [name, ...notes] = row.cells;
  const note = notes.filter(Boolean).join(", ");
  return h(
    `button.item${note === "done" ? ".done" : ""}`,
    picks(row),
    h("span.bullet", {}, icon(note === "done" ? "check" : "play")),
    h("span.name", {}, name),
    h("span.note", {}, note),
  );
}

/** A click anywhere in a row picks it. For the keys, its first cell is a button. */
function table(/** @type {string[]} */ columns, /** @type {Placed[]} */ rows) {
  const line = (/** @type {Placed} */ row) => {
    const [first, ...others] = row.cells;
    const pick = row.enabled && { "data-run": "pick", "data-value": row.place };
    return h(
      "tr",
      { ...pick },
      h("th", { scope: "row" }, row.enabled ? h("button", picks(row), words(first)) : words(first)),
      others.map((text) => h("td", {}, words(text))),
    );
  };
  const heads = columns.map((name) => h("th", { scope: "col" }, name));
  return h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows.map(line)));
}

/** A narrow table may break its text at a space, but not within a date or before a unit. */
function words(/** @type {string} */ text) {
  return text.split(/( )(?=\S\S)/).map((word) => (word === " " ? word : h("span.word", {}, word)));
}

/** The times of recent wins as bars, with the fastest picked out. */
function plot(/** @type {number[]} */ times) {
  if (times.length < 2) return null;
  const [fastest, slowest] = [Math.min(...times), Math.max(...times)];
  const bars = times.map((time) =>
    h(time === fastest ? "span.fastest" : "span", {
      style: `--share: ${time / (slowest || 1)}`,
      title: `${time.toFixed(2)} s`,
    }),
  );
  const range = `from ${fastest.toFixed(1)} to ${slowest.toFixed(1)} s`;
  return h(
    "figure.plot",
    {},
    h("div.bars", { "aria-hidden": "true" }, bars),
    h("figcaption", {}, `The last ${times.length} wins, oldest first: ${range}`),
  );
}
