"""Seeded damage to what a reader would otherwise take."""

import json

# Values that are sound as JSON, and that no release writes.
_ODD = {
    str: ["", " ", "x" * 300, "\0", "\x1b[2J", "\ud800", "../..", "²", "node ²", "league:OWL"],
    int: [-1, 0, 7, 10**30, -(10**30)],
}
_ODD[str] += ["0001-01-01", "9999-12-31", "0001-01-01T00:00+23:00", "9999-12-31T23:59-23:00"]
_OF_ANY_TYPE = [None, True, False, 1.5, [], {}, [[]], "x", 1]


def with_random_bytes(data, chance):
    spoiled = bytearray(data)
    for _ in range(chance.choice([1, 1, 3, 50])):
        at = chance.randrange(len(spoiled) + 1)
        spoiled[at : at + chance.randrange(3)] = chance.randbytes(chance.randrange(3))
    return bytes(spoiled)


def with_an_odd_value(data, chance):
    """Change one value in some lines of JSON. Random bytes seldom get past the JSON itself."""
    lines = data.splitlines()
    number = chance.choice([n for n, line in enumerate(lines) if line.startswith(b"{")])
    record = json.loads(lines[number])
    holder, key = chance.choice(list(_places(record)))
    alike = _ODD.get(type(holder[key])) if chance.random() < 0.8 else None
    holder[key] = chance.choice(alike or _OF_ANY_TYPE)
    lines[number] = json.dumps(record).encode()
    return b"\n".join([*lines, b""])


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])
