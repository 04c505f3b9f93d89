// The board, as an ARIA grid. Only the cells in sight have elements, and only those that change
// are touched, so a move costs the same on a board of any size.

import { glyph, sign } from "./art.js";
import { h, update } from "./dom.js";
import { cropOf, Viewport } from "./viewport.js";

/** @import { Cell, Picture, Scene } from "./scene.js" */

/** @type {Record<string, [className: string, name: string]>} What is no number, by its symbol. */
const TILES = {
  ".": ["hidden", "hidden"],
  F: ["hidden flag", "flag"],
  "?": ["hidden question", "question mark"],
  0: ["open", "empty"],
  _: ["open", "empty"],
  "*": ["bomb", "mine"],
  X: ["bomb hit", "mine, hit"],
  "!": ["hidden flag wrong", "flag, wrong"],
};
/** @type {Record<string, string>} How a screen reader names each mark, in the words of hints. */
const ROLES = {
  number: "ringed",
  group: "shaded",
  other_group: "shaded",
  safe: "proven safe",
  mine: "proven mine",
  guess: "best guess",
  move: "corner marks",
  fault: "warning sign",
};
const BADGES = ["safe", "mine", "guess"];

/** @typedef {{ element: HTMLElement, symbol: string, look: string }} DrawnCell */
/** @typedef {{ element: HTMLElement, cells: Map<number, DrawnCell> }} DrawnRow */

