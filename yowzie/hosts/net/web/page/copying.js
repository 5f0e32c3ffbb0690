/** @file Shows the screen as text that can be copied, since nothing on a canvas can be selected. */

import { byId, isOnLine } from "./dom.js";

const DRAG_PIXELS = 24;
const link = byId("as-text", HTMLElement);
// Whether the text is there only because somebody tried to select the screen.
let untilTheNextKey = false;

export function listen() {
  let [fromX, fromY] = [0, 0];
  link.addEventListener("click", () => showText(showsTheScreen()));
  // A drag over the screen often begins or ends beside it.
  addEventListener("mousedown", ({ x, y }) => {
    [fromX, fromY] = [x, y];
  });
  addEventListener("mouseup", ({ x, y, button }) => {
    const dragged = button === 0 && Math.hypot(x - fromX, y - fromY) > DRAG_PIXELS;
    if (dragged && showsTheScreen() && isOnLine()) selectAll();
  });
}

/** Whether Ctrl-C is meant to copy, rather than to end the call. */
export function isWanted() {
  const inPlaceOfTheScreen = document.body.dataset.view === "screen" && !showsTheScreen();
  return inPlaceOfTheScreen || Boolean(getSelection()?.toString());
}

/** Select all of the screen's text. */
export function selectAll() {
  if (showsTheScreen()) {
    showText(true);
    untilTheNextKey = true;
  }
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  getSelection()?.selectAllChildren(byId("sheet", HTMLElement));
}

/** Go back to the screen, unless the text was asked for with the link. */
export function finish() {
  if (untilTheNextKey) showText(false);
}

function showsTheScreen() {
  return document.body.dataset.view === "screen" && link.ariaPressed !== "true";
}

/** @param {boolean} wanted */
function showText(wanted) {
  untilTheNextKey = false;
  link.ariaPressed = String(document.body.classList.toggle("as-text", wanted));
}
