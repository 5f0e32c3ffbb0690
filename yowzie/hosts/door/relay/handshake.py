"""The RLogin handshake, in which a relay gives the league its secret and its caller."""

from typing import NamedTuple

from yowzie.config.values import Secret
from yowzie.hosts.door.drop import Drop
from yowzie.terminal.glyphs import Charset

# The league drops one leading tag, so this keeps any that is part of the alias.
_NO_TAG = "[]"
LONGEST_ALIAS = 128 - len(_NO_TAG)  # in bytes
_USUAL_BAUD = 38400
_HIGHEST_NUMBER = 9_999_999  # so that the third field fits, whatever a drop file says


class Handshake(NamedTuple):
    secret: Secret
    drop: Drop  # with the time, the window and the charsets that hold for this call

    @property
    def callers_charset(self) -> Charset:
        return self.drop.charset or Charset.CP437

    @property
    def callers_keys(self) -> Charset:
        return self.drop.keys or self.callers_charset

    @property
    def charset(self) -> Charset:
        """The charset used with the league: the caller's, or UTF-8 if theirs would lose letters.

        With `?` in place of an alias's letters, two users could be one player.
        """
        if self.callers_keys is Charset.UTF8:
            return Charset.UTF8
        try:
            self.drop.name.encode(self.callers_charset.value)
        except UnicodeError:
            return Charset.UTF8
        return self.callers_charset

    def encode(self) -> bytes:
        fields = "", self.secret.text, _NO_TAG + self.drop.name, self._terminal(), ""
        return "\0".join(fields).encode(self.charset.value)

    def _terminal(self) -> str:
        drop = self.drop
        columns, rows = drop.window
        numbers = {"seconds": drop.seconds, "columns": columns or None, "rows": rows or None}
        parts = [
            f"yowzie/{min(drop.baud or _USUAL_BAUD, _HIGHEST_NUMBER)}",
            f"ansi={int(drop.ansi)}",
            f"charset={self.charset.value}",
            *(f"{key}={min(n, _HIGHEST_NUMBER)}" for key, n in numbers.items() if n is not None),
        ]
        if drop.commodore:
            parts.append("cbm=1")
        if drop.user is not None:
            parts.append(f"user={drop.user}")
        return ";".join(parts)
