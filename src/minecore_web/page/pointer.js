// The mouse and fingers on the board. What a button does is the presenter's business: a tap is
// the left one, and a long press the right one.
//
// These are mouse and touch events, since pointer events tell of no second button, and cannot
// leave panning to the browser while they take over pinching.

/** @import { Board } from "./board.js" */
/** @import { Cell, Send } from "./scene.js" */

const LONG_PRESS_MILLISECONDS = 320;
// A finger that moves further than this many pixels is panning.
const SLOP = 10;
// A finger that lands this soon after the board has moved is there to stop it.
const COASTING_MILLISECONDS = 80;
const IS_MAC = /Mac/.test(navigator.userAgent);

/** @type {(board: Board, send: Send, signal: AbortSignal) => void} */
export function listenToMouse(board, send, signal) {
  const { frame, viewport } = board;
  /** @type {Map<number, string>} The buttons that went down on the board. */
  const held = new Map();
  let pointedAt = "null";

  const point = (/** @type {Cell?} */ cell) => {
    if (`${cell}` !== pointedAt) send("point", cell);
    pointedAt = `${cell}`;
  };
  const cellOf = (/** @type {MouseEvent} */ event) => viewport.cellAt(event.clientX, event.clientY);

  frame.addEventListener("mousedown", (event) => {
    const cell = cellOf(event);
    const left = event.ctrlKey && IS_MAC ? "RIGHT" : event.shiftKey ? "SHIFT_LEFT" : "LEFT";
    const button = [left, "MIDDLE", "RIGHT"][event.button];
    if (!cell || !button) return;
    event.preventDefault();
    board.grid.focus({ preventScroll: true });
    held.set(event.button, button);
    [board.origin, pointedAt] = [cell, `${cell}`];
    send("press", button, cell);
  });
  /** @type {(number: number, cell: Cell?) => void} */
  const release = (number, cell) => {
    const button = held.get(number);
    if (!button) return;
    held.delete(number);
    [board.origin, pointedAt] = [cell, `${cell}`];
    send("release", button, cell);
  };
  const onRelease = (/** @type {MouseEvent} */ event) => {
    // On Linux, the middle button would also paste the selection.
    if (held.has(event.button)) event.preventDefault();
    release(event.button, cellOf(event));
  };
  addEventListener("mouseup", onRelease, { signal });
  frame.addEventListener("auxclick", (event) => event.preventDefault());
  addEventListener("blur", () => [...held.keys()].forEach((each) => release(each, null)), {
    signal,
  });
  frame.addEventListener("mousemove", (event) => point(cellOf(event)));
  frame.addEventListener("mouseleave", () => point(null));
  board.card.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation();
  });

  // Assistive software may click with no button.
  frame.addEventListener("click", (event) => {
    const cell = /** @type {Element} */ (event.target).closest("[role=gridcell]");
    if (event.detail > 0 || !cell) return;
    click(board, send, "LEFT", [Number(cell.ariaRowIndex) - 1, Number(cell.ariaColIndex) - 1]);
  });

  // A pinch on a trackpad comes as the wheel with Ctrl, too.
  const zoom = (/** @type {WheelEvent} */ event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const notches = Math.max(-1, Math.min(1, -event.deltaY / 25));
    viewport.zoomAt(1.2 ** notches, event.clientX, event.clientY);
  };
  board.stage.addEventListener("wheel", zoom, { passive: false });
}

/** @type {(board: Board, send: Send) => void} */
export function listenToTouch(board, send) {
  const { frame, stage, viewport } = board;
  /** @type {{ cell: Cell, x: number, y: number, timer: number }?} A touch that may be a tap. */
  let press = null;
  /** @type {{ x: number, y: number, span: number }?} */
  let pinch = null;
  let scrolledAt = -Infinity;

  /** @param {string} [button] what the touch has turned out to be, if anything */
  const settle = (button) => {
    if (!press) return;
    clearTimeout(press.timer);
    board.elementOf(press.cell)?.classList.remove("touched");
    if (button) click(board, send, button, press.cell);
    press = null;
  };
  const pinchOf = (/** @type {TouchEvent} */ { touches }) => {
    if (touches.length !== 2) return null;
    const [{ clientX: x1, clientY: y1 }, { clientX: x2, clientY: y2 }] = [touches[0], touches[1]];
    return { x: (x1 + x2) / 2, y: (y1 + y2) / 2, span: Math.hypot(x1 - x2, y1 - y2) || 1 };
  };
  const longPress = () => {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
    settle("RIGHT");
  };

  const start = (/** @type {TouchEvent} */ event) => {
    settle();
    pinch = pinchOf(event);
    const { clientX: x, clientY: y } = event.touches[0];
    const cell = viewport.cellAt(x, y);
    const isCoasting = event.timeStamp - scrolledAt < COASTING_MILLISECONDS;
    const isOnFrame = frame.contains(/** @type {Node} */ (event.target));
    if (event.touches.length > 1 || !cell || isCoasting || !isOnFrame) return;
    press = { cell, x, y, timer: setTimeout(longPress, LONG_PRESS_MILLISECONDS) };
    board.elementOf(cell)?.classList.add("touched");
  };
  const move = (/** @type {TouchEvent} */ event) => {
    const { clientX, clientY } = event.touches[0];
    if (press && Math.hypot(clientX - press.x, clientY - press.y) > SLOP) settle();
    const [before, now] = [pinch, (pinch = pinchOf(event))];
    if (!before || !now) return;
    if (event.cancelable) event.preventDefault();
    viewport.zoomAt(now.span / before.span, before.x, before.y);
    frame.scrollBy(before.x - now.x, before.y - now.y);
  };
  const end = (/** @type {TouchEvent} */ event) => {
    // Or the browser would send a click of the mouse after it.
    if (event.cancelable) event.preventDefault();
    settle(event.type === "touchend" ? "LEFT" : undefined);
    pinch = pinchOf(event);
  };

  frame.addEventListener("scroll", (event) => {
    scrolledAt = event.timeStamp;
    settle();
  });
  stage.addEventListener("touchstart", start, { passive: true });
  stage.addEventListener("touchmove", move, { passive: false });
  frame.addEventListener("touchend", end);
  frame.addEventListener("touchcancel", end);
}

/** @type {(board: Board, send: Send, button: string, cell: Cell) => void} */
function click(board, send, button, cell) {
  board.origin = cell;
  send("press", button, cell);
  send("release", button, cell);
  send("point", null);
}
