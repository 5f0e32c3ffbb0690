"""A player in a real browser, who finds buttons by the names that a screen reader gives them.

With YOWZIE_SCREENSHOTS set to a folder, each screen that is looked at is saved there.
"""

import json
import os
import re
import shutil
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import Error

from tests.support.client import BOXES, PATIENCE
from tests.support.site import eventually
from yowzie.rules import boxes
from yowzie.ui.html.page import Page
from yowzie.ui.view import Status

DESKTOP, PHONE, SMALL_PHONE = (1280, 800), (390, 664), (320, 568)
MENU, HOLD, SCORE, ENTER = "Your choice?", "Hold which dice?", "Score in which box?", "Press Enter"
LABELS = {box.letter.lower(): box.label for box in boxes.BOXES}
# A name for loopback that a browser trusts no more than an address on a family's Wi-Fi.
WIFI_HOST = "family.test"
# Only the last such flag counts, so this repeats those of Playwright's that matter here.
_FEATURES_OFF = [
    "AimEnabled",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    # Chromium would load its own pages for each window, which costs as much again as ours.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
]
NO_CALLING_HOME = [
    f"--disable-features={','.join(_FEATURES_OFF)}",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--host-resolver-rules=MAP {WIFI_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

# Notes what the page's latest socket has sent and heard.
_LISTEN_IN = """
window.WebSocket = class extends WebSocket {
  sent = [];
  heard = { done: 0 };
  constructor(url) {
    super(url);
    window.socket = this;
    this.addEventListener("message", ({ data }) => Object.assign(this.heard, JSON.parse(data)));
  }
  send(data) {
    this.sent.push(data);
    super.send(data);
  }
};
addEventListener("securitypolicyviolation", (e) => console.error(`CSP: ${e.violatedDirective}`));
"""
_ANSWERED = """window.socket?.readyState === WebSocket.OPEN && "at" in socket.heard
  && socket.heard.done === socket.sent.length - 1"""
_HELD = """[...document.querySelectorAll("button[aria-pressed=true][aria-label^=Die]")]
  .map((die) => die.ariaLabel[4]).join("")"""
_PLACE_TO_PASTE = """document.body.append(
  Object.assign(document.createElement("textarea"), { id: "pasted" })), pasted.focus()"""
# By default axe parses the style sheet anew at each run, for a rule that is off by default.
_AXE = """axe.run({ resultTypes: ["violations"], selectors: false, preload: { assets: ["media"] } })
  .then(({ violations }) => violations.flatMap(
    ({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`)))"""


@cache
def installed(*names):
    """The first of some programs that is installed. With none the test skips, or in CI fails."""
    path = os.environ["PATH"] + os.pathsep + "/usr/sbin"
    if found := next(filter(None, (shutil.which(name, path=path) for name in names)), None):
        return found
    stop = pytest.fail if os.environ.get("YOWZIE_NEEDS_BROWSER") else pytest.skip
    return stop(f"{names[0]} is not installed")


class AnyTab:
    """What can be done in any browser, given its `evaluate`, `go`, `tap`, `key` and `type`."""

    passing_errors = ()  # raised while one document gives way to the next

    @property
    def text(self):
        """All that is shown, and all that a screen reader has been told."""
        return self.evaluate("document.body?.innerText ?? ''")

    @property
    def url(self):
        return self.evaluate("location.href")

    @property
    def held(self):
        return self.evaluate(_HELD)

    def until(self, condition):
        def holds():
            with suppress(*self.passing_errors):
                return condition()

        try:
            eventually(holds)
        except AssertionError:
            raise AssertionError(f"stuck at {self.url}:\n{self.text}") from None
        return self

    def expect_text(self, text):
        return self.until(lambda: text.lower() in self.text.lower())

    def expect_address(self, address):
        return self.until(lambda: self.url == self.evaluate("document.baseURI") + address)

    def expect_roll(self, turn, roll):
        """Wait until that is the last throw that was announced."""
        return self.until(lambda: self.throws[-1:] == [(str(turn), str(roll))])

    @property
    def told(self):
        """What a screen reader has been told."""
        lines = "document.querySelectorAll('[role=log] > *')"
        return self.evaluate(f"[...{lines}].map((line) => line.textContent)")

    @property
    def throws(self):
        return re.findall(r"Turn (\d+) of 13. Roll (\d) of 3", " ".join(self.told))

    def take_a_name(self, name, password=""):
        """Fill in the sign-in form, as far as its first answer."""
        self.expect_text("shared computer").type("name", name).type("password", password)
        return self.tap("Sign in")

    def paste(self):
        """What is on the clipboard."""
        self.evaluate(_PLACE_TO_PASTE)
        self.key("Control+v").until(lambda: self.evaluate("pasted.value"))
        text = self.evaluate("pasted.value")
        self.evaluate("pasted.remove()")
        return text


class Tab(AnyTab):
    """A tab of Chromium. On a phone it is tapped, and otherwise clicked."""

    passing_errors = (Error,)

    def __init__(self, browser, size, beside=None, **how):
        """`beside` is a tab of the same browser profile. Otherwise it has a profile to itself."""
        self.size, self.touch, self.errors = size, size != DESKTOP, []
        if beside:
            self.context = beside.context
        else:
            viewport = dict(zip(("width", "height"), size, strict=True))
            self.context = browser.new_context(
                viewport=viewport, has_touch=self.touch, is_mobile=self.touch, **how
            )
            self.context.set_default_timeout(PATIENCE * 1000)
            self.context.add_init_script(_LISTEN_IN)
        self.page = self.context.new_page()
        self.page.on("console", self._note)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def _note(self, message):
        # A browser reports by itself each socket that it fails to open.
        if message.type in ("error", "warning") and "WebSocket connection" not in message.text:
            self.errors.append(message.text)

    def close(self):
        self.context.close()

    def evaluate(self, script, *argument):
        return self.page.evaluate(script, *argument)

    def go(self, url):
        self.page.goto(url)
        return self

    def reload(self):
        self.page.reload()
        return self

    def back(self):
        self.evaluate("setTimeout(() => history.back())")
        return self

    def forward(self):
        self.evaluate("setTimeout(() => history.forward())")
        return self

    @property
    def cookies(self):
        return self.context.cookies()

    @property
    def prompt(self):
        return self.evaluate("window.socket?.heard.prompt ?? ''")

    def answered(self):
        """Wait until there is a call, and all that was sent on it has been answered."""
        return self.until(lambda: self.evaluate(_ANSWERED))

    def expect(self, prompt):
        return self.until(lambda: self.evaluate(_ANSWERED) and self.prompt.endswith(prompt))

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first

    def link(self, name):
        return self.page.get_by_role("link", name=re.compile(f"^{re.escape(name)}")).first

    def tap(self, name):
        (self.button(name).tap if self.touch else self.button(name).click)()
        return self

    def middle_of(self, name):
        self.button(name).scroll_into_view_if_needed()
        box = self.button(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_at(self, place):
        """Tap whatever is at a place, waiting for nothing."""
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*place)
        return self

    def key(self, name):
        self.page.keyboard.press(name)
        return self

    def press(self, keys, prompt=None):
        """Press some keys, each when the last has been answered and any confirmation read."""
        for key in keys:
            self.until(
                lambda: self.evaluate(f"{_ANSWERED} && !document.querySelector('.settling')")
            )
            self.key({"\r": "Enter", "\x1b": "Escape"}.get(key, key))
        return self.expect(prompt) if prompt else self.answered()

    def type(self, field_id, text):
        self.page.fill(f"#{field_id}", text)
        return self

    def write(self, line, prompt=None):
        """Answer the view's question with a line of text."""
        return self.type("field", line).press("\r", prompt)

    def say(self, line):
        self.page.get_by_role("textbox", name="Say something").fill(line)
        return self.key("Enter").answered()

    def sign_in(self, name, password=""):
        """As a new player, from any page."""
        self.go(self.evaluate("document.baseURI") + "signin").take_a_name(name, password)
        if password:
            self.expect_text("Password again").type("password", password).type("again", password)
            self.tap("Sign in")
        return self.expect(MENU)

    def stand(self, boxes=BOXES):
        """Score each opening throw."""
        return self.press("".join(f"{box}\r" for box in boxes))

    def stop_time(self):
        """From now on the page's clock moves only by `let_pass`."""
        self.page.clock.pause_at(time.time() + PATIENCE)
        return self

    def let_pass(self, milliseconds):
        self.page.clock.run_for(milliseconds)
        return self

    def be_sent(self, message):
        """Have the page take a message as if from the server."""
        deliver = "(data) => socket.dispatchEvent(new MessageEvent('message', { data }))"
        self.evaluate(deliver, json.dumps(message))
        return self

    def show(self, view, status=Status("Night Owl")):  # noqa: B008
        """Put a view on the page, as if from the server."""
        page = Page()
        return self.be_sent({"html": page.update(view, status), "parts": page.part_count})

    def look(self, name):
        """What axe finds wrong with the screen, and whether it scrolls sideways."""
        width = self.size[0]
        if folder := os.environ.get("YOWZIE_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, str(width), f"{name}.png"))
        if not self.evaluate("'axe' in window"):
            self.evaluate(AXE_SCRIPT)
        faults = self.evaluate(_AXE)
        if self.evaluate("document.documentElement.scrollWidth") > width:
            faults.append("it scrolls sideways")
        return [f"{name}: {fault}" for fault in faults]
