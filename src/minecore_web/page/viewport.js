// Which part of the board is in sight, and how large its cells are.
//
// The `stage` is the room that the page leaves for the board. In it lies the `frame`, which is as
// large as the board if that fits, and otherwise scrolls. The `grid` inside has the board's size.

/** @import { Cell, Picture } from "./scene.js" */

// A cell's side in CSS pixels: the bounds of fitting, and those of zooming by hand.
const FITTED = { mouse: 20, finger: 30, largest: 72 };
const ZOOMED = { smallest: 14, largest: 120 };
const ZOOM_STEP = 1.2;
// A board that comes this near to fitting is shown whole, which is better than panning a little.
const SQUEEZE = 0.68;
// Cells are drawn this far beyond the frame, so that scrolling shows no gap.
const MARGIN = 3;
// A board of at most this many cells is always drawn whole, which suits screen readers.
const FEW_CELLS = 1200;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Whether the words and buttons should stand beside a board of this many cells, and not below it.
 * The numbers are about the pixels that they take in each place.
 * @type {(page: HTMLElement, across: number, down: number) => boolean}
 */
function fitsBetterBeside({ clientWidth: width, clientHeight: height }, across, down) {
  if (width < 560 || height < 480) return width >= 560;
  const below = Math.min((width - 60) / across, (height - 245) / down);
  const beside = Math.min(Math.min(width - 350, 0.72 * width - 65) / across, (height - 40) / down);
  return below < 23 && beside > Math.max(1.15 * below, ZOOMED.smallest);
}

/**
 * The part of a screenshot to show, as a box: its board, and a margin of one cell.
 * @type {(picture: Picture, columns: number) => number[]}
 */
export function cropOf({ width, height, box }, columns) {
  const margin = (box[2] - box[0]) / columns;
  return box.map((edge, side) =>
    clamp(edge + (side < 2 ? -margin : margin), 0, side % 2 ? height : width),
  );
}

export class Viewport {
  height = 0;
  width = 0;
  cellSize = 0;
  /** @type {string[]} The sides of the frame beyond which there is more to scroll to. */
  sidesWithMore = [];
  /** @type {{ axis: string, start: number, length: number }[]} The share in sight, where not all. */
  thumbs = [];
  /** @type {Picture?} */
  #picture = null;
  #zoom = 0;
  #pinch = 1;
  #fitted = 1;
  #smallest = ZOOMED.smallest;
  // The frame's place and size, kept here since asking for them would force a layout.
  #sight = { left: 0, top: 0, width: 0, height: 0 };

