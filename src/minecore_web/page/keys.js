// Keys, under the names that the presenter knows them by. It decides what each one does.

/** @import { Command, Scene } from "./scene.js" */

/** @type {Record<string, string>} */
const NAMES = {
  " ": "Space",
  Escape: "Esc",
  PageUp: "PgUp",
  PageDown: "PgDn",
  ArrowUp: "Up",
  ArrowDown: "Down",
  ArrowLeft: "Left",
  ArrowRight: "Right",
};
const ARROWS = ["Up", "Down", "Left", "Right"];

/** @type {(command: Command) => string[]} */
export const keysOf = (command) => command.keys.split(", ").filter(Boolean);

/** @type {(scene: Scene, key: string) => Command | undefined} */
export const commandWith = (scene, key) =>
  scene.commands.find((command) => keysOf(command).includes(key));

/**
 * The key's name if it is the game's, or `null` if it is the browser's or the focused control's.
 * @type {(event: KeyboardEvent, scene: Scene) => string?}
 */
export function gameKey(event, scene) {
  if (event.isComposing || (event.altKey && !event.getModifierState("AltGraph"))) return null;
  const isCharacter = event.key.length === 1;
  const name = NAMES[event.key] ?? (isCharacter ? event.key.toUpperCase() : event.key);
  const target = /** @type {Element} */ (event.target);

  if (target.matches("input[type=text]")) return ["Enter", "Esc"].includes(name) ? name : null;
  if (target.matches("input[type=range]") && ARROWS.includes(name)) return null;
  if (target.matches("button") && (name === "Space" || name === "Enter")) return null;

  if (event.ctrlKey || event.metaKey) {
    // Only a paste event gives the clipboard without asking the user.
    const isTheBrowsers = name === "V" || (name === "C" && getSelection()?.type === "Range");
    const key = `Ctrl+${name}`;
    return !isTheBrowsers && !event.shiftKey && commandWith(scene, key) ? key : null;
  }
  if (event.shiftKey && (ARROWS.includes(name) || /^[A-Z]$/.test(name))) return `Shift+${name}`;
  // Shift and Enter is how one gets on in a notebook.
  if (name === "Enter" && event.shiftKey) return null;
  return isCharacter || commandWith(scene, name) ? name : null;
}
