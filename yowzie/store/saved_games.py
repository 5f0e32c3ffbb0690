"""Games in play: each player's latest of each mode, and every game at a table.

A move counts only if it extends what is saved, which keeps two calls under one name from forking
a game.
"""

from datetime import date
from typing import Any, NamedTuple

from yowzie.rules.game import Game, Move, read_move, write_move
from yowzie.rules.rule_sets import rule_set
from yowzie.store import guests, players
from yowzie.store.database import Database
from yowzie.store.guests import Guest
from yowzie.store.modes import Mode
from yowzie.store.names import Player, Realm
from yowzie.store.players import Login
from yowzie.store.records import new_id

COLUMNS = "id, mode, day, number, opponent, rules, bonus_at, seed, moves, practice, posted"

Owner = Login | Guest


class Overtaken(Exception):
    """Another call changed the game first."""


class SavedGame(NamedTuple):
    """A game with what is kept about it."""

    id: str
    mode: Mode
    day: date  # on which it began
    number: int  # among the games that the player began that day
    opponent: str
    game: Game
    practice: bool = False
    posted: bool = False  # the score file has all that it will ever get of this game
    moves: str = ""  # the game's, as they are stored

    @classmethod
    def new(cls, mode: Mode, day: date, number: int, game: Game, opponent: str = "") -> "SavedGame":
        """A game that is about to begin, with an id of its own."""
        return cls(new_id(), mode, day, number, opponent, game)

    def after(self, move: Move) -> "SavedGame":
        moves = f"{self.moves} {write_move(move)}".lstrip()
        return self._replace(game=self.game.play(move), moves=moves)


def from_row(row: Any, known: SavedGame | None = None) -> SavedGame:
    """The game in some COLUMNS. If it goes on from a known one, only the rest is replayed."""
    game_id, mode, day, number, opponent, rules, bonus_at, seed, moves, practice, posted = row
    changeable = game_id, number, moves, practice, posted
    if known and changeable == (known.id, known.number, known.moves, known.practice, known.posted):
        return known
    if known and known.id == game_id and f"{moves} ".startswith(f"{known.moves} "):
        game, rest = known.game, moves[len(known.moves) :]
    else:
        game, rest = Game.new(seed, rule_set(rules, bonus_at)), moves
    game = game.play_all(map(read_move, rest.split()))
    begun = game_id, Mode(mode), date.fromordinal(day), number, opponent
    return SavedGame(*begun, game, bool(practice), bool(posted), moves)


def topic_of(player: Player, mode: Mode) -> str:
    """The topic of a change to a player's own game."""
    return f"{mode} {player.key}"


def latest(
    db: Database, player: Player, mode: Mode, known: SavedGame | None = None
) -> SavedGame | None:
    """A player's latest game of a mode other than tables. `known` saves replaying its moves."""
    return _latest(db, players.find(db, player), mode, known)


def load(db: Database, owner: Owner, mode: Mode, known: SavedGame | None) -> SavedGame | None:
    """The latest game of a mode, for the call that will play it."""
    return _latest(db, number_of(db, owner), mode, known)


def number_of(db: Database, owner: Owner) -> int | None:
    """A player's or a guest's id in a `player` column, if any. Raises AccessRevoked."""
    return guests.find(db, owner) if isinstance(owner, Guest) else players.admit(db, owner)


def party_turn(db: Database, owner: Owner) -> int:
    """The turn of an unfinished game of pass and play, or 0. A menu need not load `parties.py`."""
    return db.value("SELECT turn FROM parties WHERE player = ?", number_of(db, owner)) or 0


def _latest(
    db: Database, number: int | None, mode: Mode, known: SavedGame | None
) -> SavedGame | None:
    own = f"SELECT {COLUMNS} FROM saved_games WHERE player = ? AND mode = ? AND table_id IS NULL"
    row = db.row(own, number, mode)
    return from_row(row, known) if row else None


def begun_on(db: Database, player: Player, day: date) -> int:
    """How many games of every kind a player began on a day."""
    highest = "SELECT max(number) FROM saved_games WHERE player = ? AND day = ?"
    return db.value(highest, players.find(db, player), day.toordinal()) or 0


