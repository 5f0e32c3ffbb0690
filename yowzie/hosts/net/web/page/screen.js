/** @file The ANSI screen, as large as the window allows. */

import { drawRow } from "./cells.js";

/** @import { Message, Run } from "./types.js" */

// For the buttons and links below it.
const SPARE_HEIGHT = 96;
const FEWEST_ROWS = 24;

export class Screen {
  #canvas;
  #columns = 79;
  /** @type {Run[][]} */
  #rows = [];
  #cursor = [0, 0];
  #cellWidth = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    addEventListener("resize", () => this.#fit());
  }

  /** @param {Message} message */
  take({ size, rows = {}, cursor }) {
    const touched = [this.#cursor[0] ?? 0, ...Object.keys(rows).map(Number)];
    if (size) {
      this.#columns = size[0];
      this.#rows = Array.from({ length: size[1] }, () => []);
    }
    for (const [row, runs] of Object.entries(rows)) this.#rows[Number(row)] = runs;
    this.#cursor = cursor ?? this.#cursor;
    if (size) this.#fit();
    else this.#draw([...touched, this.#cursor[0] ?? 0]);
  }

  /** Choose a whole number of the device's pixels for a cell, and draw everything. */
  #fit() {
    const rows = Math.max(this.#rows.length, FEWEST_ROWS);
    const across = document.documentElement.clientWidth / (this.#columns + 1);
    const down = (innerHeight - SPARE_HEIGHT) / rows / 2;
    this.#cellWidth = Math.max(4, Math.floor(Math.min(across, down) * devicePixelRatio));
    this.#canvas.width = this.#cellWidth * this.#columns;
    this.#canvas.height = this.#cellWidth * 2 * rows;
    this.#canvas.style.width = `${this.#canvas.width / devicePixelRatio}px`;
    this.#draw(this.#rows.keys());
  }

  /** @param {Iterable<number>} rows */
  #draw(rows) {
    const [pen, width] = [this.#canvas.getContext("2d"), this.#cellWidth];
    if (!pen || !width) return;
    for (const row of new Set(rows)) drawRow(pen, row, this.#rows[row] ?? [], width);
    const [row = 0, column = 0] = this.#cursor;
    pen.fillStyle = "#aaa";
    pen.fillRect(column * width, Math.round((2 * row + 1.65) * width), width, Math.ceil(width / 4));
  }
}
