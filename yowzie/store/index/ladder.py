"""Head-to-head records and the Elo ladder, from the games that were played at tables.

Games are taken in the order of the score file. Each meets the earlier games of its table, so a
result stands once both are posted, and the same file always gives the same ratings.
"""

import sqlite3

from yowzie.rules.outcome import Outcome, outcome_of

FIRST_RATING = 1500.0
# The most that one result can move a rating, and the lead that makes a win ten times as likely.
_MOST_CHANGE = 32
_SCALE = 400
_GAMES_AT_ONCE = 200

# In `games`, a table's id is the opponent. A game that was left unfinished has no total.
_GAMES = """
    SELECT seq, player, CASE WHEN conceded THEN -1 ELSE total END, opponent, day, rules
    FROM games INDEXED BY {} WHERE mode = 'table' AND id NOT IN removed AND {} ORDER BY seq
"""
_NEXT_GAMES = _GAMES.format("table_games", "seq > ?") + f" LIMIT {_GAMES_AT_ONCE}"
_EARLIER_GAMES = _GAMES.format("games_by_table", "opponent = ? AND seq < ?")
_ADD_MEETING = """
    INSERT INTO meetings VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (player, rival) DO UPDATE SET
        won = won + excluded.won, lost = lost + excluded.lost, drawn = drawn + excluded.drawn,
        seq = excluded.seq
"""
_ADD_RATING = """
    INSERT INTO ladder VALUES (?, ?, ?, ?, ?) ON CONFLICT (player) DO UPDATE SET
        won = won + excluded.won, lost = lost + excluded.lost, drawn = drawn + excluded.drawn,
        rating = excluded.rating
"""
_ELO_SCORES = {Outcome.WON: 1.0, Outcome.LOST: 0.0, Outcome.DRAWN: 0.5}


def rate_some(db: sqlite3.Connection, ranked_rules: str) -> bool:
    """Take in the next table games. Returns False if there were none."""
    (last,) = db.execute("SELECT coalesce(max(seq), -1) FROM rated_to").fetchone()
    games = db.execute(_NEXT_GAMES, [last]).fetchall()
    for seq, player, total, table, day, rules in games:
        for _, rival, its_total, *_ in db.execute(_EARLIER_GAMES, (table, seq)).fetchall():
            if rival == player or max(total, its_total) < 0:
                continue
            lead = total - its_total
            for one, other, by in (player, rival, lead), (rival, player, -lead):
                db.execute(_ADD_MEETING, (one, other, by > 0, by < 0, by == 0, seq))
            if rules == ranked_rules and _is_first_of_the_day(db, player, rival, day):
                _rate(db, player, rival, lead)
    if games:
        db.execute("REPLACE INTO rated_to (rowid, seq) VALUES (1, ?)", [games[-1][0]])
    return bool(games)


def forget(db: sqlite3.Connection, player: int) -> None:
    """Start over if a player's games have changed and matter: each rating rests on all before."""
    at_tables = "SELECT 1 FROM games WHERE player = ? AND mode = 'table'"
    if db.execute(at_tables, [player]).fetchone():
        for table in ("ladder", "meetings", "rated_days", "rated_to"):
            db.execute(f"DELETE FROM {table}")


def _is_first_of_the_day(db: sqlite3.Connection, player: int, rival: int, day: int) -> bool:
    pair = day, min(player, rival), max(player, rival)
    return db.execute("INSERT OR IGNORE INTO rated_days VALUES (?, ?, ?)", pair).rowcount > 0


def _rate(db: sqlite3.Connection, player: int, rival: int, lead: int) -> None:
    """Rate one meeting by Elo's rule, and count it for both players.

    The gap between the ratings gives the score that the player is expected to make, from 0 to 1.
    They gain in proportion to how much better they did than that, and the rival loses as much.
    """
    stored = db.execute("SELECT player, rating FROM ladder WHERE player IN (?, ?)", (player, rival))
    ratings = {player: FIRST_RATING, rival: FIRST_RATING, **dict(stored.fetchall())}
    expected = 1 / (1 + 10 ** ((ratings[rival] - ratings[player]) / _SCALE))
    change = _MOST_CHANGE * (_ELO_SCORES[outcome_of(lead)] - expected)
    for one, gain, by in (player, change, lead), (rival, -change, -lead):
        db.execute(_ADD_RATING, (one, ratings[one] + gain, by > 0, by < 0, by == 0))
