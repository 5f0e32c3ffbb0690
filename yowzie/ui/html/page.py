"""A view as the regions of a web page, each rendered again only when what it shows has changed."""

from collections.abc import Callable
from typing import NamedTuple

from yowzie.ui.actions import SIDE_STEPS, Actions, accepted
from yowzie.ui.game_parts import FinalScore, GameArea, Standings, Talk
from yowzie.ui.html import controls, game, header, parts
from yowzie.ui.html.markup import Accepted, announced, inline, keys_in
from yowzie.ui.parts import Tabs
from yowzie.ui.text import SILENCE, Text, Tone
from yowzie.ui.view import Purpose, Status, View


class _Region(NamedTuple):
    source: object  # the function and the arguments that made it
    html: str
    keys: frozenset[str]  # that it has buttons for


class Page:
    """What one page shows. Its regions are `part0`, `part1` and so on, and those of its frame."""

    def __init__(self) -> None:
        self.part_count = 0
        self._regions: dict[str, _Region] = {}
        self._changed: dict[str, str] = {}
        self._offered: set[str] = set()  # the keys that the view's parts have buttons for
        self._buttons: tuple[object, controls.Buttons] | None = None

    def update(self, view: View, status: Status, address: str = "") -> dict[str, str]:
        """Show a view at an address. Returns the HTML of each changed region, by its name."""
        parts_before, self.part_count = self.part_count, 0
        self._changed, self._offered = {}, set()
        self._put("logo", header.logo)
        place = header.place_of(view, address)
        self._put("nav", header.nav, place, status.waiting, status.has_a_cup)
        self._put("title", header.title, view.title, header.is_the_menu(view))
        self._put("status", header.status, status.name, status.guest)
        self._put("warning", inline, status.warning)
        keys, area = accepted(view.actions), None
        talk = None
        for part in view.parts:
            if isinstance(part, GameArea):
                area, talk = part, part.talk
                self._add_game(area, view, keys)
            elif isinstance(part, Talk):
                talk = part
            else:
                self._add_part(parts.render, part, keys)
        if area is None:
            self._put("side", str)
        self._put("openers", header.openers, *_to_open(area))
        # It has a region to itself, so that nothing displaces what is being typed in it.
        if talk:
            self._offered |= self._put("talk", game.talk, talk, keys).keys
        else:
            self._put("talk", str)
        for number in range(self.part_count, parts_before):
            del self._regions[f"part{number}"]
        self._put_controls(view, area, keys)
        return self._changed

    def _add_game(self, area: GameArea, view: View, keys: Accepted) -> None:
        top, card, cheer = area.top, area.card, ""
        if isinstance(top, FinalScore):
            self._add_part(game.progress, card.game, card.owner, card.rival, None)
            self._add_part(game.final_score, top)
        else:
            self._add_part(game.progress, card.game, card.owner, card.rival, top._replace(tags=()))
            self._add_part(game.throw, top, keys)
            cheer = top.cheer
        message, aside = view.message, area.aside
        if card.pickable and area.side is None:  # a phone has no button to show an aside alone
            message, aside = message if message.text else Text(aside, Tone.KEY), ""
        lines = message, area.caption, cheer, area.scored, game.latest_news(area), area.tip
        self._add_part(game.notice, *lines)
        self._add_part(game.score_card, card, game.in_play(area, keys))
        beside = area.side, card.rival, aside, area.link
        self._offered |= self._put("side", parts.beside_a_game, *beside, keys).keys

    def _put_controls(self, view: View, area: GameArea | None, keys: Accepted) -> None:
        field = view.field if view.field and view.field.purpose is not Purpose.MOVE else None
        playing = False
        if area and not isinstance(area.top, FinalScore) and game.in_play(area, keys):
            playing, card = True, area.card
            self._offered |= self._put("answers", game.moves, card.game, area.top, card.picked).keys
            self._offered |= {" "}  # also while Roll is disabled
        source = _needing_buttons(view), self._offered, field, playing
        if self._buttons is None or self._buttons[0] != source:
            self._buttons = source, controls.buttons(*source)
        back, commands, answers = self._buttons[1]
        self._put("back", str, back)
        self._put("commands", str, commands)
        if not playing:
            self._put("answers", str, answers)
        self._put("message", announced, SILENCE if area else view.message)
        # A prompt heads a field or buttons. Under a list of things to click, it would head nothing.
        prompt = view.prompt if not playing and (field or answers) else ""
        self._put("question", controls.question, prompt, view.advice, field)

    def _add_part(self, render: Callable[..., str], *arguments: object) -> None:
        self._offered |= self._put(f"part{self.part_count}", render, *arguments).keys
        self.part_count += 1

    def _put(self, name: str, render: Callable[..., str], *arguments: object) -> _Region:
        """Fill a region, unless the same function has already filled it from the same arguments."""
        old, source = self._regions.get(name), (render, arguments)
        if old and old.source == source:
            return old
        html = render(*arguments)
        if old is None or old.html != html:
            self._changed[name] = html
        new = self._regions[name] = _Region(source, html, keys_in(html))
        return new


def _to_open(area: GameArea | None) -> tuple[str, bool, bool]:
    """For `header.openers`: the name of a game's panel, and whether it has a link, and talk."""
    if area is None or not area.card.pickable:
        return "", False, False
    side = ""
    if area.side and not area.side.extra:
        side = "Standings" if isinstance(area.side, Standings) else area.side.title
    return side, bool(area.link), area.talk is not None


def _needing_buttons(view: View) -> Actions:
    """A view's actions, less Left and Right if it has tabs, which go wherever those do."""
    if not any(isinstance(part, Tabs) for part in view.parts):
        return view.actions
    return tuple(each for each in view.actions if each.keys != tuple(SIDE_STEPS))
