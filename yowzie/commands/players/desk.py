"""What every action on players works with, and how it finds the player who is meant."""

from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property

from yowzie.commands.boards import Scores
from yowzie.config import Config
from yowzie.errors import Problem
from yowzie.services import bulletins
from yowzie.store import bans, league, players, who
from yowzie.store.files import waiting_for_locks
from yowzie.store.folder import Folder
from yowzie.store.index import roster
from yowzie.store.names import Player, Realm, fold, spellings, tidy
from yowzie.store.records import Damaged, Newer

# A name that cannot be typed is given by the start of its key.
_BY_KEY, _KEY_DIGITS = "key:", 10


class NoSuchPlayer(Problem):
    """Nobody has the name that was given."""


def by_key(player: Player) -> str:
    return _BY_KEY + player.key[:_KEY_DIGITS]


def is_a_key(typed: str) -> bool:
    return tidy(typed).lower().startswith(_BY_KEY)


def in_full(typed: str, realm: Realm | None) -> str:
    """A name with its tag, which need not be typed where the realm is given."""
    name, suffix = tidy(typed), realm.suffix if realm else ""
    if not (name and suffix) or is_a_key(name):
        return name
    return (name[: -len(suffix)] if name.upper().endswith(suffix) else name) + suffix


def called(typed: str, realm: Realm | None, among: list[Player]) -> list[Player]:
    """The players whom a typed name may mean."""
    name = in_full(typed, realm)
    among = [player for player in among if realm in (None, player.realm)]
    alike = [player for player in among if fold(player.name) in spellings(name)]
    exact = [player for player in alike if fold(player.name) == fold(name)]
    # A name as typed goes before one with plainer punctuation, but only within its realm.
    found = exact + [p for p in alike if all(p.realm is not each.realm for each in exact)]
    return found or [player for player in among if by_key(player) == name.lower()]


def close_to(name: str, among: list[Player]) -> str:
    """What to type for each player whose name is like one that was given, or ""."""
    close = get_close_matches(fold(name), {fold(player.name) for player in among})
    return " or ".join(f"{p.name!r} --via {p.realm}" for p in among if fold(p.name) in close)


class Desk:
    def __init__(self, settings: Config, folder: Folder) -> None:
        self.settings, self.folder = settings, folder
        self.scores = Scores(folder, settings)

    @cached_property
    def listed(self) -> list[Player]:
        """Everyone with games, settings or a ban, in the order of their names."""
        folder = self.folder
        found = *bans.everyone(folder), *self.scores.ask(roster.everyone), *players.everyone(folder)
        everyone = {player.key: player for player in found}
        return sorted(everyone.values(), key=lambda player: (fold(player.name), player.realm))

    def callers(self) -> list[Player]:
        """Those who are on now. A new one may have nothing stored yet."""
        try:
            return [present.player for present in who.everyone(self.folder) if present.player]
        except PermissionError:  # any user may list the players, but not read who is on
            return []

    def find(self, typed: str, realm: Realm | None, among: list[Player] | None = None) -> Player:
        """The one player whom a name means. Raises Problem rather than guess."""
        among = list({p.key: p for p in (self.listed if among is None else among)}.values())
        found, name = called(typed, realm, among), in_full(typed, realm)
        if len(found) == 1:
            return found[0]
        if found:
            choices = " or ".join(sorted(f"--via {player.realm}" for player in found))
            raise Problem(f"more than one player is called {name!r}; add {choices}")
        meant = close_to(name, among)
        advice = f"did you mean {meant}?" if meant else "see `yowzie players`"
        where = f" via {realm}" if realm else ""
        raise NoSuchPlayer(f"there is no such player as {name!r}{where}; {advice}")

    def refuse_strangers(self, realm: Realm) -> None:
        """Insist that a tag is of a BBS that is or was in the league, and not a slip."""
        known = {player.realm for player in self.listed}
        with suppress(Damaged, Newer):
            known.update(member.realm for member in league.members(self.folder))
        if realm not in known:
            raise Problem(f"no BBS is tagged {realm.tag}; give bbs, port, console or a BBS's tag")

    def rewrite_bulletins(self) -> None:
        contents = self.scores.ask(bulletins.contents)
        waiting_for_locks(lambda: bulletins.write(self.settings, contents))
