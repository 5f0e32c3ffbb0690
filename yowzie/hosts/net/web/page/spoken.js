/** @file Tells a screen reader what is new in the plain text, as a terminal would print it. */

import { byId, make } from "./dom.js";

/** @import { Shown } from "./types.js" */

const LINES_KEPT = 60;
const log = byId("spoken", HTMLElement);

/**
 * @param {Shown} before
 * @param {Shown} now
 */
export function speak(before, now) {
  const news = now.sheet.filter((paragraph) => !before.sheet.includes(paragraph));
  if (now.message !== before.message) news.push(now.message);
  if (news.length || now.prompt !== before.prompt) news.push(now.prompt);
  log.append(...news.filter(Boolean).map((text) => make("p", {}, text)));
  while (log.childElementCount > LINES_KEPT) log.firstChild?.remove();
}
