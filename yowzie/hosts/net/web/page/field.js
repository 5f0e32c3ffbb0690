/** @file The real field in which a phone types names, passwords and talk. */

import { byId } from "./dom.js";

/** @import { Shown } from "./types.js" */

const ERASE_LINE = "\x15";
const NAME_BUTTONS = "[data-name]";
const form = byId("form", HTMLFormElement);
const field = byId("field", HTMLInputElement);
// A password manager files a password under the name that is beside it in the form.
const username = byId("username", HTMLInputElement);
const caption = byId("label", HTMLElement);

/** @param {(keys: string) => void} type */
export function listen(type) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (field.autocomplete === "username") username.value = field.value;
    type(`${typed()}\r`);
    field.value = "";
    markNames();
  });
  field.addEventListener("input", markNames);
  addEventListener("click", ({ target }) => {
    const name = target instanceof Element && target.closest("button")?.dataset.name;
    if (name) toggle(name);
  });
}

/** The keys that make the game's entry what is in the field, or none if it is not showing. */
export function typed() {
  return form.hidden ? "" : ERASE_LINE + field.value.replace(/\p{Cc}/gu, " ");
}

function names() {
  return field.value.split(",").map((name) => name.trim());
}

/** @param {string} name */
function toggle(name) {
  const others = names().filter((other) => other && other !== name);
  const wanted = names().includes(name) ? others : [...others, name];
  field.value = wanted.map((each) => `${each}, `).join("");
  markNames();
}

/** Light up each name's button that is in the field. */
function markNames() {
  for (const button of document.querySelectorAll(NAME_BUTTONS)) {
    button.ariaPressed = String(names().includes(button.getAttribute("data-name") ?? ""));
  }
}

/** Send what is in the field, if it is showing. Returns whether it was. */
export function submit() {
  if (form.hidden) return false;
  form.requestSubmit();
  takeFocus(); // in case the question is asked again
  return true;
}

/** Bring up the phone's keyboard, unless it would cover names that are there to be tapped. */
function takeFocus() {
  if (form.hidden || document.querySelector(NAME_BUTTONS)) field.blur();
  else field.focus();
}

/** @param {Shown} shown */
export function show({ view, typing, prompt, entry, label, longest }) {
  const wanted = view === "touch" && typing ? label : "";
  if (wanted !== caption.textContent) {
    form.hidden = !wanted;
    caption.textContent = wanted;
    field.value = typing === "text" ? entry : "";
    field.type = typing || "text";
    field.maxLength = longest;
    field.autocomplete = purpose(typing, prompt);
    takeFocus();
  }
  markNames();
}

/**
 * What a password manager should make of the field. These prompts are among the stable ones.
 * @param {string} typing
 * @param {string} prompt
 */
function purpose(typing, prompt) {
  if (typing === "password") return prompt === "Password:" ? "current-password" : "new-password";
  return prompt === "Your name?" ? "username" : "off";
}
