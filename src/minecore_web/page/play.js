// A page with a board: the counter, the face and the clock above it, and words and buttons below.

import { face, icon } from "./art.js";
import { Board } from "./board.js";
import { button, figures, runs, tools } from "./controls.js";
import { h, update } from "./dom.js";

/** @import { Command, Scene, Slider } from "./scene.js" */

// In a replay these are an icon alone, with this name.
/** @type {Record<string, string>} */
const STEPS = { previous: "Previous move", next: "Next move" };

export class BoardPage {
  board = new Board();
  #readouts = h("div.readouts");
  #dock = h("div.dock");
  element = h("div.play", {}, this.#readouts, this.board.stage, this.#dock);

  /** @param {HTMLElement} root */
  constructor(root) {
    // Fitting changes sizes, which an observer may not do before the next frame.
    const observer = new ResizeObserver(() =>
      requestAnimationFrame(() => this.board.viewport.fit()),
    );
    observer.observe(root);
    observer.observe(this.#readouts);
    observer.observe(this.#dock);
  }

  /** @type {(scene: Scene, rows: string[], animate: boolean) => void} */
  show(scene, rows, animate) {
    // Not the mood itself, since that changes at every click, and every cell would be styled anew.
    if (scene.mood === "won" || scene.mood === "lost") this.element.dataset.outcome = scene.mood;
    else delete this.element.dataset.outcome;
    update(this.#readouts, hasReadouts(scene) && [counter(scene), faceButton(scene), clock(scene)]);
    update(this.#dock, words(scene), controls(scene));
    const range = this.#dock.querySelector("input");
    if (range && !range.matches(":active")) range.value = `${scene.slider?.step}`;

    const resume = scene.buttons.find(({ id, enabled }) => id === "pause" && enabled);
    const goOn = h(
      "button.resume",
      { ...runs({ id: "pause" }), "aria-label": "Go on" },
      icon("play"),
    );
    update(this.board.cover, scene.paused && resume && goOn);
    this.board.card.classList.toggle("paused", scene.paused);
    this.board.show(scene, rows, animate);
  }
}

/** @type {(scene: Scene) => boolean} */
export const hasReadouts = (scene) =>
  scene.has_face || scene.counter !== null || scene.seconds !== null;

/** @type {(number: number) => string} */
const threeDigits = (number) =>
  `${number < 0 ? "−" : ""}${`${Math.abs(number)}`.padStart(number < 0 ? 2 : 3, "0")}`;

function counter(/** @type {Scene} */ { counter }) {
  if (counter === null) return h("span");
  return h(
    "button.readout.counter",
    { ...runs({ id: "open_remaining" }), title: "Mines left. At 000, a click opens the rest" },
    icon("counter"),
    h("span.digits", {}, threeDigits(counter)),
    h("span.unseen", {}, " mines left"),
  );
}

function faceButton(/** @type {Scene} */ { has_face, mood }) {
  const attributes = { ...runs({ id: "new" }), title: "New game", "aria-label": "New game" };
  return has_face ? h("button.smiley", attributes, face(mood)) : h("span");
}

function clock(/** @type {Scene} */ { seconds, clock, warning }) {
  if (seconds === null) return h("span");
  const [time, limit] = clock.split("/");
  return h(
    `div.readout.clock${warning ? ".warning" : ""}`,
    { role: "timer", "aria-label": "Time" },
    icon("clock"),
    h("span.digits", {}, time),
    limit && h("span.limit", {}, `/${limit}`),
  );
}

function words(/** @type {Scene} */ scene) {
  const { headline, message, tip } = scene;
  // It stands by the step that it leaves, since among the buttons its coming would move them.
  const stepBack = scene.tools.find(({ id, enabled }) => id === "hint_back" && enabled);

  const text = [
    headline && h("h2", {}, headline),
    message && h("p", {}, message),
    !headline && !message && tip && h("p.tip", {}, tip),
  ];
  return h(
    "div.words",
    { tabindex: message ? 0 : null },
    stepBack && button(stepBack, { bare: true }),
    h("div.text", {}, text),
    figures(scene.figures),
  );
}

function controls(/** @type {Scene} */ scene) {
  const isPlaying = scene.slider ? scene.busy : !scene.paused;
  const buttonFor = (/** @type {Command} */ command) => {
    if (command.id === "pause") return button(command, { picture: isPlaying ? "pause" : "play" });
    if (command.id === "speed") return button(command, { name: `Speed ${command.label}` });
    const step = scene.slider && STEPS[command.id];
    return step ? button(command, { name: step, bare: true }) : button(command);
  };
  // A lone switch gets no row of its own.
  const switches = scene.tools.filter(({ id }) => id !== "hint_back");
  const [toolRow, lone] = switches.length === 1 ? [[], switches] : [switches, []];
  return h(
    "div.controls",
    {},
    scene.slider && timeline(scene.slider),
    tools(toolRow),
    h("div.buttons", {}, [...lone, ...scene.buttons].map(buttonFor)),
  );
}

/** A replay's slider, with a dot at each guess. */
function timeline(/** @type {Slider} */ { step, steps, moments }) {
  const place = (/** @type {number} */ at) => `--at: ${at / Math.max(steps, 1)}`;
  return h(
    "div.timeline",
    { style: place(step) },
    h("input", { type: "range", min: 0, max: steps, "aria-label": "Move" }),
    moments.map(([at, kind]) => h(`span.moment.${kind}`, { style: place(at) })),
  );
}
