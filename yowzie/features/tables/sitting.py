"""Sitting at a table: one's own game, watching the rest, and the cards at the end."""

from contextlib import suppress
from functools import partial

from yowzie.dialog.keyboard import Navigated
from yowzie.features.badges import new_badges
from yowzie.features.coach.replay import replay
from yowzie.features.coach.review import look_over
from yowzie.features.offers import REMATCH, may_rematch
from yowzie.features.play import prompts
from yowzie.features.play.play import Play
from yowzie.features.play.talk import talk
from yowzie.features.tables import muting, results, stakes
from yowzie.features.tables.cards import cards_of, verdict
from yowzie.features.tables.freeing import close_to_newcomers
from yowzie.features.tables.table_game import TableGame
from yowzie.features.tables.waiting import WITHDRAW, is_untaken, withdraw
from yowzie.features.visit import Visit
from yowzie.features.watch import STOP, NothingToWatch, area_of, watching_view
from yowzie.game.seats import Seated, Where
from yowzie.rules.game import Game
from yowzie.store import table_making, tables
from yowzie.store.errors import StoreError
from yowzie.store.modes import DUEL, Mode, Stakes
from yowzie.store.results.badges import earned_by_game
from yowzie.store.table import Table
from yowzie.store.who import Doing
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.fitting import short_name
from yowzie.ui.game_parts import RivalCard
from yowzie.ui.parts import Link, Part
from yowzie.ui.text import SILENCE, Text, Tone, good, trouble
from yowzie.ui.view import View

_CLOSE = actions.letter("c", "close to newcomers")


class _Onlooker:
    """Which seat a player is watching. With no seat to stay on, it is whoever is playing."""

    def __init__(self, stays_on: int | None = None) -> None:
        self._stays = stays_on is not None
        self.seat = stays_on  # None if there is nobody to watch
        self.others: list[int] = []  # who are playing here now

    def follow(self, seats: list[Seated]) -> None:
        here = [n for n, seat in enumerate(seats) if seat.playing and seat.where is Where.HERE]
        if not self._stays and self.seat not in here:
            self.seat = here[0] if here else None
        self.others = [n for n in here if n != self.seat]

    def turn_to_the_next(self) -> None:
        later = [n for n in self.others if self.seat is None or n > self.seat]
        self.seat = min(later or self.others)


