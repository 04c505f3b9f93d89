// Everything that is drawn: what cells show, the marks on them, the face, and icons. All are
// outlines, so they are crisp at any size, and take their colours from the style sheets.

import { svg } from "./dom.js";

/** @typedef {[className: string, path: string][]} Drawing on a square of 24 */

/** @type {(x: number, y: number, radius: number) => string} */
const circle = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0` +
  `a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** @type {Drawing} */
const FLAG = [
  ["pole", "M8.8 5.2v12.6M6.2 18.2h7"],
  ["cloth", "M9.4 4.9c3 .2 5.6 2.5 9 3.7-3.2 1.4-6 3.5-9 4z"],
];
/** @type {Drawing} */
const MINE = [
  ["spikes", "M12 4.6v14.8M4.6 12h14.8M7.1 7.1l9.8 9.8M16.9 7.1l-9.8 9.8"],
  ["shell", circle(12, 12, 5.2)],
  ["glint", circle(10.2, 10.2, 1.35)],
];
const QUESTION = "M9 9.3a3 3 0 1 1 4.6 2.55c-1 .65-1.6 1.1-1.6 2M12 17.4v.01";

/** @type {Record<string, Drawing>} By a cell's symbol. */
const GLYPHS = {
  1: [["digit", "M9.5 9l3.2-2.2v10.4"]],
  2: [["digit", "M8.8 9.4c.3-3.6 6.3-3.6 6.3.3 0 2.5-3.3 4.3-6.2 7.5h6.5"]],
  3: [
    [
      "digit",
      "M9 8.2c1.4-2.3 5.9-1.8 5.9 1.1 0 1.6-1.4 2.5-3.2 2.5 2 0 3.5.9 3.5 2.7 0 3.1-4.9 3.7-6.4 1.2",
    ],
  ],
  4: [["digit", "M11.2 6.8l-3 7.3h7.9M14.1 10.7v6.5"]],
  5: [["digit", "M14.8 6.8H9.7l-.5 4.7c2.2-1.4 6-.7 6 2.4 0 3.6-4.7 4.2-6.3 2"]],
  6: [["digit", `M13.3 6.7c-2.5 1.7-4.5 4.3-4.5 7.4${circle(12, 14.1, 3.2)}`]],
  7: [["digit", "M8.7 6.8h6.6l-4.2 10.4"]],
  8: [["digit", circle(12, 9.1, 2.6) + circle(12, 14.4, 3)]],
  "?": [["query", QUESTION]],
  F: FLAG,
  "*": MINE,
  X: MINE,
  "!": [...FLAG, ["cross", "M5.5 5.5l13 13M18.5 5.5l-13 13"]],
};

/** @type {Record<string, Drawing>} By a mark's role. */
const SIGNS = {
  safe: [
    ["badge", circle(12, 12, 7.8)],
    ["sign", "M8.4 12.3l2.5 2.5 4.7-5.2"],
  ],
  mine: [
    ["badge", "M7.5 4.5h9a3 3 0 0 1 3 3v9a3 3 0 0 1-3 3h-9a3 3 0 0 1-3-3v-9a3 3 0 0 1 3-3"],
    ...MINE,
  ],
  guess: [
    ["badge", "M12 3l9 9-9 9-9-9z"],
    ["sign.thin", "M10 10.1a2 2 0 1 1 3.1 1.7c-.7.4-1.1.7-1.1 1.3M12 15.8v.01"],
  ],
  fault: [
    ["badge", "M12 4.2l8.6 14.6H3.4z"],
    ["sign.thin", "M12 9.6v4m0 2.7v.01"],
  ],
  move: [["corners", "M3 8V3h5m8 0h5v5m0 8v5h-5m-8 0H3v-5"]],
};

const EYES = circle(8.7, 10, 1.25) + circle(15.3, 10, 1.25);
/** @type {Record<string, Drawing>} By mood. */
const FACES = {
  calm: [
    ["solid", EYES],
    ["line", "M8 14.5c1.7 2.9 6.3 2.9 8 0"],
  ],
  tense: [["solid", circle(8.7, 9.6, 1.5) + circle(15.3, 9.6, 1.5) + circle(12, 15.8, 2)]],
  won: [
    ["solid", "M4.6 8.2h14.8v1.6c0 4-6 4.2-6.6.2h-1.6c-.6 4-6.6 3.8-6.6-.2z"],
    ["line", "M8.6 15.7c2 2.1 5.8 1.8 7.3-.7"],
  ],
  lost: [
    ["line", "M7.3 8.5l2.8 2.8m0-2.8l-2.8 2.8M13.9 8.5l2.8 2.8m0-2.8l-2.8 2.8"],
    ["line", "M8.6 17c1.5-2.4 5.3-2.4 6.8 0"],
  ],
};

