"""The seasons and who won them. Winners are worked out, so they follow removals and merges."""

from datetime import date

from yowzie.store.boards import Rows, Season, Winner
from yowzie.store.results import best_scores
from yowzie.store.results.scope import Context, past_season


def seasons(context: Context) -> tuple[Season, ...]:
    """Every season, the current one first. There are none until the sysop has started one."""
    found, ended = [], None
    for number, name, day in context.db.rows(
        "SELECT number, name, day FROM seasons ORDER BY number DESC"
    ):
        season = Season(number, name, date.fromordinal(day) if day else None, ended)
        found.append(_with_winners(context, season) if ended else season)
        ended = season.began
    return tuple(found)


def _with_winners(context: Context, season: Season) -> Season:
    def winner(player: int, figure: float) -> Winner:
        return Winner(context.named([player])[player], round(figure), player == context.me)

    ranking = best_scores.of_month(past_season(season.number))
    for best in best_scores.top(context, ranking, Rows(0, 1)):
        season = season._replace(champion=winner(best.player, best.best))
    if top := context.db.row(
        f"SELECT player, rating FROM past_ladders WHERE {context.in_scope} AND season = ?"
        " AND player IS NOT NULL",
        season.number,
    ):
        season = season._replace(ladder=winner(*top))
    return season