class Sitting:
    """One stay at one table, from the player's next move until they leave it."""

    def __init__(self, visit: Visit, source: TableGame) -> None:
        self._visit, self._source, self._live = visit, source, source.live
        self._message = SILENCE
        self._seats: list[Seated] = []  # as the cards last showed them

    async def run(self) -> Text | Table:
        """Play, watch and show the end. Returns what to say, or the table for a rematch."""
        visit, source = self._visit, self._source
        to_play = not (source.saved.game.over or self._live.table.closed)
        if to_play:
            with visit.doing(Doing("playing at a table", Mode.TABLE, self._live.id)):
                await Play(visit, source).run()
            if not (source.saved.game.over or self._live.table.closed):
                return good("Your game is saved.")
        try:
            await source.post()
            await visit.count_waiting()
        except StoreError as error:
            return trouble(f"Your game is kept, but is not posted yet: {error}.")
        table = self._live.table
        was_for_some = table.is_a_challenge or len(table.seats) > 1
        if table.closed and table.is_deserted and was_for_some and not source.saved.game.over:
            await self._mark_seen()
            return Text((await results.result_of(visit, table)).sentence, Tone.KEY)
        game, just_finished = source.saved.game, to_play and source.saved.game.over
        with visit.doing(Doing("finished, at a table", None, self._live.id)):
            if just_finished:
                visit.account.note_game()
                visit.results.append(f"You scored {game.card.total} at a table.")
                await self._watch(_Onlooker())
            key = await self._end()
            if just_finished and key == Key.ENTER:
                key = await look_over(visit, game, await self._rematch())
        return self._live.table if key in REMATCH.keys else SILENCE

    async def watch_seat(self, number: int) -> None:
        await self._watch(_Onlooker(stays_on=number))

    async def _watch(self, onlooker: _Onlooker) -> None:
        """Show others' games until the player stops, or there is none to show."""
        visit, source, changes = self._visit, self._source, self._live.changes
        my_card = RivalCard("You", source.saved.game.card)
        aside = f"Final score: {my_card.card.total}. Now you can watch the others finish."
        shown: Game | None = None

        async def view() -> View:
            nonlocal shown
            seats = await self._live.seen_by(visit.account.player)
            onlooker.follow(seats)
            if onlooker.seat is None or not (game := seats[onlooker.seat].game):
                raise NothingToWatch
            if game != shown:
                shown = game
                visit.call.stay_awake()
            state, area = await source.state(), area_of(seats[onlooker.seat].name, game)
            card = area.card._replace(rival=my_card)
            area = area._replace(card=card, side=state.side, talk=state.talk, aside=aside)
            offered = [STOP]
            if onlooker.others:
                offered.append(prompts.OTHER_RIVAL)
            if state.talk:
                offered.append(prompts.SAY)
            return watching_view(area)._replace(actions=tuple(offered), message=self._message)

        async def while_saying() -> View:
            try:
                return await view()
            except NothingToWatch:
                return await self._cards_view()

        with suppress(NothingToWatch):
            while True:
                key, _ = await visit.choose(view, changes)
                self._message = SILENCE
                if key in prompts.SAY.keys:
                    self._message = await talk(visit.call, source, changes, while_saying)
                elif key in prompts.OTHER_RIVAL.keys:
                    onlooker.turn_to_the_next()
                else:
                    return

    async def _rematch(self) -> actions.Actions:
        """The action for a rematch, if one can be had. It says if that would be rated."""
        visit, table = self._visit, self._live.table
        others = [
            s for n, s in enumerate(table.seats) if n != self._source.number and not s.declined
        ]
        has_rivals = others or (table.for_anybody and not table.is_a_challenge)
        if not (has_rivals and may_rematch(visit)):
            return ()
        player, storage = visit.account.login.player, visit.services.storage
        if made := await storage.read(table_making.rematch_to_join, table.id, player):
            its = (await visit.services.tables.load(made)).stakes
        else:
            people = [seat.player for seat in others if seat.player]
            its = await stakes.of_a_new_table(visit, people, table.start.rules.name)
        return (REMATCH._replace(label="rated rematch") if its is Stakes.RATED else REMATCH,)

    async def _mark_seen(self) -> None:
        if self._live.table.seats[self._source.number].new_result:
            with suppress(StoreError):  # then they are told again
                player = self._visit.account.login.player
                await self._visit.services.storage.write(tables.mark_seen, self._live.id, player)

    async def _verdict(self, seats: list[Seated], briefly: bool) -> Text:
        """Where the player stands, and what that does to their rating."""
        table = self._live.table
        if await results.was_cut_short(self._visit, table):
            return Text("This cup duel was cut short, so it is a draw.", Tone.KEY)
        stand = verdict(
            seats, table.has_room or table.awaits_a_cup_rival, table.stakes is Stakes.CUP
        )
        if table.is_deserted and self._source.saved.game.over:
            return stand._replace(text=f"{stand.text} It is kept in My games, unranked.")
        if is_untaken(table):
            total = self._source.saved.game.card.total
            stand = stand._replace(text=f"Final score: {total}. Your challenge is open.")
        if table.closed:
            with suppress(StoreError):  # a rival's last move closes it before their game is posted
                await self._visit.services.tables.settle()
        rating = await results.rating_at(self._visit, table)
        about = results.about_the_rating(table, rating, briefly)
        with suppress(StoreError):
            question = partial(earned_by_game, game_id=self._source.saved.id)
            if earned := await self._visit.ask_briefly(question):  # which is worth a second row
                about += f" {new_badges(earned, columns=36)}"
        return stand._replace(text=f"{stand.text} {about}")

    def _other_actions(self) -> actions.Actions:
        table = self._live.table
        offered = []
        if muting.people_at([table], self._visit.account.login.player):
            offered.append(muting.MUTE)
        if table.has_room and table.people > DUEL and self._source.number == 0:
            briefly = self._visit.call.display.short_of_room
            offered.append(_CLOSE._replace(label="close") if briefly else _CLOSE)
        if is_untaken(table):
            offered.append(WITHDRAW)
        return tuple(offered)

    async def _end(self) -> str:
        """Show the cards as they fill. Returns the key that leaves them."""
        call, changes = self._visit.call, self._source.changes  # no roll shows on the cards
        await self._mark_seen()
        while True:
            # A result that comes in now is seen only if somebody is there to answer the screen.
            try:
                key, _ = await self._visit.choose(self._cards_view, changes)
            except Navigated:
                await self._mark_seen()
                raise
            await self._mark_seen()
            self._message = SILENCE
            if key in prompts.SAY.keys:
                self._message = await talk(call, self._source, changes, self._cards_view)
            elif key in muting.MUTE.keys:
                self._message = await muting.mute_somebody(self._visit, [self._live.table])
            elif key in _CLOSE.keys:
                await close_to_newcomers(self._visit, self._live.id)
            elif key in WITHDRAW.keys:
                self._message = await withdraw(self._visit, self._live.id)
            elif not key.isdigit():
                return key
            elif (seat := self._seats[int(key) - 1]).playing and not seat.mine:
                await self.watch_seat(int(key) - 1)
            elif seat.game and seat.game.over:
                await replay(self._visit, seat.game, None if seat.mine else seat.name)
            else:
                self._message = trouble(f"{short_name(seat.name)} has no game to show.")

    async def _cards_view(self) -> View:
        before, seats = self._seats, await self._live.seen_by(self._visit.account.player)
        self._seats = seats
        if [seat.game for seat in seats] != [seat.game for seat in before]:
            self._visit.call.stay_awake()
        reviews = [
            await self._live.review_of(seat.game) if seat.game and seat.game.over else None
            for seat in seats
        ]
        said, link = self._source.talk(), self._source.link()
        parts: list[Part] = [cards_of(seats, reviews)]
        parts += [said] if said else []
        parts += [Link(link, extra=bool(said and said.lines))] if link else []
        live = any(seat.playing for seat in seats)
        offered = (
            actions.go_on("go on"),
            *await self._rematch(),
            actions.numbers(len(seats), "watch" if live else "replay"),
            *([prompts.SAY] if said else []),
            *self._other_actions(),
            actions.leave(),
        )
        # On a fixed screen, a second row of message would cover the talk or the link.
        briefly = self._visit.call.display.short_of_room and bool(link or (said and said.lines))
        message = self._message if self._message.text else await self._verdict(seats, briefly)
        return View("The table", parts, offered, message=message)
