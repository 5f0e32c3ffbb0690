/** @file Keeps the second half of a double tap from pressing whatever has taken a button's place. */

const DOUBLE_TAP_MS = 350;

/** @type {Map<Element, number>} */
const timers = new Map();

/**
 * Have the buttons in a part of the page take no tap for a moment.
 * @param {Element} part
 */
export function settle(part) {
  clearTimeout(timers.get(part));
  part.classList.add("settling");
  timers.set(
    part,
    setTimeout(() => part.classList.remove("settling"), DOUBLE_TAP_MS),
  );
}
