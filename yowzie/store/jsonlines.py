"""Lines of JSON, read so that damage to one never reaches another."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from yowzie.store.records import DAMAGE

# Lines parse faster as one list, as long as it is too short to set off the garbage collector.
_BATCH_LINES = 50

_decode_json = json.JSONDecoder().raw_decode


def values(lines: list[bytes], first: int) -> Iterator[tuple[int, Any]]:
    """The JSON on some lines, by line number, with None for whatever is not JSON."""
    for start in range(0, len(lines), _BATCH_LINES):
        batch = lines[start : start + _BATCH_LINES]
        parsed = []
        with suppress(*DAMAGE):
            parsed = json.loads((b"[%b]" % b",".join(batch)).decode())
        if len(parsed) == len(batch):
            yield from enumerate(parsed, first + start)
        else:
            for number, line in enumerate(batch, first + start):
                yield from ((number, value) for value in on_line(line))


def on_line(line: bytes) -> Iterator[Any]:
    try:
        text = line.decode()
        # An editor can join two lines, or add a BOM; a power cut can leave NULs.
        while text := text.lstrip(" \t\r\0\x1a\ufeff"):
            value, end = _decode_json(text)
            yield value
            text = text[end:]
    except DAMAGE:
        yield None
