/** @file The blocks of a phone's screen, as elements. One that has `data-keys` types them. */

import { drawRow } from "./cells.js";
import { make } from "./dom.js";

/** @import { Block, Button, Die, Run } from "./types.js" */

// Which of nine places have a pip, for each face.
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];
const PICTURE_CELL = 8;
const LINK = /(https?:\/\/\S+)/;

/**
 * @param {Block} block
 * @returns {Element}
 */
export function element(block) {
  switch (block.kind) {
    case "text":
      return make(
        block.look === "heading" ? "h2" : "p",
        { class: `${block.look} ${inked(block.ink)}` },
        ...block.text
          .split(LINK)
          .map((part, place) => (place % 2 ? make("span", { class: "whole" }, part) : part)),
      );
    case "term":
      return make("p", {}, make("dfn", {}, block.name), " ", block.text);
    case "buttons":
      return make("div", { class: `buttons ${block.look}` }, ...block.buttons.map(button));
    case "dice":
      return make("div", { class: "dice" }, ...block.dice.map(die));
    case "table":
      return make("table", {}, ...block.rows.map(([cells, ink]) => row(cells, ink, block.wide)));
    case "chart":
      return chart(block.label, block.bars, block.at);
    case "picture":
      return picture(block.label, block.columns, block.rows);
  }
}

/** @param {Button} button */
export function button({ label, keys, detail, ink, on, name }) {
  return make(
    "button",
    { ...typing(keys), class: on ? "on" : null, "data-name": name ?? null },
    make("span", {}, label),
    " ",
    make("small", { class: inked(ink) }, detail),
  );
}

/** @param {string | null} keys */
function typing(keys) {
  return { type: "button", "data-keys": keys, disabled: keys === null ? "" : null };
}

/** @param {number} ink */
function inked(ink) {
  return `ink-${ink & 15}`;
}

/**
 * @param {Die} die
 * @param {number} place
 */
function die({ face, tag, held, keys }, place) {
  const pips = [...(PIPS[face - 1] ?? "")].map(Number).map((spot) => {
    const [x, y] = [2 + 3 * (spot % 3), 2 + 3 * Math.floor(spot / 3)];
    return make("svg:rect", {
      x,
      y,
      width: 2,
      height: 2,
      rx: 0.4,
      class: face === 1 ? "ace" : null,
    });
  });
  const said = `Die ${place + 1}: ${face}${tag && `, ${tag}`}`;
  return make(
    "button",
    { ...typing(keys), "aria-label": said, "aria-pressed": String(held) },
    make("svg:svg", { viewBox: "0 0 12 12" }, ...pips),
    make("small", {}, tag),
  );
}

/**
 * @param {string[]} cells
 * @param {number} ink
 * @param {number} wide
 */
function row(cells, ink, wide) {
  const made = cells.map((text, place) =>
    make("td", { class: place === wide ? "wide" : null }, text),
  );
  return make("tr", { class: inked(ink) }, ...made);
}

/**
 * @param {string} label
 * @param {number[]} bars each from 0 to 100
 * @param {number | null} at
 */
function chart(label, bars, at) {
  const drawn = bars.map((bar, place) => {
    const height = Math.max(bar, 2);
    const lit = place === at ? "on" : null;
    return make("svg:rect", { x: place + 0.1, y: 100 - height, width: 0.8, height, class: lit });
  });
  const frame = { viewBox: `0 0 ${bars.length} 100`, preserveAspectRatio: "none" };
  return make("figure", {}, make("figcaption", {}, label), make("svg:svg", frame, ...drawn));
}

/**
 * @param {string} label
 * @param {number} columns
 * @param {Run[][]} rows
 */
function picture(label, columns, rows) {
  const canvas = document.createElement("canvas");
  canvas.width = columns * PICTURE_CELL;
  canvas.height = rows.length * PICTURE_CELL * 2;
  canvas.role = "img";
  canvas.ariaLabel = label;
  const pen = canvas.getContext("2d");
  for (const [place, runs] of rows.entries()) {
    if (pen) drawRow(pen, place, runs, PICTURE_CELL);
  }
  return canvas;
}
