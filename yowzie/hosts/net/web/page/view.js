/** @file Puts what the server has said on the page, in whichever view it is for. */

import { button, element } from "./blocks.js";
import { byId, fill } from "./dom.js";

/** @import { Message, Shown } from "./types.js" */

const pad = byId("pad", HTMLElement);
const actions = byId("actions", HTMLElement);

/**
 * @param {Shown} shown
 * @param {Message} changed
 */
export function show(shown, changed) {
  const [name, timeLeft, warning] = shown.status;
  document.body.dataset.view = shown.view;
  say("title", shown.title);
  say("caller", name);
  say("time", timeLeft);
  say("warning", warning);
  say("switch", shown.view === "touch" ? "Full screen, with keys" : "Buttons");
  if (changed.pad) fill(pad, changed.pad.map(element));
  if (changed.actions) fill(actions, changed.actions.map(button));
  if (changed.title !== undefined) scrollTo(0, 0);
  const asked = `${shown.prompt} ${shown.entry}`;
  say("sheet", [...shown.sheet, shown.message, asked].filter(Boolean).join("\n").trimStart());
}

/**
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  const place = byId(id, HTMLElement);
  if (place.textContent !== text) place.textContent = text;
}
