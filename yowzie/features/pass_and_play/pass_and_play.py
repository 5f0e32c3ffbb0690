"""A game of pass and play, from the names to the final cards. It counts for nothing."""

from yowzie.features.beginning import BackToMenu, message_from
from yowzie.features.coach.replay import replay
from yowzie.features.offers import PARTY_ADDRESS, REMATCH
from yowzie.features.pass_and_play import views
from yowzie.features.pass_and_play.members import Members, ask_who_plays
from yowzie.features.pass_and_play.saved_party import SavedParty
from yowzie.features.pass_and_play.turn import PartyTurn
from yowzie.features.play.play import CAUGHT_UP, Play, left_saved
from yowzie.features.play.sources import Saving
from yowzie.features.visit import Visit
from yowzie.store.who import Doing
from yowzie.ui.actions import LEAVE
from yowzie.ui.text import SILENCE, Text

_SETTING_UP_AT = PARTY_ADDRESS.partition("/")[0]


async def run(visit: Visit, reopening: bool = False) -> Text:
    """Resume or begin a game, and play it. Returns what the menu should say afterwards.

    `reopening` goes straight back to the latest game, even if it is over, as a reload must.
    """
    with visit.doing(Doing("at pass and play")):
        return await message_from(_PassAndPlay(visit).run(reopening))


class _PassAndPlay:
    """The screens of pass and play. Each step raises BackToMenu if the party leaves."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._call = visit, visit.call
        self._saved = SavedParty(visit.services, visit.account)
        self._moved_elsewhere = False  # the party has yet to be told that

    async def run(self, reopening: bool) -> Text:
        if not (await self._saved.load() and (reopening or await self._resumes())):
            await self._set_up()
        with self._visit.at(PARTY_ADDRESS):
            while True:
                await self._play_out()
                key = await self._show_the_cards()
                if key in REMATCH.keys:
                    await self._begin(self._saved.party.members)
                elif key in views.OTHER_PLAYERS.keys:
                    await self._set_up()
                else:
                    return SILENCE

    async def _resumes(self) -> bool:
        if self._saved.party.over:
            return False
        key = await self._call.hotkey(views.resuming_view(self._saved.party))
        if key in LEAVE:
            raise BackToMenu
        return key not in views.START_ANEW.keys

    async def _set_up(self) -> None:
        """Begin a game for whoever is named. Until then a saved one stays as it is."""
        last = self._saved.last_loaded
        with self._visit.at(_SETTING_UP_AT):
            members = await ask_who_plays(self._visit, last.members if last else ())
        if members is None:
            raise BackToMenu
        await self._begin(members)

    async def _begin(self, members: Members) -> None:
        self._moved_elsewhere = await self._saved.begin(members) is Saving.CAUGHT_UP

    async def _play_out(self) -> None:
        """Play the turns that are left, if any are, and tell how the last went."""
        saved = self._saved
        if saved.party.over:
            return
        while not saved.party.over:
            party = saved.party
            if party.games[party.up].roll > 1 or party.held is not None:
                await self._play_a_turn(throwing=False)
            elif await self._hand_over():
                # Noting that none is held brings a reload back to the dice.
                await saved.hold(saved.party.held or frozenset())
                await self._play_a_turn(throwing=True)
        self._visit.results.append(f"Pass and play: {views.result_of(saved.party)}")
        view = views.game_over_view(saved.party)
        if await self._call.hotkey(view._replace(message=self._message(view.message))) in LEAVE:
            raise BackToMenu

    async def _hand_over(self) -> bool:
        """Wait until the next player is ready. Returns whether it is still their turn."""
        party = self._saved.party
        view = views.handover_view(party)
        view = view._replace(message=self._message(view.message))
        while (key := await self._call.hotkey(view)) in views.CARDS.keys:
            await self._call.hotkey(views.cards_so_far_view(party))
        if key in LEAVE:
            raise BackToMenu(left_saved(self._visit.account))
        await self._saved.load()
        self._moved_elsewhere = self._saved.party.games != party.games
        return not self._moved_elsewhere

    async def _play_a_turn(self, throwing: bool) -> None:
        turn = PartyTurn(self._saved)
        await Play(self._visit, turn, self._message(SILENCE)).run(throwing)
        if not turn.is_over:
            raise BackToMenu(left_saved(self._visit.account))
        self._moved_elsewhere = turn.moved_elsewhere

    async def _show_the_cards(self) -> str:
        """Show everybody's card, and any replays that are asked for. Returns the next key."""
        party, coach = self._saved.party, self._visit.services.coach
        view = views.final_cards_view(party, [await coach.review(game) for game in party.games])
        while (key := await self._call.hotkey(view)).isdigit():
            await replay(self._visit, party.games[int(key) - 1], party.members[int(key) - 1].name)
        return key

    def _message(self, usual: Text) -> Text:
        moved, self._moved_elsewhere = self._moved_elsewhere, False
        return CAUGHT_UP if moved else usual
