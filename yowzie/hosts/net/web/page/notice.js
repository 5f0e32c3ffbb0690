/** @file Says when there is no call, and offers to make one. */

import { byId } from "./dom.js";

const notice = byId("notice", HTMLElement);
const why = byId("why", HTMLElement);
const again = byId("again", HTMLButtonElement);

/** @param {() => void} dial */
export function listen(dial) {
  again.addEventListener("click", dial);
}

/**
 * @param {string} text
 * @param {boolean} offer whether to show the button
 */
export function show(text, offer) {
  document.body.classList.add("off-line");
  notice.hidden = false;
  again.hidden = !offer;
  if (why.textContent !== text) why.textContent = text;
}

export function offerFirst() {
  again.focus();
}

export function hide() {
  document.body.classList.remove("off-line");
  notice.hidden = true;
}
