"""Players: their rows, who may play under a name, and their settings, passwords, bans and mutes."""

import json
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from yowzie.store.database import Database
from yowzie.store.names import Player, Realm, fold
from yowzie.store.records import new_id

# A name is in use if it is on file, has games, or is the alias of somebody whom a BBS has sent.
IN_USE = """(
    settings IS NOT NULL OR password IS NOT NULL
    OR EXISTS (SELECT 1 FROM games WHERE player = players.id)
    OR EXISTS (SELECT 1 FROM bbs_users WHERE player = players.id)
)"""


class Profile(NamedTuple):
    """A player's settings."""

    checking: bool = True
    bell: bool = False
    cursor_keys: bool = False
    tumble: bool = True
    ansi: Mapping[str, str] = MappingProxyType({})  # by kind of terminal
    graphics: Mapping[str, bool] = MappingProxyType({})  # likewise
    heard: tuple[str, ...] = ()  # the latest news that was told

    def as_json(self) -> str:
        return json.dumps(self._asdict(), default=dict, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Profile":
        """Read stored settings, leaving out any that no longer exist."""
        profile = cls(**{key: kept for key, kept in json.loads(text).items() if key in cls._fields})
        return profile._replace(heard=tuple(profile.heard))


Change = Callable[[Profile], Profile]


class Claim(Enum):
    """What it takes to sign in under a name."""

    NEW = auto()  # nobody has it
    OPEN = auto()  # it came from an earlier release with no password, and goes to the next caller
    LOCKED = auto()  # a password, a device or a code


class AccessRevoked(Exception):
    """This call may not go on under its name."""


class Taken(Exception):
    """Somebody else was quicker to take a name."""


class SignedOut(AccessRevoked):
    """The password, code or device by which this call signed in has been ended."""


class Banned(AccessRevoked):
    """The sysop has banned the name."""


class Renamed(AccessRevoked):
    """Since this call signed in, the player has been renamed or merged with another."""


class Access(NamedTuple):
    """The columns of a player's row whose change can end their call."""

    id: int
    renames: int
    banned: bool
    passwords: int


class Login:
    """One call's right to a name. Every change that the call makes is checked against it."""

    def __init__(
        self, player: Player, passwords: int | None = None, credential: int | None = None
    ) -> None:
        """Give `passwords` or `credential`, unless a BBS or the console vouches for the call."""
        self.player = player
        self.passwords = passwords  # how many the name had had, when the call gave one or a code
        self.credential = credential  # the id of the device by which it signed in
        self.bound_to: tuple[int, int] | None = None  # the player's id and renames, once seen


def topic_of(player: Player) -> str:
    """The topic of a ban or a rename of the player, or the end of a credential."""
    return f"player {player.key}"


def find(db: Database, player: Player) -> int | None:
    """The id of the player with a name, however it is spelled."""
    row = db.row("SELECT id FROM players WHERE realm = ? AND folded = ?", *player.identity)
    return row[0] if row else None


def find_or_add(db: Database, player: Player, uid: str | None = None) -> int:
    if (number := find(db, player)) is not None:
        return number
    insert = "INSERT INTO players (uid, realm, name, folded) VALUES (?, ?, ?, ?)"
    db.run(insert, uid or new_id(), *player, fold(player.name))
    return db.last_insert_rowid()


def with_id(db: Database, number: int) -> Player:
    realm, name = db.row("SELECT realm, name FROM players WHERE id = ?", number)
    return Player(Realm(realm), name)


def where(db: Database, condition: str, *values: object) -> list[Player]:
    """The players whose rows meet a condition in SQL."""
    rows = db.rows(f"SELECT realm, name FROM players WHERE {condition}", *values)
    return [Player(Realm(realm), name) for realm, name in rows]


def access_of(db: Database, player: Player) -> Access | None:
    query = "SELECT id, renames, banned, passwords FROM players WHERE realm = ? AND folded = ?"
    row = db.row(query, *player.identity)
    return Access(*row) if row else None


def admit(db: Database, login: Login) -> int | None:
    """The player's id, if they have a row. Raises AccessRevoked, as after a ban."""
    access = access_of(db, login.player)
    if access and access.banned:
        raise Banned
    if login.bound_to and login.bound_to != (access and (access.id, access.renames)):
        raise Renamed
    if login.credential and login.credential not in _credentials_of(db, access and access.id):
        raise SignedOut
    if login.passwords is not None and (access is None or access.passwords > login.passwords):
        raise SignedOut
    return access.id if access else None


def bind(db: Database, login: Login) -> None:
    """Tie a call to the player who has its name now, so that it notices if they are renamed."""
    if (number := admit(db, login)) is not None:
        login.bound_to = db.row("SELECT id, renames FROM players WHERE id = ?", number)


def _credentials_of(db: Database, number: int | None) -> list[int]:
    return db.column("SELECT id FROM credentials WHERE player = ?", number)


def register(db: Database, login: Login) -> int:
    """Put a call's name on file, unless it is, and return the player's id."""
    number = admit(db, login) or find_or_add(db, login.player)
    db.run("UPDATE players SET settings = '{}' WHERE id = ? AND settings IS NULL", number)
    return number


def claim(db: Database, player: Player) -> Claim:
    """What it takes to sign in under a name. Raises Banned."""
    query = f"SELECT {IN_USE}, unclaimed FROM players WHERE id = ?"
    in_use, unclaimed = db.row(query, admit(db, Login(player))) or (False, False)
    if not in_use:
        return Claim.NEW
    return Claim.OPEN if unclaimed else Claim.LOCKED


def owners(db: Database, spellings: Iterable[str]) -> list[Player]:
    """The players of the port and of this BBS who have a name, in the first spelling that any has.

    Raises Banned if they all are.
    """
    named = f"realm IN ('port', 'bbs') AND folded = ? AND (banned OR {IN_USE}) ORDER BY realm DESC"
    for spelling in spellings:
        if found := where(db, named, fold(spelling)):
            if not (allowed := [each for each in found if not is_banned(db, each)]):
                raise Banned
            return allowed
    return []


def take_name(db: Database, player: Player) -> Login:
    """Register a free name, which from now on needs a password or a device. Raises Taken."""
    if claim(db, player) is Claim.LOCKED:
        raise Taken
    db.run("UPDATE players SET unclaimed = FALSE WHERE id = ?", register(db, Login(player)))
    return as_of_now(db, player)[0]


def as_of_now(db: Database, player: Player) -> tuple[Login, bytes | None]:
    """A login that lasts until the player's password or name changes, and the password's hash."""
    access, login = access_of(db, player), Login(player, passwords=0)
    if access:
        login.passwords, login.bound_to = access.passwords, (access.id, access.renames)
    return login, password_of(db, player)


def password_of(db: Database, player: Player) -> bytes | None:
    stored: bytes | None = db.value("SELECT password FROM players WHERE id = ?", find(db, player))
    return stored


def set_password(db: Database, login: Login, password: bytes) -> None:
    """Put a hashed password on a call's name. If it had one, all its other ways in end."""
    number = register(db, login)
    if password_of(db, login.player) is not None:
        db.run("DELETE FROM credentials WHERE player = ? AND id IS NOT ?", number, login.credential)
    _store_password(db, number, password)
    if login.passwords is not None:
        login.passwords = as_of_now(db, login.player)[0].passwords


def replace_hash(db: Database, player: Player, old: bytes, new: bytes) -> None:
    """Store a better hash of the same password, unless that has been changed meanwhile."""
    update = "UPDATE players SET password = ? WHERE id = ? AND password = ?"
    db.run(update, new, find(db, player), old)


def clear_password(db: Database, player: Player) -> int:
    """End a player's password and all their other credentials. Returns their id."""
    number = find_or_add(db, player)
    db.run("UPDATE players SET settings = coalesce(settings, '{}') WHERE id = ?", number)
    db.run("DELETE FROM credentials WHERE player = ?", number)
    _store_password(db, number, None)
    return number


def locked_out(db: Database) -> list[Player]:
    """The players of the port who can sign in only with a new code from the sysop."""
    no_way_in = "password IS NULL AND NOT unclaimed AND id NOT IN (SELECT player FROM credentials)"
    return where(db, f"realm = 'port' AND NOT banned AND {no_way_in} AND {IN_USE} ORDER BY folded")


def _store_password(db: Database, number: int, password: bytes | None) -> None:
    update = "UPDATE players SET password = ?, passwords = passwords + 1, unclaimed = FALSE"
    db.run(f"{update} WHERE id = ?", password, number)
    db.announce(topic_of(with_id(db, number)))
    make_a_snapshot_due(db)


def make_a_snapshot_due(db: Database) -> None:
    """Have a new snapshot taken, after a change that no rebuild should undo, such as a ban."""
    db.run("UPDATE site SET revision = revision + 1")


def load(db: Database, login: Login) -> tuple[Player, Profile] | None:
    """The stored spelling of a call's name, and its settings, if it is on file."""
    number = admit(db, login)
    settings = db.value("SELECT settings FROM players WHERE id = ?", number)
    return (with_id(db, number), Profile.from_json(settings)) if number and settings else None


def update(db: Database, login: Login, change: Change) -> None:
    """Apply a change to the settings as they are now, so that two calls don't undo each other's."""
    number = register(db, login)
    old = Profile.from_json(db.value("SELECT settings FROM players WHERE id = ?", number))
    db.run("UPDATE players SET settings = ? WHERE id = ?", change(old).as_json(), number)


def note_call(db: Database, player: Player, day: date) -> None:
    update = "UPDATE players SET last_call = ?1 WHERE id = ?2 AND last_call IS NOT ?1"
    db.run(update, day.toordinal(), find(db, player))


def is_banned(db: Database, player: Player) -> bool:
    return bool(db.value("SELECT banned FROM players WHERE id = ?", find(db, player)))


def set_banned(db: Database, player: Player, banned: bool) -> bool:
    """Ban a name, or lift its ban. Returns whether that changed anything."""
    number = find_or_add(db, player)
    db.announce(topic_of(player))
    return (
        db.run("UPDATE players SET banned = ?1 WHERE id = ?2 AND banned != ?1", banned, number) > 0
    )


def may_be_invited(db: Database, folded: str | None = None) -> list[Player]:
    """Everyone who is on file and not banned, or only those with a folded name."""
    if folded is None:
        return where(db, "settings IS NOT NULL AND NOT banned ORDER BY folded, realm")
    return where(db, "settings IS NOT NULL AND NOT banned AND folded = ?", folded)


def muted_by(db: Database, player: Player) -> frozenset[str]:
    """The keys of those whom a player has muted."""
    return frozenset(each.key for each in muted_players(db, player))


def muted_players(db: Database, player: Player) -> list[Player]:
    """Those whom a player has muted, by name."""
    muted = where(db, "id IN (SELECT muted FROM mutes WHERE player = ?)", find(db, player))
    return sorted(muted, key=lambda each: fold(each.name))


def mute(db: Database, login: Login, other: Player) -> None:
    db.run("INSERT OR IGNORE INTO mutes VALUES (?, ?)", register(db, login), find_or_add(db, other))


def unmute(db: Database, number: int, other: Player) -> None:
    db.run("DELETE FROM mutes WHERE player = ? AND muted = ?", number, find(db, other))
