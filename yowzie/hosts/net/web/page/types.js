/** @file The messages between the page and the server. Only the type checker reads this. */

/** @typedef {[column: number, text: string, ink: number, width: number]} Run */

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {string | null} keys what pressing it types, if it can be pressed
 * @property {string} detail
 * @property {number} ink of the detail
 * @property {boolean} on
 * @property {string} [name] what it adds to the field's list, in place of typing keys
 */

/** @typedef {{face: number, tag: string, held: boolean, keys: string | null}} Die */

/**
 * @typedef {{kind: "text", look: string, text: string, ink: number}
 *   | {kind: "buttons", look: string, buttons: Button[]}
 *   | {kind: "term", name: string, text: string}
 *   | {kind: "dice", dice: Die[]}
 *   | {kind: "table", wide: number, rows: [cells: string[], ink: number][]}
 *   | {kind: "chart", label: string, bars: number[], at: number | null}
 *   | {kind: "picture", label: string, columns: number, rows: Run[][]}} Block
 */

/**
 * @typedef {object} Shown What the server has said so far. A message holds what has changed.
 * @property {"screen" | "text" | "touch"} view
 * @property {string[]} sheet
 * @property {string} prompt
 * @property {string} entry
 * @property {string} message
 * @property {"" | "text" | "password"} typing
 * @property {[name: string, timeLeft: string, warning: string]} status
 * @property {Button[]} actions
 * @property {string} title
 * @property {Block[]} pad
 * @property {string} label of the field, if a phone needs one
 * @property {number} longest that the field takes
 */

/**
 * @typedef {object} Events
 * @property {[columns: number, rows: number]} size
 * @property {Record<string, Run[]>} rows
 * @property {[row: number, column: number]} cursor
 * @property {Record<string, string>} kept
 * @property {true} bell
 * @property {string[]} farewell
 * @property {{farewell: string | null, comesBack: boolean}} over
 */

/** @typedef {Partial<Shown & Events>} Message */

export {};
