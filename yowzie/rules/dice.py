"""A face depends only on the seed and on which throw it is, so any game can be replayed.

Stored games rest on this function: its results must never change.
"""

from hashlib import blake2b

Dice = tuple[int, ...]

DICE = 5
ROLLS = 3
FACES = range(1, 7)

# The largest multiple of six that a byte can reach; higher bytes would favor the low faces.
_FAIR_BYTES = 252


def throw(seed: bytes, turn: int, roll: int, die: int, repeat: int = 1) -> int:
    """The face that `die` shows on its `repeat`th throw in that roll. All count from 1."""
    digest = bytes((turn, roll, die, repeat))
    while True:
        digest = blake2b(digest, key=seed, digest_size=8).digest()
        for byte in digest:
            if byte < _FAIR_BYTES:
                return byte % 6 + 1