  /**
   * @param {{ stage: HTMLElement, frame: HTMLElement, grid: HTMLElement }} elements
   * @param {() => void} onChange called when other cells may have come into sight
   */
  constructor({ stage, frame, grid }, onChange) {
    this.stage = stage;
    this.frame = frame;
    this.grid = grid;
    this.onChange = onChange;
    frame.addEventListener("scroll", () => this.#measure(), { passive: true });
  }

  /** @type {(height: number, width: number, zoom: number, picture: Picture?) => void} */
  show(height, width, zoom, picture) {
    const isAnother = height !== this.height || width !== this.width || picture !== this.#picture;
    if (!isAnother && zoom === this.#zoom) return;
    [this.height, this.width, this.#zoom, this.#picture] = [height, width, zoom, picture];
    this.resetPinch();
    if (!isAnother) return;
    // A board that only just overflows starts at its middle, and a huge one at its first cell.
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = this.frame;
    const share = this.#isDrawnWhole ? 0.5 : 0;
    this.frame.scrollTo(share * (scrollWidth - clientWidth), share * (scrollHeight - clientHeight));
    this.#measure();
  }

  resetPinch() {
    this.#pinch = 1;
    this.fit();
  }

  /** Zoom by `factor`, keeping what lies at that place on the screen where it is. */
  zoomAt(/** @type {number} */ factor, /** @type {number} */ x, /** @type {number} */ y) {
    const before = this.grid.getBoundingClientRect();
    const unpinched = this.#fitted * ZOOM_STEP ** this.#zoom;
    this.#pinch =
      clamp(unpinched * this.#pinch * factor, this.#smallest, ZOOMED.largest) / unpinched;
    this.fit();
    const after = this.grid.getBoundingClientRect();
    const grown = after.width / before.width;
    this.frame.scrollBy(
      after.left + (x - before.left) * grown - x,
      after.top + (y - before.top) * grown - y,
    );
    this.#measure();
  }

  /** The rows and columns to draw. `bottom` and `right` lie just beyond them. */
  inSight() {
    if (this.#isDrawnWhole) {
      return { top: 0, left: 0, bottom: this.height, right: this.width };
    }
    const { left, top, width, height } = this.#sight;
    /** @type {(pixels: number, margin: number, most: number) => number} */
    const line = (pixels, margin, most) =>
      clamp(Math.floor(pixels / this.cellSize) + margin, 0, most);
    return {
      top: line(top, -MARGIN, this.height),
      left: line(left, -MARGIN, this.width),
      bottom: line(top + height, MARGIN + 1, this.height),
      right: line(left + width, MARGIN + 1, this.width),
    };
  }

  /** @type {(x: number, y: number) => Cell?} The cell that is seen at this place on the screen. */
  cellAt(x, y) {
    const [frame, grid] = [this.frame.getBoundingClientRect(), this.grid.getBoundingClientRect()];
    const [across, down] = [x - frame.left, y - frame.top];
    const { clientWidth, clientHeight } = this.frame;
    if (across < 0 || down < 0 || across >= clientWidth || down >= clientHeight) return null;
    const row = Math.floor(((y - grid.top) / grid.height) * this.height);
    const column = Math.floor(((x - grid.left) / grid.width) * this.width);
    const isOnBoard = row >= 0 && row < this.height && column >= 0 && column < this.width;
    return isOnBoard ? [row, column] : null;
  }

  /** Whether a cell can be seen. */
  shows(/** @type {Cell} */ [row, column]) {
    const { left, top, width, height } = this.#sight;
    const [x, y] = [(column + 0.5) * this.cellSize - left, (row + 0.5) * this.cellSize - top];
    return this.#picture !== null || (x >= 0 && x <= width && y >= 0 && y <= height);
  }

  /** How far the board is scrolled, in pixels. */
  get scrolled() {
    return [this.#sight.left, this.#sight.top];
  }

  /** Scroll just enough to show a cell with its neighbours. */
  scrollTo(/** @type {Cell} */ [row, column]) {
    const { frame, cellSize } = this;
    const [view, grid] = [frame.getBoundingClientRect(), this.grid.getBoundingClientRect()];
    /** @type {(at: number, room: number) => number} */
    const shortfall = (at, room) => {
      const margin = Math.min(2.5 * cellSize, room / 2);
      return at - clamp(at, margin, room - margin);
    };
    frame.scrollBy(
      shortfall(grid.left - view.left + (column + 0.5) * cellSize, frame.clientWidth),
      shortfall(grid.top - view.top + (row + 0.5) * cellSize, frame.clientHeight),
    );
    this.#measure();
  }

  /** Size the cells for the room that there is now. */
  fit() {
    const { stage, frame } = this;
    if (!this.width || !stage.offsetWidth) return;
    const [across, down] = this.#extent();

    const page = /** @type {HTMLElement} */ (stage.closest(".page"));
    page.style.removeProperty("--board-height");
    page.style.removeProperty("--board-width");
    page.classList.toggle("beside", fitsBetterBeside(page, across, down));
    const rim = 2 * parseFloat(getComputedStyle(stage).getPropertyValue("--rim"));
    const whole = Math.min((stage.clientWidth - rim) / across, (stage.clientHeight - rim) / down);
    const handy = matchMedia("(pointer: coarse)").matches ? FITTED.finger : FITTED.mouse;
    const fitsWhole = this.#picture || whole >= handy * SQUEEZE;
    this.#fitted = fitsWhole ? Math.min(whole, FITTED.largest) : handy;

    this.#smallest = this.#isDrawnWhole ? Math.min(whole, ZOOMED.smallest) : ZOOMED.smallest;

    const wanted = this.#fitted * ZOOM_STEP ** this.#zoom * this.#pinch;
    const size = clamp(wanted, this.#smallest, ZOOMED.largest);
    // Whole pixels of the screen, so that all cells and all gaps are alike.
    this.cellSize = Math.max(Math.floor(size * devicePixelRatio), 1) / devicePixelRatio;

    const [width, height] = [across * this.cellSize, down * this.cellSize];
    stage.style.setProperty("--cell", `${this.cellSize}px`);
    frame.style.setProperty("--width", `${width}px`);
    frame.style.setProperty("--height", `${height}px`);
    frame.classList.toggle("small", this.cellSize < 27);
    const [roomX, roomY] = [stage.clientWidth - rim, stage.clientHeight - rim];
    frame.classList.toggle("scrolls", width > roomX + 0.5 || height > roomY + 0.5);
    page.style.setProperty("--board-height", `${Math.ceil(height + rim)}px`);
    page.style.setProperty("--board-width", `${Math.ceil(width + rim)}px`);
    this.#measure();
  }

  get #isDrawnWhole() {
    return this.height * this.width <= FEW_CELLS || this.#picture !== null;
  }

  /** The width and height of what is shown, in cells. A picture has margins round its board. */
  #extent() {
    if (!this.#picture) return [this.width, this.height];
    const [left, top, right, bottom] = cropOf(this.#picture, this.width);
    const pixels = (this.#picture.box[2] - this.#picture.box[0]) / this.width;
    return [(right - left) / pixels, (bottom - top) / pixels];
  }

  #measure() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight, scrollWidth, scrollHeight } =
      this.frame;
    const beyond = {
      left: scrollLeft,
      top: scrollTop,
      right: scrollWidth - clientWidth - scrollLeft,
      bottom: scrollHeight - clientHeight - scrollTop,
    };
    this.sidesWithMore = Object.entries(beyond).flatMap(([side, pixels]) =>
      pixels > 2 ? side : [],
    );
    this.thumbs = [
      { axis: "x", start: scrollLeft / scrollWidth, length: clientWidth / scrollWidth },
      { axis: "y", start: scrollTop / scrollHeight, length: clientHeight / scrollHeight },
    ].filter(({ length }) => length < 0.99);
    this.#sight = { left: scrollLeft, top: scrollTop, width: clientWidth, height: clientHeight };
    this.onChange();
  }
}
