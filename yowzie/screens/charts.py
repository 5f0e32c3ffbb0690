"""Bar charts, in half blocks."""

from collections.abc import Sequence


def bars(values: Sequence[float], rows: int, top: float, gap: str = "") -> list[str]:
    """A bar for each value, as lines from the top down. A bar for `top` fills all the rows."""
    halves = [round(2 * rows * value / top) for value in values]
    return [
        gap.join(" ▄█"[max(0, min(2, height - floor))] for height in halves).rstrip()
        for floor in range(2 * rows - 2, -1, -2)
    ]
