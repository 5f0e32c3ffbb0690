/** @file What the tab keeps so as to get back to its call. None of it is ever put in a URL. */

const NAME = `yowzie ${new URL(".", import.meta.url).pathname}`;
const TABLE_LINK = /\/t\/([0-9a-f]+)$/i;

let kept = stored();

/**
 * A browser may be set to refuse storage. Then only a reload loses the call.
 * @returns {Record<string, string>}
 */
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(NAME) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {Record<string, string>} things */
function store(things) {
  kept = things;
  try {
    sessionStorage.setItem(NAME, JSON.stringify(things));
  } catch {
    // As above.
  }
}

/** What to tell the server first. A link takes a player away from what they were doing. */
export function greeting() {
  const table = TABLE_LINK.exec(location.pathname)?.[1];
  if (!table) return kept;
  return kept.ticket ? { ...kept, doing: "", table } : { ...kept, table };
}

/** @param {Record<string, string>} things */
export function keep(things) {
  store(things);
  // A link has done its work once its table has been offered to somebody with a name.
  if (things.ticket) history.replaceState(null, "", new URL(".", import.meta.url));
}

/** Forget the call, but not who was calling. The server knows whether that still holds. */
export function forgetTheCall() {
  store(kept.ticket ? { ticket: kept.ticket } : {});
}
