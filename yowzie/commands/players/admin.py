"""What every action on players works with, and how it finds the player who is meant."""

from argparse import ArgumentTypeError
from difflib import get_close_matches
from functools import cached_property

from yowzie.commands.site import Site
from yowzie.errors import Problem
from yowzie.log import quoted
from yowzie.store import league, players, who
from yowzie.store.names import Player, Realm, fold, spellings, tidy
from yowzie.store.results import roster

REALMS = "{bbs,port,console,TAG}"


class NoSuchPlayer(Problem):
    """Nobody has the name that was given."""


def typed_realm(text: str) -> Realm:
    """Read the argument of --via."""
    try:
        return Realm.typed(text)
    except ValueError:
        raise ArgumentTypeError("must be bbs, port, console or a league's tag") from None


def for_the_log(player: Player) -> str:
    return f"{quoted(player.alias, player.realm.suffix)} ({player.realm})"


def is_a_key(typed: str) -> bool:
    """Whether a name was given as `players list --keys` shows it."""
    return tidy(typed).lower().startswith("key:")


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
    return found or [player for player in among if player.short_key == name.lower()]


def close_to(name: str, among: list[Player]) -> str:
    """What to type for each player whose name is like one that was given, or ""."""
    close = get_close_matches(fold(name), {fold(player.name) for player in among})
    return " or ".join(f"{p.name!r} --via {p.realm}" for p in among if fold(p.name) in close)


class PlayerAdmin:
    def __init__(self, site: Site) -> None:
        self.site, self.db = site, site.db
        site.catch_up()

    @cached_property
    def listed(self) -> list[Player]:
        """Everyone with games, settings, a ban or a BBS's user number, in the order of names."""
        known = f"{roster.LISTED} OR id IN (SELECT player FROM bbs_users)"
        return self.db.reading(players.where, f"{known} ORDER BY folded, realm")

    def callers(self) -> list[Player]:
        """Those who are on now. A new one may have nothing stored yet."""
        return [present.player for present in self.db.reading(who.everyone) if present.player]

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
        known.update(member.realm for member in self.db.reading(league.members))
        if realm not in known:
            raise Problem(f"no BBS is tagged {realm.tag}; give bbs, port, console or a BBS's tag")
