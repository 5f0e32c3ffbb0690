"""Asking whom to invite to a new table."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches

from yowzie import words
from yowzie.coach.opponents import OPPONENTS
from yowzie.dialog.entry import LONGEST_ENTRY
from yowzie.features import lists
from yowzie.features.beginning import BackToMenu
from yowzie.features.lists import PER_PAGE
from yowzie.features.tables import stakes
from yowzie.features.visit import Visit
from yowzie.store import players
from yowzie.store.boards import DAYS_TO_BE_RATED
from yowzie.store.errors import StoreError
from yowzie.store.names import Player, fold, spellings, tidy
from yowzie.store.results.rivalries import recent_rivals
from yowzie.store.table import MOST_SEATS, Seat
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.actions import Action
from yowzie.ui.parts import Choice
from yowzie.ui.text import SILENCE, Name, Text, Tone, trouble
from yowzie.ui.view import Field, View

_ADVICE = Text(
    f"Name one for a duel, or up to {MOST_SEATS - 1}, with commas. With none, anybody may join."
    f"\nA duel is rated if each calls by a BBS, or has games on {DAYS_TO_BE_RATED} days."
)
_NO_TABLE = trouble("No table was made. Give the names again.", "Q goes back.")
_ON_LINE = "on line"
_WHILE_TYPING = (actions.enter("start the game"), Action("Q Enter", "back", (Key.ESC,)))


def inviting_view(likely: list[Choice]) -> View:
    parts, field = lists.in_a_panel(likely), Field(label="Names:", line_end=", ")
    return View("A new table", parts, _WHILE_TYPING, "Invite whom?", SILENCE, _ADVICE, field)


class Inviting:
    def __init__(self, visit: Visit, rules: str) -> None:
        self._visit, self._storage, self._rules = visit, visit.services.storage, rules
        self._notes: dict[tuple[str, str], list[str]] = defaultdict(list)  # by a player's identity
        self._likely: list[Seat] = []  # recent rivals, those who are on, and the computers

    async def guests(self) -> list[Seat]:
        """The seats to offer, or none for a table that anybody may join. Raises BackToMenu."""
        message = SILENCE

        async def view() -> View:
            await self._find_the_likely()
            people = [seat for seat in self._likely if seat.player]
            computers = [seat for seat in self._likely if seat.player is None]
            likely = await self._items(people[: PER_PAGE - len(computers)] + computers)
            return inviting_view(likely)._replace(message=message)

        while True:
            typed = await self._visit.call.live_entry(view, self._visit.services.updates.changes)
            if typed is None or fold(typed.strip()) == "q":
                raise BackToMenu
            names = [name for name in map(tidy, typed.split(",")) if name]
            if len(typed) > LONGEST_ENTRY:
                message = trouble(
                    f"That is over {LONGEST_ENTRY} characters. Part of a name will do."
                )
            elif len(names) >= MOST_SEATS:
                message = trouble(f"A table has {MOST_SEATS} seats, and one is yours.")
            elif not names and typed.strip():
                message = trouble("There is no name in that.")
            elif (guests := await self._find_each(names)) is not None:
                return guests
            else:
                message = _NO_TABLE

    async def _find_the_likely(self) -> None:
        presence, recent = self._visit.services.presence, []
        with suppress(StoreError):
            recent = await self._visit.ask_briefly(recent_rivals)
        async with presence.following():
            on = [present.player for present in presence.everyone.callers if present.player]
        self._notes.clear()
        for note, people in ("a recent rival", recent), (_ON_LINE, on):
            for identity in {player.identity for player in people}:
                self._notes[identity].append(note)
        banned = {each.identity for each in await self._storage.read(players.where, "banned")}
        self._likely = self._seats(p for p in (*recent, *on) if p.identity not in banned)
        self._likely += [Seat(None, key) for key in OPPONENTS]

    def _seats(self, people: Iterable[Player]) -> list[Seat]:
        """A seat for each of some players, but only once, and none for the one who invites."""
        known: dict[tuple[str, str], Player] = {}
        for player in people:
            known.setdefault(player.identity, player)
        known.pop(self._visit.account.login.player.identity, None)
        return [Seat(player) for player in known.values()]

    async def _find_each(self, names: list[str]) -> list[Seat] | None:
        """The seats that some typed names mean, or None as soon as one is nobody."""
        found = []
        for name in names:
            if (seat := await self._find(name)) is None:
                return None
            found.append(seat)
        return list(dict.fromkeys(found))

    async def _find(self, name: str) -> Seat | None:
        """The seat that a typed name means, asking if that is not plain. None if it is nobody."""
        on_file = await self._storage.with_own_connection(
            lambda db: db.reading(players.may_be_invited)
        )
        # With thousands of players this takes long enough to hold up every other caller.
        choices, exact = await self._storage.on_a_thread(self._matches, name, on_file)
        if exact and len(choices) == 1:
            return choices[0]
        advice = f"Nobody else here is called {name}. Did you mean one of these?"
        if exact:
            advice = "More than one player has that name."
        items = await self._items(choices)
        view = lists.view("Whom did you mean", items, "Which player?", "invite")
        key = await self._visit.call.hotkey(view._replace(advice=Text(advice)))
        return choices[int(key) - 1] if key.isdigit() else None

    def _matches(self, name: str, on_file: list[Player]) -> tuple[list[Seat], bool]:
        """A page of the seats that a typed name may mean, and whether they have that very name."""
        people = self._seats([*(seat.player for seat in self._likely if seat.player), *on_file])
        computers = [seat for seat in self._likely if seat.player is None]
        names, meant = {seat: fold(_as_typed(seat)) for seat in people + computers}, spellings(name)
        exact = [seat for seat, each in names.items() if each in meant]
        # The tag may be left out, unless somebody has that very name.
        exact = exact or [s for s in people if s.player and fold(s.player.alias) in meant]
        if exact:
            return exact[:PER_PAGE], True
        close = get_close_matches(fold(name), set(names.values()), PER_PAGE)
        alike = [seat for seat, each in names.items() if fold(name) in each or each in close]
        return list(dict.fromkeys([*alike, *self._likely]))[:PER_PAGE], False

    async def _items(self, seats: list[Seat]) -> list[Choice]:
        items, likely_by_name = [], defaultdict(list)
        for seat in self._likely:
            likely_by_name[fold(_name(seat))].append(seat)
        for seat in seats:
            name, notes, duel = _name(seat), ["the computer"], ""
            if player := seat.player:
                alike = likely_by_name[fold(name)]
                name = words.name_of(player, await self._has_a_namesake(player, alike))
                notes = self._notes.get(player.identity, [])
                duel = await stakes.of_a_duel_with(self._visit, player, self._rules)
            tone = Tone.GOOD if _ON_LINE in notes else Tone.QUIET
            state = "; ".join(filter(None, (", ".join(notes), duel)))
            items.append(
                Choice("", Name(name), state, tone, short_state=duel, typed=_as_typed(seat))
            )
        return items

    async def _has_a_namesake(self, player: Player, alike: list[Seat]) -> bool:
        """Whether anybody else has a player's name: on file, or in one of the seats `alike`."""
        on_file = await self._storage.read(players.may_be_invited, fold(player.name))
        people = self._seats([player, *(seat.player for seat in alike if seat.player), *on_file])
        return len(people) > 1 or any(seat.player is None for seat in alike)


def _name(seat: Seat) -> str:
    return seat.player.name if seat.player else OPPONENTS[seat.opponent].name


def _as_typed(seat: Seat) -> str:
    """A name without the commas that an alias may have, since those part one name from the next."""
    return tidy(_name(seat).replace(",", " "))
