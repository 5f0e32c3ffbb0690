"""Gives renamed games to their new owners, and back if a rename's line is deleted."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping

from yowzie.store.index import careers
from yowzie.store.names import Player, Realm

# Gives a player's number, making one if need be.
Meet = Callable[[Player], int]


def apply(db: sqlite3.Connection, wanted: Mapping[str, Player], meet: Meet) -> None:
    """Make these the renames in force. They give the owner of a game by its id."""
    rows = db.execute("SELECT id, realm, name FROM renamed")
    in_force = {game_id: Player(Realm(realm), name) for game_id, realm, name in rows}
    changed = sorted(
        each for each in {*wanted, *in_force} if wanted.get(each) != in_force.get(each)
    )
    db.executemany("DELETE FROM renamed WHERE id = ?", zip(changed))
    db.executemany(
        "INSERT INTO renamed VALUES (?, ?, ?)",
        ((each, str(wanted[each].realm), wanted[each].name) for each in changed if each in wanted),
    )
    _hand_over(db, changed, meet)


def apply_to_new_games(db: sqlite3.Connection, first_seq: int, meet: Meet) -> None:
    """Take in games that were posted after a rename that covers them."""
    db.execute("DELETE FROM posted_by WHERE seq >= ?", [first_seq])
    if db.execute("SELECT 1 FROM renamed").fetchone():
        covered = "SELECT id FROM games CROSS JOIN renamed USING (id) WHERE seq >= ?"
        _hand_over(db, [game_id for (game_id,) in db.execute(covered, [first_seq])], meet)


def _hand_over(db: sqlite3.Connection, ids: Iterable[str], meet: Meet) -> None:
    touched = set()
    for game_id in ids:
        game = db.execute("SELECT seq, player, name FROM games WHERE id = ?", [game_id]).fetchone()
        if game is None:
            continue
        seq, player, name = game
        db.execute("INSERT OR IGNORE INTO posted_by VALUES (?, ?, ?)", game)
        if row := db.execute("SELECT realm, name FROM renamed WHERE id = ?", [game_id]).fetchone():
            owner = meet(Player(Realm(row[0]), row[1])), row[1]
        else:
            owner = db.execute("SELECT player, name FROM posted_by WHERE seq = ?", [seq]).fetchone()
        if owner != (player, name):
            db.execute("UPDATE games SET player = ?, name = ? WHERE seq = ?", (*owner, seq))
            touched |= {player, owner[0]}
    for player in touched:
        careers.start_over(db, player)
