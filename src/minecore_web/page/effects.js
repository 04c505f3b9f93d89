// An opening's ripple, the explosion and the celebration. Cells move by CSS. Fire and confetti are
// particles on a canvas over the page, which exists only while they fly.

import { h, svg } from "./dom.js";

/** @import { Board } from "./board.js" */
/** @import { Cell } from "./scene.js" */
/**
 * `draw` is called with the particle's age, from 0 to 1, between `start` and `start + life` seconds.
 * @typedef {{ start: number, life: number, draw: (pen: Pen, age: number) => void }} Particle
 * @typedef {CanvasRenderingContext2D} Pen
 */

// How long the blast, or the wave of a win, takes to cross what is in sight.
const TRAVEL_SECONDS = 0.6;
const RIPPLE = { cellsPerSecond: 45, longestSeconds: 0.35 };
const MOST_FIRES = 120;
const CONFETTI = ["#ff5d5d", "#ffc233", "#2ecf8d", "#4d8dff", "#b37dff", "#ff8ac2"];

/** @type {(least: number, most: number) => number} */
const between = (least, most) => least + Math.random() * (most - least);
const easeOut = (/** @type {number} */ age) => 1 - (1 - age) ** 3;

export class Effects {
  #canvas = /** @type {HTMLCanvasElement} */ (h("canvas.effects", { "aria-hidden": "true" }));
  #frame = 0;
  #ripples = 0;
  /** @type {HTMLElement[]} */
  #moving = [];

  /**
   * @param {HTMLElement} root
   * @param {Board} board
   */
  constructor(root, board) {
    this.root = root;
    this.board = board;
  }

  /**
   * The cells that have just opened lose their colour from the move outward. It is one shape over
   * them all, since an animation for each would hold up the frame that shows the move.
   */
  ripple() {
    const { justOpened, origin, viewport, sheet } = this.board;
    if (justOpened.length < 2 || !origin) return;
    const [y, x] = [origin[0] + 0.5, origin[1] + 0.5];
    const reach = 2 + Math.max(...justOpened.map(([r, c]) => Math.hypot(r - y, c - x)));
    const id = `ripple-${this.#ripples++}`;
    const front = svg(
      "radialGradient",
      { id, gradientUnits: "userSpaceOnUse", cx: x, cy: y, r: 1.5 },
      svg("stop", { offset: 0.55, "stop-opacity": 0 }),
      svg("stop", { offset: 1, "stop-opacity": 0.9 }),
    );
    const d = justOpened.map(([row, column]) => `M${column + 0.04} ${row + 0.04}h.92v.92h-.92z`);
    const viewBox = `0 0 ${viewport.width} ${viewport.height}`;
    const tiles = svg("path", { d: d.join(""), fill: `url(#${id})` });
    const element = svg("svg.ripple", { viewBox, "aria-hidden": "true" }, front, tiles);

    const seconds = Math.min(0.1 + reach / RIPPLE.cellsPerSecond, RIPPLE.longestSeconds);
    const began = performance.now();
    const step = () => {
      const age = (performance.now() - began) / 1000 / seconds;
      if (age >= 1) return element.remove();
      front.setAttribute("r", `${1.5 + (age * reach) / 0.55}`);
      requestAnimationFrame(step);
    };
    sheet.append(element);
    requestAnimationFrame(step);
  }

