"""Who is on: the list, and watching or inviting somebody from it."""

from yowzie import words
from yowzie.features import lists
from yowzie.features.beginning import message_from
from yowzie.features.tables import stakes
from yowzie.features.tables.joining import make_table, sit_at, watch_at
from yowzie.features.visit import Visit
from yowzie.features.watch import watch_own_game
from yowzie.game.accounts import GUEST
from yowzie.store.modes import Mode
from yowzie.store.names import fold
from yowzie.store.table import Seat
from yowzie.store.who import Doing, Present
from yowzie.ui import actions
from yowzie.ui.fitting import short_name
from yowzie.ui.parts import Choice
from yowzie.ui.text import SILENCE, Name, Text, Tone, trouble

_INVITE = actions.letter("i", "invite")
_ALONE = Text(
    "Nobody else is on just now. A table under Friends waits for its players.",
    keys="Press F at the menu.",
)


async def run(visit: Visit) -> Text:
    async with visit.services.presence.following():
        await _WhoIsOn(visit).run()
    return SILENCE


class _WhoIsOn:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._presence = visit, visit.services.presence
        self._list = lists.LiveList[Present](visit, lambda each: each.call, self._presence.changes)

    async def run(self) -> None:
        message = SILENCE
        while True:
            with self._visit.doing(Doing("seeing who is on")):
                key = await self._choose("Watch whom?", "watch", message)
            if key.isdigit():
                present = self._presence.latest(self._list.picked(key))
                message = await message_from(self._watch(present))
            elif key in _INVITE.keys:
                message = await message_from(self._invite())
            else:
                return

    async def _choose(self, prompt: str, picking: str, message: Text = SILENCE) -> str:
        async def read_page(number: int) -> lists.Page[Present]:
            me = self._visit.present
            others = self._presence.everyone.others_than(me)
            page, shown = lists.page_of(others, number)
            may_invite = picking == "watch" and me.player and any(each.player for each in others)
            choices, more = [self._choice(each) for each in shown], (_INVITE,) if may_invite else ()
            if picking == "invite":
                choices = [await self._with_stakes(each) for each in shown]
            view = lists.view("Who is on", choices, prompt, picking, page, more, _ALONE)
            return view, page, shown

        return await self._list.choose(read_page, message, binding=picking != "watch")

    def _name(self, present: Present) -> str:
        if (player := present.player) is None:
            return GUEST
        return words.name_of(player, fold(player.name) in self._presence.everyone.shared_names)

    def _choice(self, present: Present) -> Choice:
        tone = Tone.QUIET if present.doing.mode is None else Tone.GOOD
        return Choice("", Name(self._name(present)), present.doing.words, tone)

    async def _with_stakes(self, present: Present) -> Choice:
        choice, rules = self._choice(present), self._visit.services.config.rules
        if present.player is None:
            return choice
        duel = await stakes.of_a_duel_with(self._visit, present.player, rules)
        return choice._replace(state=f"{choice.state}; {duel}", short_state=duel)

    async def _watch(self, present: Present) -> Text:
        player, doing, name = present.player, present.doing, self._name(present)
        if player is None:
            return trouble("A guest's game cannot be watched.")
        if doing.mode is None:
            return trouble(f"{short_name(name)} is not playing just now.")
        if doing.mode is not Mode.TABLE:
            return await watch_own_game(self._visit, player, name, doing.mode)
        async with self._visit.services.tables.follow(doing.table) as live:
            table, seats = live.table, await live.seen_by(self._visit.account.player)
        number = table.seat_of(player)
        if number is not None and any(seat.mine and seat.game and seat.game.over for seat in seats):
            await watch_at(self._visit, table, number)
            return SILENCE
        progress = "" if number is None else f" ({seats[number].progress()})"
        where = f"{short_name(name)} is at a table{progress}."
        return trouble(f"{where} Only those who finished there may watch.")

    async def _invite(self) -> Text:
        if not (key := await self._choose("Invite which?", "invite")).isdigit():
            return SILENCE
        if (player := self._list.picked(key).player) is None:
            return trouble("A guest cannot be invited.")
        rules = self._visit.services.config.rules
        return await sit_at(self._visit, await make_table(self._visit, [Seat(player)], rules))
