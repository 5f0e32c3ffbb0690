"""Makes what the league sends fit for a lent line, and knows how it leaves the screen."""

import codecs
import re

from yowzie.config.league import MASK
from yowzie.hosts.door.relay.greeting import Greeting
from yowzie.terminal import codes, glyphs

_UNFINISHED_CODE = re.compile(r"\x1b(\[[0-9;]{0,30})?\Z")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_LONGEST_REFUSAL = 200
# Short enough to fit beside a prompt.
_NUDGE = b" Still there?"
_BACK = b"\b" * len(_NUDGE)


class Output:
    def __init__(self, greeting: Greeting) -> None:
        self._secret, self._charset = greeting.secret, greeting.callers_charset
        self._translates = greeting.charset is not greeting.callers_charset
        self._decoder = codecs.getincrementaldecoder(greeting.charset.value)("replace")
        self._held = ""
        self._latest = ""  # the end of what has been shown
        self._painted = self._nudging = False

    @property
    def begun(self) -> bool:
        return bool(self._latest)

    @property
    def said_goodbye(self) -> bool:
        """A farewell or a refusal ends with a line, and every other screen at a prompt."""
        return self._latest.endswith("\n") and not self._held

    @property
    def refusal(self) -> str:
        """The league's words, if it has sent one line and no more."""
        words = self._latest.strip()
        return words if words.isprintable() and len(self._latest) < _LONGEST_REFUSAL else ""

    def passed_on(self, data: bytes) -> bytes:
        """The whole characters and codes that there now are. Some hosts decode each read alone."""
        text, self._held = self._held + self._decoder.decode(data), ""
        if unfinished := _UNFINISHED_CODE.search(text):
            text, self._held = text[: unfinished.start()], unfinished[0]
        # Some other RLogin server would take the secret for a name, and may well repeat it.
        text = text.replace(self._secret.text, MASK)
        # In CP437 this is 0xFF, which a raw telnet line would take for a command.
        text = text.replace("\xa0", " ")
        if self._translates:
            text = _NOT_ASCII.sub(lambda run: glyphs.shown(run[0], self._charset), text)
        self._painted |= "\x1b" in text
        self._latest = (self._latest + text)[-_LONGEST_REFUSAL:]
        return self.nudge(False) + text.encode(self._charset.value, "replace")

    def nudge(self, wanted: bool) -> bytes:
        """Show or wipe a warning to an idle caller, leaving the cursor where the league has it."""
        if wanted == self._nudging:
            return b""
        self._nudging = wanted
        return (_NUDGE if wanted else b" " * len(_NUDGE)) + _BACK

    def closing(self, farewell: str) -> bytes:
        """Reset the attributes, and say any goodbye of the relay's own on a fresh line."""
        if self.said_goodbye and not farewell:
            fresh = codes.RESET if self._painted else ""
        elif self._painted:
            fresh = codes.CLEAR
        else:
            fresh = "\r\n" if self.begun and not self.said_goodbye else ""
        return self.nudge(False) + (fresh + (farewell and farewell + "\r\n")).encode()