export class Board {
  grid = h("div.grid", { role: "grid", tabindex: 0, "aria-label": "Minefield" });
  #image = h("img.screenshot", { alt: "Your screenshot", draggable: "false" });
  #rulers = h("div.rulers", { "aria-hidden": "true" });
  sheet = h("div.sheet", {}, this.grid);
  frame = h("div.frame", {}, this.sheet);
  cover = h("div.cover");
  #edges = h("div.edges");
  card = h("div.board", {}, this.frame, this.#edges, this.#rulers, this.cover);
  stage = h("div.stage", {}, this.card);
  viewport = new Viewport(this, () => this.#draw());
  /** @type {Cell?} Where the player last acted, from which an opening spreads. */
  origin = null;
  /** @type {Cell[]} The cells in sight that the last scene opened. */
  justOpened = [];

  /** @type {string[]} */
  #rows = [];
  /** @type {Map<number, string[]>} */
  #marks = new Map();
  /** @type {Map<number, number>} */
  #odds = new Map();
  /** @type {Picture?} */
  #picture = null;
  #hasRulers = false;
  /** @type {string[]} */
  #openSides = [];
  /** @type {Cell?} */
  #cursor = null;
  /** @type {Map<number, DrawnRow>} */
  #drawn = new Map();

  /** @type {(scene: Scene, rows: string[], animate: boolean) => void} */
  show(scene, rows, animate) {
    const [height, width] = [rows.length, rows[0].length];
    if (height !== this.viewport.height || width !== this.viewport.width)
      this.#start(height, width);
    this.#rows = rows;
    this.justOpened = [];
    this.#marks = new Map(scene.marks.map(([r, c, roles]) => [r * width + c, roles]));
    this.#odds = new Map(scene.odds.map(([r, c, percent]) => [r * width + c, percent]));
    this.#hasRulers = scene.rulers;
    this.#cursor = scene.cursor;
    this.#openSides = scene.open_sides;
    const shownMove = scene.marks.find(([, , roles]) => roles.includes("move"));
    this.origin = scene.cursor ?? (shownMove ? [shownMove[0], shownMove[1]] : this.origin);
    this.#showPicture(scene.picture);
    this.viewport.show(height, width, scene.zoom, scene.picture);
    this.#draw(animate);
  }

  /** @returns {Generator<{ cell: Cell, symbol: string, element: HTMLElement }>} */
  *cellsInSight() {
    for (const [row, { cells }] of this.#drawn) {
      for (const [column, { symbol, element }] of cells) {
        yield { cell: [row, column], symbol, element };
      }
    }
  }

  elementOf(/** @type {Cell} */ [row, column]) {
    return this.#drawn.get(row)?.cells.get(column)?.element;
  }

  /** @type {(height: number, width: number) => void} */
  #start(height, width) {
    this.#drawn.clear();
    this.grid.replaceChildren();
    this.grid.setAttribute("aria-rowcount", `${height}`);
    this.grid.setAttribute("aria-colcount", `${width}`);
    this.sheet.style.setProperty("--rows", `${height}`);
    this.sheet.style.setProperty("--columns", `${width}`);
  }

  /** The user's screenshot takes the place of the cells, which lie over it with their marks. */
  #showPicture(/** @type {Picture?} */ picture) {
    if (picture === this.#picture) return;
    this.#picture = picture;
    this.card.classList.toggle("pictured", picture !== null);
    if (!picture) {
      this.#image.remove();
      this.grid.style.cssText = "";
    } else {
      const crop = cropOf(picture, this.#rows[0].length);
      this.#image.setAttribute("src", `data:image/png;base64,${picture.png}`);
      this.sheet.prepend(this.#image);
      position(this.#image, [0, 0, picture.width, picture.height], crop);
      position(this.grid, picture.box, crop);
    }
  }

  #draw(animate = false) {
    if (!this.#rows.length) return;
    const { top, left, bottom, right } = this.viewport.inSight();
    keepRange(this.#drawn, this.grid, top, bottom, newRow);
    for (const [row, { element, cells }] of this.#drawn) {
      element.style.left = `${(100 * left) / this.viewport.width}%`;
      keepRange(cells, element, left, right, (column) => newCell(row, column));
      for (const [column, drawn] of cells) this.#paint(drawn, row, column, animate);
    }
    const active = this.#cursor && this.elementOf(this.#cursor);
    if (active) this.grid.setAttribute("aria-activedescendant", active.id);
    else this.grid.removeAttribute("aria-activedescendant");

    update(
      this.#edges,
      this.viewport.sidesWithMore.map((side) => h(`div.more.${side}`)),
      this.viewport.thumbs.map(({ axis, start, length }) =>
        h(`div.thumb.${axis}`, { style: `--start: ${start}; --length: ${length}` }),
      ),
      this.#openSides.map((side) => h(`div.edge.${side}`)),
    );
    const [x, y] = this.viewport.scrolled;
    const shown = this.#hasRulers && !this.#picture;
    update(this.#rulers, shown && [ruler("across", left, right, x), ruler("down", top, bottom, y)]);
  }

  /** @type {(drawn: DrawnCell, row: number, column: number, animate: boolean) => void} */
  #paint(drawn, row, column, animate) {
    const index = row * this.viewport.width + column;
    const symbol = this.#rows[row][column];
    const [roles, percent] = [this.#marks.get(index), this.#odds.get(index)];
    const look = roles || percent !== undefined ? `${symbol} ${roles} ${percent}` : symbol;
    if (look === drawn.look) return;

    const { element } = drawn;
    const [tile, name] = TILES[symbol] ?? [`open n${symbol}`, symbol];
    const isNew = animate && drawn.symbol !== "" && drawn.symbol !== symbol;
    const marks = roles ?? [];
    const classes = [
      "cell",
      tile,
      ...marks.map((role) => `as-${role}`),
      isNew && symbol === "F" ? "planted" : "",
    ];
    element.className = classes.join(" ");
    if (isNew && tile.startsWith("open")) this.justOpened.push([row, column]);

    const odds = percent === undefined ? null : `${percent}% chance of a mine`;
    const remarks = new Set(marks.map((role) => ROLES[role]));
    element.setAttribute("aria-label", [name, ...remarks, odds].filter(Boolean).join(", "));

    const badge = symbol === "." && BADGES.find((role) => marks.includes(role));
    const content = badge
      ? sign(badge)
      : percent === undefined
        ? glyph(symbol)
        : oddsLabel(percent);
    update(element, content, ["move", "fault"].filter((role) => marks.includes(role)).map(sign));
    [drawn.symbol, drawn.look] = [symbol, look];
  }
}

/** @type {(element: HTMLElement, box: number[], parentsBox: number[]) => void} */
function position({ style }, [left, top, right, bottom], [x0, y0, x1, y1]) {
  style.left = `${(100 * (left - x0)) / (x1 - x0)}%`;
  style.top = `${(100 * (top - y0)) / (y1 - y0)}%`;
  style.width = `${(100 * (right - left)) / (x1 - x0)}%`;
  style.height = `${(100 * (bottom - top)) / (y1 - y0)}%`;
}

/** @type {(row: number) => DrawnRow} */
function newRow(row) {
  const style = `top: calc(100% * ${row} / var(--rows))`;
  const attributes = { role: "row", "aria-rowindex": row + 1, style };
  return { element: h("div.row", attributes), cells: new Map() };
}

/** @type {(row: number, column: number) => DrawnCell} */
function newCell(row, column) {
  const element = h("div", {
    role: "gridcell",
    id: `cell-${row}-${column}`,
    "aria-rowindex": row + 1,
    "aria-colindex": column + 1,
  });
  return { element, symbol: "", look: "" };
}

/** @type {(className: string, from: number, to: number, scrolled: number) => HTMLElement} */
function ruler(className, from, to, scrolled) {
  const places = Array.from({ length: to - from }, (_, place) => from + place);
  const labels = places.map((at) => h("span", { style: `--at: ${at}` }, `${at + 1}`));
  return h(`div.${className}`, { style: `--scrolled: ${scrolled}px` }, labels);
}

/** What is proven has a sign, and the rest a number on a colour from green to red. */
function oddsLabel(/** @type {number} */ percent) {
  if (percent > 0 && percent < 100) {
    return h("span.odds", { style: `--risk: ${percent}`, "data-percent": percent });
  }
  return sign(percent ? "mine" : "safe");
}

/**
 * Make `drawn` hold just the places from `from` up to `to`, with their elements in order.
 * @template {{ element: HTMLElement }} T
 * @param {Map<number, T>} drawn
 * @param {HTMLElement} parent
 * @param {number} from
 * @param {number} to
 * @param {(place: number) => T} make
 */
function keepRange(drawn, parent, from, to, make) {
  for (const [place, { element }] of drawn) {
    if (place >= from && place < to) continue;
    element.remove();
    drawn.delete(place);
  }
  for (let place = to - 1; place >= from; place--) {
    if (drawn.has(place)) continue;
    const made = make(place);
    parent.insertBefore(made.element, drawn.get(place + 1)?.element ?? null);
    drawn.set(place, made);
  }
}
