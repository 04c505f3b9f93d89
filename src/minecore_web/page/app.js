// The whole page: it sends what the player does to the bridge, and draws what comes back.

import { icon } from "./art.js";
import { button } from "./controls.js";
import { menu, notice, sceneDialog } from "./dialogs.js";
import { h, update } from "./dom.js";
import { Effects } from "./effects.js";
import { Files } from "./files.js";
import { commandWith, gameKey } from "./keys.js";
import { listPage } from "./lists.js";
import { BoardPage, hasReadouts } from "./play.js";
import { listenToMouse, listenToTouch } from "./pointer.js";
import { Mirror } from "./scene.js";
import { Speaker } from "./sound.js";

/** @import { Message, Scene, Send } from "./scene.js" */

const DARK = matchMedia("(prefers-color-scheme: dark)");
const STILL = matchMedia("(prefers-reduced-motion: reduce)");
const TOAST_MILLISECONDS = 6000;

export class App {
  /** Whether the game is no longer served. */
  ended = false;

  #mirror = new Mirror();
  #boardPage = new BoardPage();
  #bar = h("div.bar");
  #list = h("div.list");
  #page = h("div.page", {}, this.#bar, this.#boardPage.element, this.#list);
  #overlay = h("div.overlay");
  #toast = h("div.toast", { role: "alert" });
  #spoken = h("div.unseen", { role: "status" });
  #speaker = new Speaker();
  #listening = new AbortController();
  #menuIsOpen = false;
  /** @type {[headline: string, message: string]?} Why the game is out of reach. */
  #trouble = null;
  #root;
  #send;
  #standalone;
  #files;
  #effects;

