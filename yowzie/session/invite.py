"""Asking whom to invite to a new table."""

from collections import defaultdict
from contextlib import suppress
from difflib import get_close_matches

from yowzie.coach.opponents import OPPONENTS
from yowzie.dialog.entry import LONGEST_ENTRY
from yowzie.screens import actions, theme, words
from yowzie.screens.actions import Action
from yowzie.screens.frame import SILENCE, trouble
from yowzie.screens.lists import PER_PAGE, Item, Listing
from yowzie.session.beginning import BackToMenu
from yowzie.session.visit import Visit
from yowzie.store.index.rivalries import recent_rivals
from yowzie.store.names import Player, fold, spellings, tidy
from yowzie.store.records import StoreError
from yowzie.store.table import MOST_SEATS, Seat
from yowzie.terminal.keyed import Keyed
from yowzie.terminal.keys import Key

_INVITE = "Invite whom?"
_ADVICE = Keyed(
    f"Type up to {MOST_SEATS - 1} names, with commas between. Enter alone lets anybody join.",
    f"Tap up to {MOST_SEATS - 1} names, or write others in. With none, anybody may join.",
)
_NO_TABLE = Keyed(
    "No table was made. Type the names again, or Q to go back.",
    "No table was made. Choose the names again.",
)
_ON_LINE = "on line"
_WHILE_TYPING = (actions.enter("start the game"), Action("Q Enter", "back", (Key.ESC,)))


class Inviting:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._notes: dict[str, list[str]] = defaultdict(list)  # by a player's key
        self._everyone: list[Seat] = []  # the likeliest first

    async def guests(self) -> list[Seat]:
        """The seats to offer, or none for a table that anybody may join. Raises BackToMenu."""
        await self._find_everyone()
        people = [seat for seat in self._everyone if seat.player and self._note(seat)]
        computers = [seat for seat in self._everyone if seat.player is None]
        likely = people[: PER_PAGE - len(computers)] + computers
        screen = Listing(
            "A new table", self._items(likely), _INVITE, None, _WHILE_TYPING, advice=_ADVICE
        )

        def asking(text: str) -> Listing:
            return screen._replace(entry=text, message=message)

        message = SILENCE
        while True:
            typed, key = await self._visit.call.entry(asking, Key.ESC)
            if key == Key.ESC or fold(typed.strip()) == "q":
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
                message = trouble(_NO_TABLE)

    async def _find_everyone(self) -> None:
        services, me = self._visit.services, self._visit.account.player
        recent = []
        with suppress(StoreError):
            recent = await self._visit.ask_briefly(recent_rivals)
        async with services.presence.following():
            callers = services.presence.everyone.callers
        on = [present.player for present in callers if present.player]
        for note, players in ("a recent rival", recent), (_ON_LINE, on):
            for key in {player.key for player in players}:
                self._notes[key].append(note)
        on_file = sorted(await services.registry.on_file(), key=lambda player: fold(player.name))
        known: dict[tuple[str, str], Player] = {}
        for player in await services.registry.unbanned([*recent, *on, *on_file]):
            if not (me and player.is_same(me)):
                known.setdefault(player.identity, player)
        computers = (Seat(None, key) for key in OPPONENTS)
        self._everyone = [*map(Seat, known.values()), *computers]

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
        names = {seat: fold(_as_typed(seat)) for seat in self._everyone}
        exact = [seat for seat, each in names.items() if each in spellings(name)]
        # The tag may be left out, unless somebody has that very name.
        exact = exact or [s for s in names if s.player and fold(s.player.alias) in spellings(name)]
        if len(exact) == 1:
            return exact[0]
        choices, advice = exact, "More than one player has that name."
        if not exact:
            close = get_close_matches(fold(name), set(names.values()), PER_PAGE)
            alike = [seat for seat, each in names.items() if fold(name) in each or each in close]
            choices = list(dict.fromkeys([*alike, *filter(self._note, self._everyone)]))
            advice = f"Nobody else here is called {words.inert(name)}. Did you mean one of these?"
        choices = choices[:PER_PAGE]
        screen = Listing(
            "Whom did you mean", self._items(choices), "Which player?", "invite", advice=advice
        )
        key = await self._visit.call.hotkey(screen)
        return choices[int(key) - 1] if key.isdigit() else None

    def _note(self, seat: Seat) -> str:
        """Why a player is a likely guest, or "" if they are not."""
        return ", ".join(self._notes.get(seat.player.key, ())) if seat.player else "the computer"

    def _items(self, seats: list[Seat]) -> list[Item]:
        names = [fold(_name(seat)) for seat in self._everyone]
        items = []
        for seat in seats:
            shared, note = names.count(fold(_name(seat))) > 1, self._note(seat)
            name = words.name_of(seat.player, shared) if seat.player else _name(seat)
            is_on = seat.player is not None and _ON_LINE in self._notes.get(seat.player.key, ())
            ink = theme.GOOD if is_on else theme.QUIET
            items.append(Item(name, note, ink=ink, typed=_as_typed(seat)))
        return items


def _name(seat: Seat) -> str:
    return seat.player.name if seat.player else OPPONENTS[seat.opponent].name


def _as_typed(seat: Seat) -> str:
    """A name without the commas that an alias may have, since those part one name from the next."""
    return tidy(_name(seat).replace(",", " "))
