"""Filters the league's output for a relay's caller, and tracks the state of their screen."""

import codecs
import re

from yowzie.config.values import MASK
from yowzie.hosts.door.relay.handshake import Handshake
from yowzie.terminal import codes, glyphs

_UNFINISHED_CODE = re.compile(r"\x1b(\[[0-9;]{0,30})?\Z")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_LONGEST_REFUSAL = 200
# Short enough to fit beside a prompt.
_IDLE_WARNING = b" Still there?"
_BACK = b"\b" * len(_IDLE_WARNING)


class OutputFilter:
    def __init__(self, handshake: Handshake) -> None:
        self._secret, self._charset = handshake.secret, handshake.callers_charset
        self._translates = handshake.charset is not handshake.callers_charset
        self._decoder = codecs.getincrementaldecoder(handshake.charset.value)("replace")
        self._held = ""
        self._latest = ""  # the end of what has been shown
        self._painted = self._warning_shown = False

    @property
    def begun(self) -> bool:
        return bool(self._latest)

    @property
    def said_goodbye(self) -> bool:
        """Whether the output ends in a newline, as only a farewell or a refusal does."""
        return self._latest.endswith("\n") and not self._held

    @property
    def refusal(self) -> str:
        """The league's words, if it has sent one line and no more."""
        words = self._latest.strip()
        return words if words.isprintable() and len(self._latest) < _LONGEST_REFUSAL else ""

    def feed(self, data: bytes) -> bytes:
        """Return what to send on, in whole characters and codes: some BBSes decode each read."""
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
        return self.idle_warning(False) + text.encode(self._charset.value, "replace")

    def idle_warning(self, wanted: bool) -> bytes:
        """Show or wipe a warning to an idle caller, leaving the cursor where the league has it."""
        if wanted == self._warning_shown:
            return b""
        self._warning_shown = wanted
        return (_IDLE_WARNING if wanted else b" " * len(_IDLE_WARNING)) + _BACK

    def closing(self, farewell: str) -> bytes:
        """Reset the attributes, and say any goodbye of the relay's own on a fresh line."""
        if self.said_goodbye and not farewell:
            fresh = codes.RESET if self._painted else ""
        elif self._painted:
            fresh = codes.CLEAR
        else:
            fresh = "\r\n" if self.begun and not self.said_goodbye else ""
        return self.idle_warning(False) + (fresh + (farewell and farewell + "\r\n")).encode()