  /**
   * @param {HTMLElement} root
   * @param {{ standalone: boolean, send: Send }} options `standalone` if the tab is all ours
   */
  constructor(root, { standalone, send }) {
    this.#root = root;
    this.#send = send;
    this.#standalone = standalone;
    this.#files = new Files(root, send, (problem) => this.#complain(problem));
    this.#effects = new Effects(root, this.#boardPage.board);
    this.#page.hidden = true;
    root.tabIndex = -1;
    root.replaceChildren(this.#page, this.#overlay, this.#toast, this.#spoken, this.#files.chooser);
    this.#listen();
  }

  get title() {
    return this.#mirror.scene?.title ?? "";
  }

  /** Ask for the whole scene: at the start, and after each lost connection. */
  join() {
    this.#mirror.scene = null;
    this.#send("join", document.hidden, DARK.matches, STILL.matches);
  }

  disconnected() {
    this.#trouble = ["Connection lost", "The game is paused. Trying to reach it again…"];
    this.#draw();
  }

  close() {
    this.#listening.abort();
    this.#effects.stop();
    this.#speaker.close();
  }

  receive(/** @type {Message} */ message) {
    if (this.ended) return;
    const before = this.#mirror.scene;
    this.#mirror.apply(message);
    const scene = this.#mirror.scene;
    if (message.error) this.#complain(message.error);
    if (message.copied) this.#files.copy(message.copied);
    if (message.download) this.#files.download(message.download);
    if (!scene) return;

    this.ended = Boolean(message.ended);
    this.#trouble = message.ended ? ["Goodbye", message.ended] : null;
    this.#draw(before, Boolean(message.cells?.length) || Boolean(before?.live && scene.live));
    if (message.spotlight) this.#boardPage.board.viewport.scrollTo(message.spotlight);
    if (message.announcement) this.#spoken.replaceChildren(h("p", {}, message.announcement));
    message.sounds?.forEach((sound) => this.#speaker.play(sound));
    if (before) this.#playEffects(before, scene);
  }

  /**
   * @param {Scene?} [before] what was drawn last
   * @param {boolean} [isMove] whether cells that changed were played, and are not another board's
   */
  #draw(before = this.#mirror.scene, isMove = false) {
    const { scene, rows } = this.#mirror;
    if (!scene) return;
    const page = scene.behind ?? scene;
    const hadFocus = this.#standalone || this.#root.matches(":focus-within");

    if (this.#root.dataset.theme !== scene.theme) this.#root.dataset.theme = scene.theme;
    this.#root.classList.toggle("still", scene.reduce_motion);
    if (!this.#standalone) this.#root.ariaLabel = `Minesweeper ${scene.title}`;
    this.#page.hidden = false;
    this.#page.classList.toggle("with-board", rows.length > 0);
    this.#page.classList.toggle("with-readouts", hasReadouts(page));
    this.#boardPage.element.hidden = rows.length === 0;
    this.#list.hidden = rows.length > 0;
    update(this.#bar, this.#barOf(scene, page));
    update(this.#list, rows.length === 0 && listPage(page));
    if (rows.length) this.#boardPage.show(page, rows, isMove && before?.paused === scene.paused);

    update(this.#overlay, this.#overlayOf(scene));
    this.#page.inert = this.#overlay.hasChildNodes();
    if (hadFocus) this.#placeFocus(scene.selected !== before?.selected);
  }

  /** @type {(scene: Scene, page: Scene) => import("./dom.js").Child} */
  #barOf(scene, page) {
    const opens = { type: "button", "data-run": "menu", "aria-haspopup": "dialog" };
    const quick = scene.commands
      .filter(({ id }) => id === "sound" || id === "help")
      .map((each) => button(each, { bare: true, picture: each.on === false ? "silent" : each.id }));
    const title = this.#mirror.rows.length ? page.title : "Minesweeper";
    return [
      h(
        "button.button.bare",
        { ...opens, "aria-label": "Menu", title: "Menu (F10)" },
        icon("menu"),
      ),
      h(this.#standalone ? "h1" : "p", { class: "title" }, title),
      quick,
    ];
  }

  #overlayOf(/** @type {Scene} */ scene) {
    if (this.#trouble) return notice(...this.#trouble);
    if (scene.behind) return sceneDialog(scene);
    const commands = scene.commands.filter(({ id }) => this.#standalone || id !== "quit");
    return this.#menuIsOpen && menu(scene, commands);
  }

  /** Give the focus to what is selected, or to the page's main part if it has been lost. */
  #placeFocus(/** @type {boolean} */ selectionMoved) {
    const isCovered = this.#page.inert;
    const area = isCovered ? this.#overlay : this.#page;
    const focused = /** @type {Document} */ (this.#root.getRootNode()).activeElement;
    const isLost = !area.contains(focused) || focused?.closest("[hidden]");
    if (!isLost && !selectionMoved) return;

    const fields = area.querySelectorAll("input[type=text]");
    const selected =
      fields[this.#mirror.scene?.selected ?? 0] ?? area.querySelector("[aria-current]");
    const main = area.querySelector(".dialog [tabindex='0']") ?? area.querySelector(".dialog");
    const grid = this.#list.hidden ? this.#boardPage.board.grid : this.#root;
    const target = /** @type {HTMLElement} */ (selected ?? main ?? grid);
    if (target === focused) return;
    target.focus({ preventScroll: !selected });
    if (target instanceof HTMLInputElement) target.select();
  }

  /** @type {(before: Scene, scene: Scene) => void} */
  #playEffects(before, scene) {
    const isSameBoard = before.live === scene.live && !before.rows.length && !before.behind;
    const hasJustWon = scene.mood === "won" && before.mood !== "won" && isSameBoard;
    if (isSameBoard && !scene.reduce_motion) this.#effects.ripple();
    if (scene.blast && !before.blast) this.#effects.explode(scene.blast.centre);
    else if (hasJustWon && !scene.reduce_motion) this.#effects.celebrate();
    else if (scene.mood !== before.mood) this.#effects.stop();
  }

  #complain(/** @type {string} */ problem) {
    const line = h("p", {}, problem);
    this.#toast.replaceChildren(line);
    setTimeout(() => line.remove(), TOAST_MILLISECONDS);
  }

  #listen() {
    const [root, send, { board }] = [this.#root, this.#send, this.#boardPage];
    const { signal } = this.#listening;
    listenToMouse(board, send, signal);
    listenToTouch(board, send);

    // In a notebook, keys and pastes are ours only while the focus is.
    const scope = this.#standalone ? document.documentElement : root;
    scope.addEventListener("keydown", (event) => this.#onKey(event));
    scope.addEventListener("paste", (event) => {
      if (/** @type {Element} */ (event.target).matches("input[type=text]")) return;
      event.preventDefault();
      event.stopPropagation();
      this.#files.paste(event.clipboardData);
    });
    root.addEventListener("click", (event) => this.#onClick(event));
    root.addEventListener("input", (event) => {
      const { type, name, value } = /** @type {HTMLInputElement} */ (event.target);
      if (type === "text") send("fill", name, value);
      if (type === "range") send("run", "seek", Number(value));
    });
    // The cursor is the board's ring of focus, and a move of no cells brings it out.
    board.grid.addEventListener("keyup", ({ key }) => key === "Tab" && send("run", "up", 0));
    for (const type of ["mousedown", "touchend", "keydown"]) {
      scope.addEventListener(type, () => this.#speaker.wake(), { capture: true });
    }

    document.addEventListener("visibilitychange", () => send("hide", document.hidden), { signal });
    for (const query of [DARK, STILL]) {
      query.addEventListener("change", () => send("system", DARK.matches, STILL.matches), {
        signal,
      });
    }
  }

  #onClick(/** @type {MouseEvent} */ event) {
    const target = /** @type {Element} */ (event.target);
    if (target === this.#overlay && this.#menuIsOpen) return this.#run("menu");
    const control = target.closest("[data-run]");
    if (!(control instanceof HTMLElement) || control.ariaDisabled) return;
    const { run = "", value = "null" } = control.dataset;
    // After a click, Space and Enter are the board's again.
    if (event.detail > 0 && !this.#page.inert) control.blur();
    if (event.detail > 0 && !this.#root.matches(":focus-within"))
      this.#root.focus({ preventScroll: true });
    // Switches and choices leave the menu open, so that several can be set.
    if (run !== "menu" && !control.ariaPressed) this.#menuIsOpen = false;
    this.#run(run, JSON.parse(value));
  }

  #onKey(/** @type {KeyboardEvent} */ event) {
    const { scene } = this.#mirror;
    if (!scene || this.#trouble) return;
    const key = event.key === "F10" ? event.key : gameKey(event, scene);
    if (!key) return;
    const scrollsHelp = scene.behind && scene.rows.length && /Up|Down|Dn/.test(key);
    const wouldPlayUnseen = this.#menuIsOpen && /Space|Enter|Left|Right|Pg|^F$/.test(key);
    if (scrollsHelp || wouldPlayUnseen) return;
    event.preventDefault();
    event.stopPropagation();

    const id = commandWith(scene, key)?.id;
    if (key === "F10" || (this.#menuIsOpen && key === "Esc")) this.#run("menu");
    else if (this.#menuIsOpen && (key === "Up" || key === "Down")) this.#stepInMenu(key === "Up");
    else if (id === "open" || id === "fit") this.#run(id, null, key);
    else {
      this.#sendKey(key);
      if (this.#menuIsOpen) this.#run("menu");
    }
  }

  #sendKey(/** @type {string} */ key) {
    const cursor = this.#mirror.scene?.cursor;
    this.#send("key", key, !cursor || this.#boardPage.board.viewport.shows(cursor));
  }

  #stepInMenu(/** @type {boolean} */ back) {
    const entries = [...this.#overlay.querySelectorAll("button")];
    const place = entries.findIndex((entry) => entry.matches(":focus"));
    entries.at(back ? Math.max(place, 0) - 1 : (place + 1) % entries.length)?.focus();
  }

  /**
   * Most commands are the presenter's. A few need the browser first.
   * @param {string} id
   * @param {unknown} [value]
   * @param {string} [key] the key that asked for it, which may mean something else on this page
   */
  #run(id, value = null, key) {
    if (id === "fit") this.#boardPage.board.viewport.resetPinch();
    if (id === "menu") this.#menuIsOpen = !this.#menuIsOpen && !this.#mirror.scene?.behind;
    else if (id === "open") this.#files.chooser.click();
    else if (id === "paste") this.#files.pasteFromClipboard();
    else if (key) this.#sendKey(key);
    else this.#send("run", id, value);
    this.#draw();
  }
}
