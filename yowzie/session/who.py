"""Who is on: the list, and watching or inviting somebody from it."""

from functools import lru_cache

from yowzie.changes import Watch
from yowzie.dialog.call import Woken
from yowzie.screens import actions, theme, words
from yowzie.screens.frame import SILENCE, Message, trouble
from yowzie.screens.lists import PAGES_TURNED, Item, Listing
from yowzie.services.accounts import GUEST
from yowzie.session.paging import choose_from
from yowzie.session.table import make_table, message_from, sit_at, watch_at
from yowzie.session.visit import Visit
from yowzie.session.watch import watch_own_game
from yowzie.store.modes import Mode
from yowzie.store.names import Player, fold
from yowzie.store.table import Seat
from yowzie.store.who import Doing, Present
from yowzie.terminal.keyed import Keyed

_INVITE = actions.letter("i", "invite")
_ALONE = Keyed(
    "Nobody else is on just now. A challenge waits for its player: press F at the menu.",
    "Nobody else is on just now. A challenge waits for its player: tap Friends at the menu.",
)


@lru_cache(maxsize=4096)
def _item(player: Player | None, doing: str, playing: bool, has_a_namesake: bool) -> Item:
    name = words.name_of(player, has_a_namesake) if player else GUEST
    return Item(name, doing, ink=theme.GOOD if playing else theme.QUIET)


class WhoIsOn:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._page = 0
        self._others: list[Present] = []  # as last shown

    async def run(self) -> Message:
        """Show the list until the player goes back. Returns what the menu should say."""
        message, presence = SILENCE, self._visit.services.presence
        async with presence.following():
            while True:
                with self._visit.doing(Doing("seeing who is on")):
                    key, screen = await self._choose(message)
                if key.isdigit():
                    at = screen.index_of(key)
                    present = presence.latest(self._others[at])
                    message = await message_from(self._watch(present, screen.items[at].name))
                elif key in _INVITE.keys:
                    message = await message_from(self._invite(screen))
                else:
                    return SILENCE

    async def _choose(self, message: Message) -> tuple[str, Listing]:
        """Keep the list fresh until the player chooses. Returns the key, and the page on show."""
        presence, my_call = self._visit.services.presence, self._visit.present.call
        while True:
            watch = Watch(presence.changes)
            self._others = [each for each in presence.everyone.callers if each.call != my_call]
            screen = self._screen(self._others)._replace(number=self._page, message=message)
            key = await self._visit.call.hotkey(screen, watch)
            if key in PAGES_TURNED and screen.pages > 1:
                self._page, message = self._page + PAGES_TURNED[key], SILENCE
            elif key != Woken.CHANGED:
                return key, screen

    def _screen(self, others: list[Present]) -> Listing:
        shared_names = self._visit.services.presence.everyone.shared_names
        items = []
        for each in others:
            has_a_namesake = each.player is not None and fold(each.player.name) in shared_names
            playing = each.doing.mode is not None
            items.append(_item(each.player, each.doing.words, playing, has_a_namesake))
        may_invite = self._visit.account.player and any(present.player for present in others)
        more = (_INVITE,) if may_invite else ()
        return Listing("Who is on", items, "Watch whom?", "watch", more, when_empty=_ALONE)

    async def _watch(self, present: Present, name: str) -> Message:
        player, doing, short = present.player, present.doing, words.short_name(name)
        if player is None:
            return trouble("A guest's game cannot be watched.")
        if doing.mode is None:
            return trouble(f"{short} is not playing just now.")
        if doing.mode is not Mode.TABLE:
            return await watch_own_game(self._visit, player, name, doing.mode)
        async with self._visit.services.tables.follow(doing.table) as live:
            table, seats = live.table, await live.seen_by(self._visit.account.player)
        number = table.seat_of(player)
        if number is not None and any(seat.mine and seat.game and seat.game.over for seat in seats):
            await watch_at(self._visit, table, number)
            return SILENCE
        progress = "" if number is None else f" ({seats[number].progress()})"
        return trouble(f"{short} is at a table{progress}. Only those who finished there may watch.")

    async def _invite(self, screen: Listing) -> Message:
        asking = screen._replace(
            prompt="Invite which?", choosing="invite", more=(), message=SILENCE
        )
        key, asking = await choose_from(self._visit.call, asking)
        if not key.isdigit():
            return SILENCE
        player, me = self._others[asking.index_of(key)].player, self._visit.account.player
        if player is None:
            return trouble("A guest cannot be invited.")
        if me and player.is_same(me):
            return trouble("That is you, in another call.")
        return await sit_at(self._visit, await make_table(self._visit, [Seat(player)]))
