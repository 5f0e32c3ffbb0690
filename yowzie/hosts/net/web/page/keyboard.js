/** @file Turns key presses, pasting and input methods into what a terminal would send. */

import * as copying from "./copying.js";
import { byId, isOnLine } from "./dom.js";

/** @type {Record<string, string>} */
const KEYS = {
  Enter: "\r",
  Backspace: "\b",
  Delete: "\b",
  Escape: "\x1b",
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
  F1: "\x1b[11~",
  F2: "\x1b[12~",
  F3: "\x1b[13~",
  F4: "\x1b[14~",
  F5: "\x1b[15~",
};
/** @type {Record<string, string>} */
const WITH_CTRL = { c: "\x03", u: "\x15", Backspace: "\x17" };

const catcher = byId("keys", HTMLTextAreaElement);
const form = byId("form", HTMLFormElement);
const field = byId("field", HTMLInputElement);

/**
 * @param {(keys: string) => void} type
 * @param {(keys: string) => boolean} isOffered Tab moves the focus, unless the game wants it
 */
export function listen(type, isOffered) {
  addEventListener("keydown", (event) => {
    if (!isOnLine()) return;
    if (isForTheField(event)) field.focus();
    const keys = event.key === "Tab" && !event.shiftKey && isOffered("\t") ? "\t" : meant(event);
    if (keys) {
      event.preventDefault();
      type(keys);
      takeFocus();
    } else if (isShortcut(event, "a") && document.body.dataset.view !== "touch") {
      event.preventDefault();
      copying.selectAll();
    } else if (comesAsInput(event)) {
      takeFocus();
    }
  });
  const passOn = () => {
    type(catcher.value.replaceAll("\n", "\r"));
    catcher.value = "";
  };
  catcher.addEventListener("compositionend", passOn);
  catcher.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) passOn();
  });
  addEventListener("click", ({ detail: clicks, pointerType, target }) => {
    if (!clicks || pointerType === "touch") return;
    const control = target instanceof Element && target.closest("button, a");
    if (control instanceof HTMLElement) control.blur(); // or Enter and Space would press it again
    // A click on selected text clears the selection only afterwards.
    setTimeout(() => isOnLine() && !getSelection()?.toString() && takeFocus());
  });
}

/** Send what is typed to the game. On a phone that would only bring up its keyboard. */
export function takeFocus() {
  if (document.body.dataset.view !== "touch") catcher.focus({ preventScroll: true });
}

/**
 * @param {KeyboardEvent} event
 * @param {string} letter
 */
function isShortcut({ key, ctrlKey, metaKey, altKey }, letter) {
  return key === letter && (ctrlKey || metaKey) && !altKey;
}

/** @param {KeyboardEvent} event */
function comesAsInput(event) {
  return isShortcut(event, "v") || event.key === "Dead" || event.key === "Process";
}

/** @param {KeyboardEvent} event */
function pressesAControl({ key, target }) {
  const onAControl = target instanceof HTMLButtonElement || target instanceof HTMLAnchorElement;
  return onAControl && (key === "Enter" || key === " ");
}

/**
 * Whether a key belongs in the field beside the buttons, wherever the focus is.
 * @param {KeyboardEvent} event
 */
function isForTheField(event) {
  const { key, ctrlKey, metaKey } = event;
  const edits =
    (key.length === 1 || key === "Enter" || key === "Backspace") && !(ctrlKey || metaKey);
  return !form.hidden && !pressesAControl(event) && (edits || comesAsInput(event));
}

/**
 * What a key press types, unless it is the browser's or will come as input.
 * @param {KeyboardEvent} event
 */
function meant(event) {
  const { key, target, ctrlKey, altKey, metaKey, isComposing } = event;
  if (isComposing || altKey || metaKey || pressesAControl(event)) return undefined;
  if (document.activeElement === field) return key === "Escape" ? KEYS[key] : undefined;
  if (ctrlKey) return key === "c" && copying.isWanted() ? undefined : WITH_CTRL[key];
  return KEYS[key] ?? (key.length === 1 && target !== catcher ? key : undefined);
}
