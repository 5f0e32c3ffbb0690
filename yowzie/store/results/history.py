"""A player's own games and what they add up to. No question reads more than a page of games."""

from datetime import date

from yowzie.store.boards import Results
from yowzie.store.history import (
    GAMES_ON_A_PAGE,
    RIVALS_ON_A_PAGE,
    Figures,
    Pagination,
    PastGame,
    PastGames,
    Rivals,
    Stretch,
)
from yowzie.store.modes import Mode
from yowzie.store.results import tallies
from yowzie.store.results.scope import Context


def past_games(context: Context, page: int) -> PastGames:
    """A page of the player's games of every kind, apart from those that were removed."""
    tally = tallies.load(context.db, context.in_scope, context.me)
    if tally is None:
        return PastGames([])
    pagination = Pagination.of(page, tally.listed, GAMES_ON_A_PAGE)
    (stored,) = context.db.row("SELECT count(*) FROM games WHERE player = ?", context.me)
    # Without this test, the games on earlier pages are skipped and not read.
    not_removed = "" if stored == tally.listed else "AND id NOT IN removed"
    rows = context.db.rows(
        "SELECT id, day, mode, rules, total, lost, yowzies, practice, conceded, opponent,"
        " opponent_total FROM games WHERE seq IN ("
        f"    SELECT seq FROM games WHERE player = ? {not_removed}"
        "    ORDER BY seq DESC LIMIT ? OFFSET ?"
        ") ORDER BY seq DESC",
        context.me,
        GAMES_ON_A_PAGE,
        pagination.number * GAMES_ON_A_PAGE,
    )
    games = []
    for game_id, day, mode, rules, total, lost, yowzies, practice, conceded, against, its in rows:
        game = PastGame(game_id, date.fromordinal(day), Mode(mode), rules, total, lost, yowzies)
        game = game._replace(practice=bool(practice), conceded=bool(conceded))
        if game.mode is Mode.TABLE:
            games.append(_with_place(context, game, against))
        else:
            games.append(game._replace(opponent=against, opponent_total=its))
    return PastGames(games, pagination)


def figures(context: Context) -> Figures | None:
    """The sums of the player's games.

    None until the player has finished a game that was not practice.
    """
    tally = tallies.load(context.db, context.in_scope, context.me)
    if tally is None or tally.day is None:
        return None
    streak, longest = context.db.row(
        "SELECT max(CASE WHEN day >= ?1 - 1 THEN streak END), max(streak) FROM dailies"
        f" WHERE {context.in_scope} AND player = ?2 AND day <= ?1",
        context.today.toordinal(),
        context.me,
    )
    return Figures(
        since=date.fromordinal(tally.day),
        games=tally.games,
        best=tally.best,
        average=_averages(sum(tally.points), sum(tally.costs), tally.games),
        yowzies=tally.yowzies,
        bonuses=tally.bonuses,
        streak=streak or 0,
        longest_streak=longest or 0,
        stretches=[
            _averages(points, cost, min(tally.length, tally.games - number * tally.length))
            for number, (points, cost) in enumerate(zip(tally.points, tally.costs, strict=True))
        ],
        stretch_games=tally.length,
    )


def rivals(context: Context, page: int) -> Rivals:
    """A page of the player's records at tables, beginning with the rival most often met."""
    mine = f"FROM meetings WHERE {context.in_scope} AND player = ?"
    (count,) = context.db.row(f"SELECT count(*) {mine}", context.me)
    pagination = Pagination.of(page, count, RIVALS_ON_A_PAGE)
    rows = context.db.rows(
        f"SELECT rival, won, lost, drawn {mine}"
        " ORDER BY won + lost + drawn DESC, seq DESC, rival_since LIMIT ? OFFSET ?",
        context.me,
        RIVALS_ON_A_PAGE,
        pagination.number * RIVALS_ON_A_PAGE,
    )
    names = context.named(row[0] for row in rows)
    return Rivals([(names[rival], Results(*results)) for rival, *results in rows], pagination)


def _averages(points: int, hundredths_lost: int, games: int) -> Stretch:
    return Stretch(points / games, hundredths_lost / 100 / games)


def _with_place(context: Context, game: PastGame, table: str) -> PastGame:
    seats, above = context.db.row(
        "SELECT count(*), sum(total > ?) FROM games INDEXED BY games_by_table"
        " WHERE mode = 'table' AND opponent = ? AND id NOT IN removed",
        game.total,
        table,
    )
    return game._replace(place=above + 1, seats=seats)