const PLAY = "M8 5.5v13l10.5-6.5z";
const CHECK = "M5.5 12.5l4.5 4.5 8.5-9.5";
const LEFT = "M14.5 6l-6 6 6 6";
const RIGHT = "M9.5 6l6 6-6 6";
const CLOCK = `${circle(12, 12, 8.5)}M12 7.5V12l3 2`;
const FLAG_OUTLINE = "M6.5 20.5V4l12 4.75-12 4.75";
const SEARCH = `${circle(10.5, 10.5, 6)}M15 15l5 5`;

/** @type {Record<string, string>} By a command's id, where there is one. */
const ICONS = {
  menu: "M4.5 7h15M4.5 12h15M4.5 17h15",
  close: "M6.5 6.5l11 11m0-11l-11 11",
  play: PLAY,
  check: CHECK,
  clock: CLOCK,
  counter: FLAG_OUTLINE,
  levels: "M4.5 4.5h6v6h-6zm9 0h6v6h-6zm-9 9h6v6h-6zm9 0h6v6h-6z",
  new: `${circle(12, 12, 8.5)}M8 12h8m-3-3.2l3.2 3.2-3.2 3.2`,
  back: "M19 12H5m6-6l-6 6 6 6",
  accept: CHECK,
  more_mines: "M12 5v14M5 12h14",
  fewer_mines: "M5 12h14",
  total: "M10 4.5l-2 15m8-15l-2 15M5.5 9h14m-15 6h14",
  size: "M4.5 10V4.5H10m9.5 9.5v5.5H14M4.5 4.5l15 15",
  clear: "M5 7h14M10 7V4.5h4V7M7 7l1 12.5h8L17 7",
  picture: "M4 5h16v14H4zm0 11l5-5 5 5 2-2 4 3.5",
  restart: "M5 12a7 7 0 1 0 2.5-5.4L5 9m0-4.5V9h4.5",
  pause: "M9 6v12m6-12v12",
  undo: "M9 5.5L4.5 10 9 14.5M4.5 10H15a4.5 4.5 0 0 1 0 9h-3",
  redo: "M15 5.5l4.5 4.5-4.5 4.5m4.5-4.5H9a4.5 4.5 0 0 0 0 9h3",
  hint: "M9.5 17c0-2.5-3.5-3.5-3.5-7.5a6 6 0 0 1 12 0c0 4-3.5 5-3.5 7.5zm1 3.5h3",
  hint_back: LEFT,
  odds: `M18 6L6 18${circle(7.5, 7.5, 2.3)}${circle(16.5, 16.5, 2.3)}`,
  flag_mode: FLAG_OUTLINE,
  why: SEARCH,
  analysis: SEARCH,
  watch: PLAY,
  resume_saved: PLAY,
  previous: LEFT,
  next: RIGHT,
  previous_guess: "M17 6l-6 6 6 6M7 6v12",
  next_guess: "M7 6l6 6-6 6M17 6v12",
  custom: "M4.5 8h15m-15 8h15M9 5.5v5m6 3v5",
  practice: "M2.5 9.5L12 5l9.5 4.5L12 14zm4 2.5v4.5c3 2.7 8 2.7 11 0V12",
  history: "M5.5 19.5v-7m6.5 7v-15m6.5 15V9",
  open: "M12 15V4.5M8 8l4-4 4 4M5 15v4.5h14V15",
  paste: "M8.5 5.5H6v15h12v-15h-2.5m-7-2h7v4h-7z",
  help: `${circle(12, 12, 8.5)}M9.6 9.9a2.4 2.4 0 1 1 3.7 2c-.8.5-1.3.9-1.3 1.6M12 16.5v.01`,
  sound: "M4.5 9.5v5H8l4.5 4v-13L8 9.5zM16 9.5a4 4 0 0 1 0 5M18.5 7a7.5 7.5 0 0 1 0 10",
  silent: "M4.5 9.5v5H8l4.5 4v-13L8 9.5zM16.5 9.8l4.4 4.4m0-4.4l-4.4 4.4",
};

/** @type {(className: string, drawing: Drawing) => SVGElement} */
function draw(className, drawing) {
  const paths = drawing.map(([name, d]) => svg(`path.${name}`, { d }));
  return svg(`svg.${className}`, { viewBox: "0 0 24 24", "aria-hidden": "true" }, paths);
}

/** @param {string} symbol what a cell shows */
export function glyph(symbol) {
  return symbol in GLYPHS ? draw("glyph", GLYPHS[symbol]) : null;
}

/** @param {string} role why a cell is marked */
export function sign(role) {
  return draw(`glyph.mark.${role}`, SIGNS[role]);
}

/** @param {string} mood */
export function face(mood) {
  return draw("face", [["skin", circle(12, 12, 11.2)], ...FACES[mood]]);
}

/** @param {string} name */
export function icon(name) {
  return name in ICONS ? draw("icon", [["line", ICONS[name]]]) : null;
}
