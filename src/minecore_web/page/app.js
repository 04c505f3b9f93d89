// The whole page: it draws each message from the bridge, and holds the little that the presenter
// does not know of, which is whether the menu is open and whether the game is within reach.

import { icon } from "./art.js";
import { button } from "./controls.js";
import { menu, notice, sceneDialog } from "./dialogs.js";
import { h, update } from "./dom.js";
import { Effects } from "./effects.js";
import { Files } from "./files.js";
import { keepFocus } from "./focus.js";
import { listen, preferences } from "./input.js";
import { listPage } from "./lists.js";
import { BoardPage, hasReadouts } from "./play.js";
import { Mirror } from "./scene.js";
import { Speaker } from "./sound.js";

/** @import { Command, Message, Scene, Send } from "./scene.js" */

const TOAST_MILLISECONDS = 6000;

export class App {
  /** Whether the game is no longer served. */
  ended = false;
  /** @type {[headline: string, message: string]?} Why the game is out of reach. */
  trouble = null;
  speaker = new Speaker();

  #mirror = new Mirror();
  #boardPage;
  #bar = h("div.bar");
  #list = h("div.list");
  #page = h("div.page", { hidden: true });
  overlay = h("div.overlay");
  #toast = h("div.toast", { role: "alert" });
  #spoken = h("div.unseen", { role: "status" });
  /** @type {Command[]?} The commands as they were when the menu opened, and paused the game. */
  #offered = null;
  #listening = new AbortController();
  #effects;

  /**
   * @param {HTMLElement} root
   * @param {object} options
   * @param {boolean} options.standalone whether the tab is all ours
   * @param {Send} options.send
   * @param {() => boolean | undefined} [options.isDark] the word of a notebook, over the system's
   */
  constructor(root, { standalone, send, isDark }) {
    this.root = root;
    this.standalone = standalone;
    this.send = send;
    this.isDark = isDark;
    this.#boardPage = new BoardPage(root);
    this.board = this.#boardPage.board;
    this.#page.append(this.#bar, this.#boardPage.element, this.#list);
    this.files = new Files(root, send, (problem) => this.#complain(problem));
    this.#effects = new Effects(root, this.board);
    root.tabIndex = -1;
    root.replaceChildren(this.#page, this.overlay, this.#toast, this.#spoken, this.files.chooser);
    listen(this, this.#listening.signal);
  }

  get scene() {
    return this.#mirror.scene;
  }

  get menuIsOpen() {
    return this.#offered !== null;
  }

  /** Ask for the whole scene: at the start, and after each lost connection. */
  join() {
    this.#mirror.scene = this.#offered = null;
    this.send("join", document.hidden, ...preferences(this));
  }

  disconnected() {
    this.trouble = ["Connection lost", "The game is paused. Trying to reach it again…"];
    this.#draw();
  }

  close() {
    this.#listening.abort();
    this.#effects.stop();
    this.speaker.close();
  }

  showMenu(/** @type {boolean} */ open) {
    if (open === this.menuIsOpen || !this.scene || this.scene.behind) return;
    this.#offered = open ? this.scene.commands : null;
    this.send("cover", open);
    this.#draw();
  }

  receive(/** @type {Message} */ message) {
    if (this.ended) return;
    const before = this.scene;
    this.#mirror.apply(message);
    if (message.error) this.#complain(message.error);
    if (message.copied) this.files.copy(message.copied);
    if (message.download) this.files.download(message.download);
    if (!this.scene) return;

    this.ended = Boolean(message.ended);
    this.trouble = message.ended ? ["Goodbye", message.ended] : null;
    this.#draw(before);
    // A new game points at its first cell, with nothing there to see.
    if (message.spotlight && this.scene.marks.length)
      this.board.viewport.scrollTo(message.spotlight);
    if (message.announcement) this.#spoken.replaceChildren(h("p", {}, message.announcement));
    message.sounds?.forEach((sound) => this.speaker.play(sound));
    if (before) this.#playEffects(before, this.scene);
  }

  /** @param {Scene?} [before] what was drawn last */
  #draw(before = this.scene) {
    const { scene, rows } = this.#mirror;
    if (!scene) return;
    const { root } = this;
    const [page, hasBoard] = [scene.behind ?? scene, rows.length > 0];
    const hadFocus = this.standalone || root.matches(":focus-within");

    if (root.dataset.theme !== scene.theme) root.dataset.theme = scene.theme;
    root.classList.toggle("still", scene.reduce_motion);
    if (!this.standalone) root.ariaLabel = `Minesweeper ${scene.title}`;
    this.#page.hidden = false;
    this.#page.classList.toggle("with-board", hasBoard);
    this.#page.classList.toggle("with-readouts", hasReadouts(page));
    this.#boardPage.element.hidden = !hasBoard;
    this.#list.hidden = hasBoard;
    if (!hasBoard) this.#page.classList.remove("beside");
    update(this.#bar, this.#barOf(scene, hasBoard ? page.title : "Minesweeper"));
    update(this.#list, !hasBoard && listPage(page));
    if (hasBoard) this.#boardPage.show(page, rows, isSameBoard(before, scene));
    update(this.overlay, this.#overlayOf(scene));
    this.#page.inert = this.overlay.hasChildNodes();

    const area = this.#page.inert ? this.overlay : this.#page;
    const selectionMoved = scene.selected !== before?.selected;
    if (hadFocus) keepFocus(root, area, scene.selected, selectionMoved);
  }

  /** @type {(scene: Scene, title: string) => import("./dom.js").Child} */
  #barOf(scene, title) {
    const opens = { type: "button", "data-run": "menu", "aria-haspopup": "dialog" };
    const named = { "aria-label": "Menu", title: "Menu (F10)" };
    const quick = scene.commands
      .filter(({ id }) => id === "sound" || id === "help")
      .map((each) => button(each, { bare: true, picture: each.on === false ? "silent" : each.id }));
    return [
      h("button.button.bare", { ...opens, ...named }, icon("menu")),
      h(this.standalone ? "h1.title" : "p.title", {}, title),
      quick,
    ];
  }

  #overlayOf(/** @type {Scene} */ scene) {
    if (this.trouble) return notice(...this.trouble);
    if (scene.behind) return sceneDialog(scene);
    const commands = this.#offered
      ?.map((command, place) => ({ ...command, on: scene.commands[place].on }))
      .filter(({ id }) => this.standalone || id !== "quit");
    return commands && menu(scene, commands);
  }

  /** @type {(before: Scene, scene: Scene) => void} */
  #playEffects(before, scene) {
    if (scene.mood !== before.mood) this.#effects.stop();
    if (scene.reduce_motion || !isSameBoard(before, scene)) return;
    this.#effects.ripple();
    if (scene.blast && !before.blast) this.#effects.explode(scene.blast.centre);
    if (scene.mood === "won" && before.mood !== "won") this.#effects.celebrate();
  }

  #complain(/** @type {string} */ problem) {
    const line = h("p", {}, problem);
    this.#toast.replaceChildren(line);
    setTimeout(() => line.remove(), TOAST_MILLISECONDS);
  }
}

/**
 * Whether cells that differ were played, and have not merely come into view with another page.
 * @type {(before: Scene?, scene: Scene) => boolean}
 */
function isSameBoard(before, scene) {
  /** @type {(each: Scene) => string} */
  const kind = (each) => `${[each.live, each.paused, each.has_face, !each.slider, !each.behind]}`;
  return before !== null && scene.has_face && kind(before) === kind(scene);
}