  /** The mines in sight go off, one after another as the blast reaches them. */
  explode(/** @type {Cell} */ centre) {
    this.stop();
    const size = this.board.viewport.cellSize;
    const mines = this.#spread(centre).filter(({ symbol }) => "*X".includes(symbol));
    const particles = mines.slice(0, MOST_FIRES).flatMap(({ symbol, x, y, start }) => {
      const scale = symbol === "X" ? 2 * size : size;
      const sparks = Array.from({ length: symbol === "X" ? 22 : 5 }, () =>
        spark(x, y, scale, start),
      );
      const wave = symbol === "X" ? [shockWave(x, y, 9 * size)] : [];
      return [...wave, fireball(x, y, scale, start), ...sparks];
    });
    mines.forEach(({ element, start }) => this.#move(element, "bursting", start));
    this.#move(this.board.card, "shaking", 0);
    this.#run(particles);
  }

  /** A wave runs through the flags from the last move, and confetti flies from both sides. */
  celebrate() {
    this.stop();
    const flags = this.#spread(this.board.origin ?? [0, 0]).filter(({ symbol }) => symbol === "F");
    flags.forEach(({ element, start }) => this.#move(element, "cheering", start));
    const { clientWidth: width, clientHeight: height } = this.root;
    const count = Math.min(60 + width / 10, 180);
    this.#run(Array.from({ length: count }, (_, place) => confetto(place, width, height)));
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.#canvas.remove();
    for (const element of this.#moving) element.classList.remove("bursting", "shaking", "cheering");
    this.#moving = [];
  }

  /** The cells in sight, nearest first, with their places on the canvas and when a wave arrives. */
  #spread(/** @type {Cell} */ [fromRow, fromColumn]) {
    const { board } = this;
    const [page, frame, grid] = [this.root, board.frame, board.grid].map((element) =>
      element.getBoundingClientRect(),
    );
    const size = board.viewport.cellSize;
    const reach = Math.hypot(frame.width, frame.height) / size;
    return [...board.cellsInSight()]
      .map(({ cell: [row, column], symbol, element }) => ({
        symbol,
        element,
        x: grid.left - page.left + (column + 0.5) * size,
        y: grid.top - page.top + (row + 0.5) * size,
        start: TRAVEL_SECONDS * Math.min(Math.hypot(row - fromRow, column - fromColumn) / reach, 1),
      }))
      .filter(({ x }) => x > frame.left - page.left && x < frame.right - page.left)
      .filter(({ y }) => y > frame.top - page.top && y < frame.bottom - page.top)
      .sort((one, other) => one.start - other.start);
  }

  /** @type {(element: HTMLElement, className: string, start: number) => void} */
  #move(element, className, start) {
    element.style.setProperty("--delay", `${start}s`);
    element.classList.add(className);
    this.#moving.push(element);
  }

  #run(/** @type {Particle[]} */ particles) {
    const [canvas, began] = [this.#canvas, performance.now()];
    const scale = Math.min(devicePixelRatio, 2);
    [canvas.width, canvas.height] = [this.root.clientWidth * scale, this.root.clientHeight * scale];
    const pen = /** @type {Pen} */ (canvas.getContext("2d"));
    const end = Math.max(2 * TRAVEL_SECONDS, ...particles.map(({ start, life }) => start + life));
    const step = () => {
      const time = (performance.now() - began) / 1000;
      if (time > end) return this.stop();
      pen.resetTransform();
      pen.clearRect(0, 0, canvas.width, canvas.height);
      for (const { start, life, draw } of particles) {
        if (time < start || time >= start + life) continue;
        pen.setTransform(scale, 0, 0, scale, 0, 0);
        draw(pen, (time - start) / life);
      }
      this.#frame = requestAnimationFrame(step);
    };
    this.root.append(canvas);
    this.#frame = requestAnimationFrame(step);
  }
}

/** @type {(pen: Pen, x: number, y: number, radius: number) => void} */
function disc(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @type {(x: number, y: number, size: number, start: number) => Particle} */
function fireball(x, y, size, start) {
  return {
    start,
    life: 0.5,
    draw(pen, age) {
      const radius = size * (0.35 + 0.85 * easeOut(age));
      const glow = pen.createRadialGradient(x, y, 0, x, y, radius);
      glow.addColorStop(0, "#fffbe6");
      glow.addColorStop(0.45 * (1 - age), "#ffd23e");
      glow.addColorStop(0.7, "#ff6a1fcc");
      glow.addColorStop(1, "#e0231400");
      [pen.globalAlpha, pen.fillStyle] = [1 - age ** 2, glow];
      disc(pen, x, y, radius);
      pen.fill();
    },
  };
}

/** @type {(x: number, y: number, size: number, start: number) => Particle} */
function spark(x, y, size, start) {
  const [angle, range] = [between(0, 2 * Math.PI), size * between(0.9, 2.1)];
  const [colour, radius] = [`hsl(${between(8, 46)} 100% 55%)`, between(1.5, 1.5 + size / 14)];
  return {
    start,
    life: between(0.4, 0.7),
    draw(pen, age) {
      const flown = range * easeOut(age);
      const fallen = 0.6 * size * age ** 2;
      [pen.globalAlpha, pen.fillStyle] = [1, colour];
      disc(
        pen,
        x + flown * Math.cos(angle),
        y + flown * Math.sin(angle) + fallen,
        radius * (1 - age),
      );
      pen.fill();
    },
  };
}

/** @type {(x: number, y: number, range: number) => Particle} */
function shockWave(x, y, range) {
  return {
    start: 0,
    life: TRAVEL_SECONDS,
    draw(pen, age) {
      [pen.globalAlpha, pen.strokeStyle] = [0.55 * (1 - age), "#ffb25e"];
      pen.lineWidth = (range / 16) * (1 - age);
      disc(pen, x, y, range * easeOut(age));
      pen.stroke();
    },
  };
}

/** @type {(place: number, width: number, height: number) => Particle} */
function confetto(place, width, height) {
  const [side, colour] = [place % 2, CONFETTI[Math.floor(place / 2) % CONFETTI.length]];
  const across = (side ? -1 : 1) * width * between(0.08, 0.62);
  const [rise, spin, length] = [height * between(0.35, 1.05), between(6, 18), between(7, 13)];
  return {
    start: between(0, 0.3),
    life: between(1.9, 2.8),
    draw(pen, age) {
      const thrown = 1 - Math.exp(-7 * age);
      const x = side * width + across * thrown + 12 * Math.sin(spin * age);
      pen.translate(x, 0.85 * height - rise * thrown + 0.75 * height * age ** 1.7);
      pen.rotate(spin * age + place);
      pen.scale(1, Math.cos(1.7 * spin * age));
      [pen.globalAlpha, pen.fillStyle] = [Math.min(1, 5 * (1 - age)), colour];
      pen.fillRect(-length / 2, -length / 3.5, length, length / 1.75);
    },
  };
}
