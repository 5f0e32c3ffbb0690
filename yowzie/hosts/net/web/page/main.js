/** @file Joins the line to the page. The page knows no rule: it shows, and sends keys. */

import { ring } from "./bell.js";
import * as copying from "./copying.js";
import { byId } from "./dom.js";
import * as field from "./field.js";
import { forgetTheCall, greeting, keep } from "./kept.js";
import * as keyboard from "./keyboard.js";
import { Line } from "./line.js";
import * as notice from "./notice.js";
import { Screen } from "./screen.js";
import { settle } from "./settle.js";
import { speak } from "./spoken.js";
import * as view from "./view.js";

/** @import { Message, Shown } from "./types.js" */

const forTouch = matchMedia("(max-width: 639px), (pointer: coarse)");
const actions = byId("actions", HTMLElement);
const screen = new Screen(byId("screen", HTMLCanvasElement));
const line = new Line({
  greeting: () => ({ ...greeting(), touch }),
  heard,
  lost: () =>
    notice.show(answered ? "The line is lost. Calling again…" : "No answer. Calling again…", true),
});
let touch = forTouch.matches;
let answered = false;
let farewell = "";
/** @type {Shown} */
let shown = {
  view: "screen",
  sheet: [],
  prompt: "",
  entry: "",
  message: "",
  typing: "",
  status: ["", "", ""],
  actions: [],
  title: "",
  pad: [],
  label: "",
  longest: 0,
};

/** @param {Message} message */
function heard(message) {
  answered = true;
  if (message.kept) keep(message.kept);
  if (message.bell) ring();
  screen.take(message);
  farewell = message.farewell?.join("\n") ?? farewell;
  if (message.over) {
    if (!message.over.comesBack) end(message.over.farewell ?? farewell);
    return;
  }
  const before = shown;
  shown = { ...shown, ...message };
  view.show(shown, message);
  if (shown.title !== before.title) settle(document.body);
  field.show(shown);
  speak(before, shown);
  if (message.view) {
    notice.hide();
    keyboard.takeFocus();
  }
}

/** @param {string} words */
function end(words) {
  line.hangUp();
  forgetTheCall();
  notice.show(`${words}\nThe call has ended.`.trim(), true);
  notice.offerFirst();
}

function dial() {
  farewell = "";
  notice.show("Connecting…", false);
  line.dial();
}

/** @param {string} keys */
function type(keys) {
  copying.finish();
  line.type(keys);
}

/** @param {boolean} wanted */
function useTouch(wanted) {
  if (field.typed()) type(field.typed());
  touch = wanted;
  line.send({ touch });
}

addEventListener("click", ({ target }) => {
  const keys = target instanceof Element && target.closest("button")?.dataset.keys;
  if (!keys) return;
  if (actions.contains(target)) settle(actions);
  if (!(keys === "\r" && field.submit())) type(keys);
  keyboard.takeFocus();
});
byId("switch", HTMLElement).addEventListener("click", () => useTouch(!touch));
forTouch.addEventListener("change", () => useTouch(forTouch.matches));
keyboard.listen(type, (keys) => shown.actions.some((action) => action.keys === keys));
copying.listen();
field.listen(type);
notice.listen(dial);
dial();
