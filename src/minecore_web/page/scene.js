// The presenter's scene, put together from the bridge's messages. The types are those of
// `minecore.presenter`, as `minecore.wire` encodes them.

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {(...call: unknown[]) => void} Send
 *
 * @typedef {object} Command
 * @property {string} id
 * @property {string} label
 * @property {number | string | null} value
 * @property {boolean} enabled
 * @property {boolean | null} on
 * @property {boolean} strong
 * @property {string} menu
 * @property {number} group
 * @property {string} keys
 * @property {string} choice
 *
 * @typedef {{ cells: string[], section: string, enabled: boolean, key: string }} Row
 * @typedef {{ name: string, label: string, text: string, problem: string, most: number? }} Field
 * @typedef {{ label: string, value: string, standing: string }} Figure
 * @typedef {{ step: number, steps: number, moments: [number, string][] }} Slider
 * @typedef {{ png: string, width: number, height: number, box: number[] }} Picture
 *
 * @typedef {object} Scene
 * @property {string} title
 * @property {string} headline
 * @property {string} message
 * @property {string} tip
 * @property {Figure[]} figures
 * @property {Command[]} buttons
 * @property {Command[]} tools
 * @property {Command[]} commands
 * @property {boolean} live
 * @property {boolean} has_face
 * @property {number?} counter
 * @property {number?} seconds
 * @property {string} clock
 * @property {boolean} warning
 * @property {boolean} paused
 * @property {"calm" | "tense" | "won" | "lost"} mood
 * @property {[number, number, string[]][]} marks
 * @property {[number, number, number][]} odds
 * @property {Cell?} cursor
 * @property {boolean} rulers
 * @property {{ centre: Cell }?} blast
 * @property {Slider?} slider
 * @property {string[]} open_sides
 * @property {Picture?} picture
 * @property {boolean} cards
 * @property {string[]} columns
 * @property {Row[]} rows
 * @property {Field[]} fields
 * @property {number?} selected
 * @property {number[]} plot
 * @property {Scene?} behind
 * @property {string} file_name
 * @property {[label: string, extensions: string][]} file_kinds
 * @property {string} theme
 * @property {boolean} reduce_motion
 * @property {number} zoom
 * @property {boolean} busy
 *
 * @typedef {object} Message
 * @property {[path: (string | number)[], value: any][]} [changes]
 * @property {string[]} [rows]
 * @property {[number, number, string][]} [cells]
 * @property {string[]} [sounds]
 * @property {Cell} [spotlight]
 * @property {string} [announcement]
 * @property {string} [copied]
 * @property {{ name: string, data: string }} [download]
 * @property {string} [error]
 * @property {string} [ended]
 */

export class Mirror {
  /** @type {Scene?} Nothing until the first whole scene has come. */
  scene = null;
  /** @type {string[]} The board in sight, a symbol for each cell. Empty on a page with none. */
  rows = [];

  /** @param {Message} message */
  apply({ changes = [], rows, cells = [] }) {
    for (const [path, value] of changes) {
      if (this.scene || path.length === 0) this.scene = withValue(this.scene, path, value);
    }
    if (!this.scene) return;
    this.rows = rows ?? this.rows;
    for (const [row, column, symbol] of cells) {
      const text = this.rows[row];
      this.rows[row] = text.slice(0, column) + symbol + text.slice(column + 1);
    }
  }
}

/**
 * A copy of `data` with `value` at `path`. Whatever has not changed stays the same object.
 * @type {(data: any, path: (string | number)[], value: unknown) => any}
 */
function withValue(data, path, value) {
  if (path.length === 0) return value;
  const [key, ...rest] = path;
  const copy = Array.isArray(data) ? [...data] : { ...data };
  return Object.assign(copy, { [key]: withValue(data[key], rest, value) });
}
