"""The boards as JSON. Scripts rely on these keys and on what they mean."""

from collections.abc import Sequence

from yowzie.reports.cup import as_json
from yowzie.store.boards import TOP, Board, Entry, Kind, Season, Winner
from yowzie.store.cup import Cup


def scores_json(
    boards: Sequence[Board], cup: Cup | None, most: int = TOP
) -> dict[str, list[dict[str, object]]]:
    """A list of rows for each board, and for the top `most` of any cup, for `json.dumps`."""
    rows: dict[str, list[dict[str, object]]] = {
        board.kind: [_row(board.kind, entry) for entry in board.entries if not entry.unfinished]
        for board in boards
    }
    if seasons := boards[0].seasons:
        rows["season"] = [_season(each) for each in seasons]
    return rows | as_json(cup, most) if cup else rows


def _row(kind: Kind, entry: Entry) -> dict[str, object]:
    who = {"name": entry.name, "via": entry.realm}
    if kind is Kind.BBSES:
        bbs = {"tag": entry.realm.tag, **who}
        return {"rank": entry.rank, **bbs, "points": entry.points, "days": entry.games}
    day = entry.day.isoformat()
    game = {"best": entry.best, "date": day}
    if kind is Kind.CHAMPIONS:
        return {"month": day[:7], **who, **game, "id": entry.id}
    ranked = {"rank": entry.rank, **who}
    if kind is Kind.LADDER:
        return {**ranked, "rating": entry.rating, **entry.results._asdict()}
    if entry.rival:
        rival = {"rival": entry.rival.player.name, "rival_via": entry.rival.player.realm}
        return {**ranked, **rival, **entry.results._asdict()}
    if kind is Kind.SKILL:
        return {**ranked, "lost": round(entry.lost, 2), "games": entry.games}
    if kind is Kind.DAILY:
        return {**ranked, **game, "streak": entry.streak, "id": entry.id}
    average = round(entry.average, 2)
    return {**ranked, **game, "games": entry.games, "average": average, "id": entry.id}


def _season(season: Season) -> dict[str, object]:
    return {
        "number": season.number,
        "name": season.name,
        "began": season.began and season.began.isoformat(),
        "ended": season.ended and season.ended.isoformat(),
        "champion": _winner(season.champion, "best"),
        "ladder": _winner(season.ladder, "rating"),
    }


def _winner(winner: Winner | None, figure: str) -> dict[str, object] | None:
    if winner is None:
        return None
    return {"name": winner.who.player.name, "via": winner.who.player.realm, figure: winner.figure}