def refund(db: Database, player: Player, saved: SavedGame) -> None:
    """Stop counting a game among those that its player began that day. Call it once a game."""
    db.run(
        "UPDATE saved_games SET number = number - 1 WHERE player = ? AND day = ? AND number >= ?",
        *(players.find(db, player), saved.day.toordinal(), saved.number),
    )


def a_try_is_open(db: Database, day: date) -> bool:
    """Whether some player's try at a day's dice has yet to reach the score file."""
    tries = "SELECT 1 FROM saved_games WHERE mode = 'daily' AND day = ? AND NOT posted"
    return db.value(f"{tries} AND player IN (SELECT id FROM players)", day.toordinal()) is not None


def had_the_daily_dice(db: Database, player: Player, day: date) -> bool:
    """Whether a player's latest daily try, under this name or a former one, was on a day."""
    days = db.column("SELECT last_daily FROM players WHERE id = ?", players.find(db, player))
    # A BBS that still sends an old alias sends the same person. On the port it is anybody's.
    if player.realm is not Realm.PORT:
        former = "SELECT last_daily FROM former_names WHERE realm = ? AND folded = ?"
        days += db.column(former, *player.identity)
    return day.toordinal() in days


def begin(db: Database, owner: Owner, new: SavedGame, replacing: SavedGame | None) -> None:
    """Store a new game in place of its owner's latest of its mode. Raises Overtaken."""
    number = guests.register(db, owner) if isinstance(owner, Guest) else players.register(db, owner)
    if _latest(db, number, new.mode, replacing) not in (None, replacing):
        raise Overtaken
    db.run(
        "DELETE FROM saved_games WHERE player = ? AND mode = ? AND table_id IS NULL",
        number,
        new.mode,
    )
    add(db, number, new)
    if isinstance(owner, Login):
        db.announce(topic_of(owner.player, new.mode))


def add(
    db: Database,
    player: int,
    saved: SavedGame,
    table_id: str | None = None,
    seat: int | None = None,
) -> None:
    game, day = saved.game, saved.day.toordinal()
    db.run(
        f"INSERT INTO saved_games ({COLUMNS}, over, player, table_id, seat)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(saved.id, saved.mode, day, saved.number, saved.opponent, game.rules.name),
        *(game.rules.bonus_at, game.seed, saved.moves, saved.practice, saved.posted, game.over),
        *(player, table_id, seat),
    )
    if saved.mode is Mode.DAILY:
        db.run("UPDATE players SET last_daily = ? WHERE id = ?", day, player)


def save(db: Database, owner: Owner, old: SavedGame, new: SavedGame, topic: str = "") -> None:
    """Store a move or a hint, in a game of any kind. Raises Overtaken unless `old` is saved.

    The change is announced under the game's own topic, unless it is given another.
    """
    if isinstance(owner, Guest):
        guests.confirm(db, owner)
    else:
        players.admit(db, owner)
        db.announce(topic or topic_of(owner.player, new.mode))
    if not db.run(
        "UPDATE saved_games SET moves = ?1, over = ?2, practice = ?3,"
        " held = iif(moves = ?1, held, NULL)"
        " WHERE id = ?4 AND moves = ?5 AND practice = ?6 AND NOT posted",
        *(new.moves, new.game.over, new.practice, old.id, old.moves, old.practice),
    ):
        raise Overtaken
    if isinstance(owner, Guest) and new.game.over:  # there is nothing to post
        db.run("UPDATE saved_games SET posted = TRUE WHERE id = ?", old.id)


def hold(db: Database, saved: SavedGame, dice: frozenset[int]) -> None:
    """Note which dice are held, unless the game has moved on."""
    places = "".join(map(str, sorted(dice)))
    db.run(
        "UPDATE saved_games SET held = ? WHERE id = ? AND moves = ?", places, saved.id, saved.moves
    )


def held(db: Database, saved: SavedGame) -> frozenset[int] | None:
    """The dice that are held, or None if none has been touched since the last move."""
    places = db.value(
        "SELECT held FROM saved_games WHERE id = ? AND moves = ?", saved.id, saved.moves
    )
    return None if places is None else frozenset(map(int, places))
