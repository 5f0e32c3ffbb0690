"""A player's figures, and the chart of their score and skill over time."""

from math import ceil

from yowzie.screens import theme, words
from yowzie.screens.frame import Look
from yowzie.screens.panels import Panel, side_by_side
from yowzie.store.history import Figures
from yowzie.terminal.canvas import GREEN, RED, Ink, Row, ending_at

_CHART, _FIGURES = Panel(0, 49), Panel(50, 78)
_BARS_AT, _BAR_COLUMNS = 8, 40
# Scores rise from a line, and the cost of choices hangs from it. An ink for each row.
_SCORE_INKS = (theme.KEY, theme.KEY, theme.GOOD, theme.GOOD, GREEN)
_COST_INKS = (RED, theme.BAD, theme.BAD)
_HEIGHT = len(_SCORE_INKS) + len(_COST_INKS)
_SCORE_STEP, _COST_STEP = 50, 10
_PARTS_IN_WORDS = 5
_NOT_YET = "Your scores and skill are charted here."


def progress_rows(figures: Figures | None, look: Look) -> list[Row]:
    """The chart and the figures, side by side in ten rows."""
    chart = _chart(figures) if figures else [(), (), (), ((5, _NOT_YET, theme.QUIET),)]
    framed = _CHART.around(chart, look, "Score and skill", _HEIGHT)
    if figures:
        caption = f" since {figures.since:%b %Y}, {_each_bar(figures)} "
        framed[-1] += (ending_at(_CHART.right - 4, caption, theme.QUIET),)
    listed = [
        ((_FIGURES.text_at, label, theme.QUIET), ending_at(_FIGURES.text_end, value, theme.STRONG))
        for label, value in figures_listed(figures)
    ]
    return side_by_side(framed, _FIGURES.around(listed, look, "So far", _HEIGHT))


def progress_text(figures: Figures) -> str:
    """The same in words. The chart becomes the averages of a few parts of the history."""
    lines = [
        ", ".join(words.glued(f"{label} {value}") for label, value in figures_listed(figures)) + "."
    ]
    stretches, each = figures.stretches, figures.stretch_games
    if len(stretches) > 1:
        step = ceil(len(stretches) / _PARTS_IN_WORDS)
        weighed = [(min(each, figures.games - n * each), *s) for n, s in enumerate(stretches)]
        scores, costs = [], []
        for part in (weighed[at : at + step] for at in range(0, len(weighed), step)):
            games = sum(count for count, _, _ in part)
            scores.append(f"{sum(count * score for count, score, _ in part) / games:.0f}")
            costs.append(f"{sum(count * lost for count, _, lost in part) / games:.0f}")
        lines.append(f"Oldest first, {words.count(step * each, 'game')} at a time:")
        for label, averages in ("Score", scores), ("Cost ", costs):
            lines.append(label + "".join(average.rjust(5) for average in averages))
    return "\n".join(lines)


def figures_listed(figures: Figures | None) -> list[tuple[str, str]]:
    labels = (
        *("Games", "Best", "Average", "Cost per game"),
        *("YOWZIEs", "Bonus rate", "Daily streak", "Longest streak"),
    )
    if figures is None:
        return [(label, "-") for label in labels]
    values = (
        f"{figures.games:,}",
        str(figures.best),
        f"{figures.average.score:.1f}",
        f"{figures.average.lost:.1f}",
        f"{figures.yowzies:,}",
        f"{figures.bonuses / figures.games:.0%}",
        words.count(figures.streak, "day"),
        words.count(figures.longest_streak, "day"),
    )
    return list(zip(labels, values, strict=True))


def _each_bar(figures: Figures) -> str:
    each = figures.stretch_games
    return "game by game" if each == 1 else f"{each:,} games at a time"


def _chart(figures: Figures) -> list[Row]:
    scores, costs = zip(*figures.stretches, strict=True)
    low = max(0, ceil(min(scores) / _SCORE_STEP) - 1) * _SCORE_STEP
    high = max(low + _SCORE_STEP, ceil(max(scores) / _SCORE_STEP) * _SCORE_STEP)
    worst = max(1, ceil(max(costs) / _COST_STEP)) * _COST_STEP
    rising = _bars([(score - low) / (high - low) for score in scores], _SCORE_INKS[::-1], "▄")
    hanging = _bars([cost / worst for cost in costs], _COST_INKS, "▀", gap=1)
    labels = (str(high), "", "score", "", str(low), "", "cost", str(worst))
    return [
        (ending_at(_BARS_AT - 2, label, theme.QUIET), *row)
        for label, row in zip(labels, [*reversed(rising), *hanging], strict=True)
    ]


def _bars(shares: list[float], inks: tuple[Ink, ...], half: str, gap: int = 0) -> list[Row]:
    """A row for each ink, from the bars' roots outward. Few bars are wide, and stand apart.

    A gap of 1 leaves half a row empty at the roots, so that they show without color.
    """
    pitch = min(4, _BAR_COLUMNS // len(shares))
    if pitch == 1:  # too many for gaps, so they are spread to fill the chart
        shares = [shares[at * len(shares) // _BAR_COLUMNS] for at in range(_BAR_COLUMNS)]
    halves = [gap + ceil((2 * len(inks) - gap) * share) for share in shares]
    rows: list[Row] = []
    for number, ink in enumerate(inks):
        signs = "  ▄" if gap and not number else f" {half}█"
        cells = (signs[max(0, min(2, length - 2 * number))] for length in halves)
        bars = "".join((cell * max(1, pitch - 1)).ljust(pitch) for cell in cells)
        rows.append(((_BARS_AT, bars.rstrip(), ink),))
    return rows
