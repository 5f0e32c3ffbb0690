"""The main menu: the daily dice, the games that wait, a tile for each choice, and the leaders."""

from yowzie.ui.html import pictures
from yowzie.ui.html.markup import (
    Accepted,
    announced,
    class_names,
    escaped,
    inline,
    optional,
    paragraph,
    pickable,
    prose,
    tag,
)
from yowzie.ui.parts import MOTTO, Choice, DailyDice, Leader, Menu, Today, Waiting
from yowzie.ui.text import Name, Text, Tone

_DAYS_SHOWN = 7


def render(menu: Menu, accepted: Accepted) -> str:
    # While the menu asks a question, an answer may have the same key as one of its choices.
    if not all(choice.key in accepted for choice in menu.choices if choice.key):
        accepted = frozenset()
    waiting = "".join(map(_waiting, menu.waiting))
    tiles = "".join(_tile(choice, accepted) for choice in menu.choices)
    first = announced(menu.caution) + (_daily(menu.daily, accepted) if menu.daily else "")
    first += optional("section", waiting and tag("h2", "Your move") + waiting, "panel waiting")
    today = tag("h2", "Today") + (_today(menu.today) if menu.today else "")
    today += optional("div", "".join(_button(each, accepted) for each in menu.aside), "commands")
    top = _welcome(menu, menu.begin, accepted) if menu.begin else _board(menu)
    places = "".join(_button(_with_an_urgent_state(each), accepted) for each in menu.places)
    first += tag("div", tiles, "tile-grid") + optional("div", places, "commands places")
    top += optional("div", announced(menu.announcement), "panel")
    columns = tag("div", first) + tag("section", today, "panel")
    return top + tag("div", columns, "menu")


def _with_an_urgent_state(choice: Choice) -> Choice:
    """A choice with its state only if that calls for action, since its button is small."""
    return choice if choice.tone is Tone.KEY else choice._replace(state="")


def _board(menu: Menu) -> str:
    """A line about the site."""
    record = menu.today.record if menu.today else None
    facts = (
        menu.board_name and inline(Name(menu.board_name)),
        f"{menu.callers} on now" if menu.callers > 1 else "",
        record and f"High score {record.score} by {inline(Name(record.name))}",
    )
    return optional("p", " · ".join(filter(None, facts)), "advice")


def _welcome(menu: Menu, begin: Choice, accepted: Accepted) -> str:
    """What a newcomer sees first."""
    content = pictures.word("YOWZIE") + paragraph(MOTTO)
    content += paragraph(Name(menu.board_name) if menu.board_name else "", "caption")
    content += _button(begin, accepted, "main")
    content += tag("a", "Have a name, or want one?", href="signin", data_sign_in="")
    return tag("div", content, "felt masthead")


def _button(choice: Choice, accepted: Accepted, classes: str = "", unseen: str = "") -> str:
    """A choice as a button. A screen reader is told `unseen` before its label."""
    content = optional("span", escaped(unseen), "unseen") + inline(choice.label)
    content += optional("small", escaped(choice.state), class_names(key=choice.tone is Tone.KEY))
    return pickable(choice.key, accepted, content, class_names("button", classes))


def _daily(daily: DailyDice, accepted: Accepted) -> str:
    unlit = 0 if daily.played else 1  # today
    lit = min(daily.streak, _DAYS_SHOWN - unlit)
    days = tag("i", "", "lit") * lit + tag("i") * unlit
    streak = optional("span", days if lit else "", "streak", aria_hidden="true")
    play, *others = daily.buttons
    buttons = _button(play, accepted, "" if daily.played else "main", f"{daily.title}: ")
    buttons += "".join(_button(each, accepted, "main" if daily.played else "") for each in others)
    facts = " · ".join(tag("span", escaped(fact)) for fact in daily.facts)
    content = tag("h2", escaped(daily.title))
    content += tag("p", tag("strong", "The same dice for everybody") + streak, "pitch")
    content += tag("p", facts, "facts") + tag("div", buttons, "buttons")
    return tag("section", content, "daily")


def _waiting(game: Waiting) -> str:
    what = tag("span", f"{prose(game.name)} {tag('small', escaped(game.state), 'quiet')}")
    return tag("a", f"{what} {tag('b', escaped(game.button))}", href=game.address)


def _tile(choice: Choice, accepted: Accepted) -> str:
    """A choice, over its state or else over what it does."""
    tone = Tone.QUIET if choice.tone is Tone.TEXT or not choice.state else choice.tone
    under = optional("small", inline(Text(choice.state or choice.about, tone)))
    content = f"{tag('b', inline(choice.label))} {under}"
    if choice.link and accepted:
        return tag("a", content, "tile", href=choice.link)
    return pickable(choice.key, accepted, content, "tile")


def _today(today: Today) -> str:
    def line(what: str, leader: Leader) -> str:
        name = inline(Name(leader.name, Tone.GOOD if leader.mine else None))
        who = tag("span", f"{name} {tag('small', what, 'quiet')}")
        return tag("li", f"{who} {tag('b', str(leader.score))}")

    lines = "".join(line(f"daily dice, #{leader.rank}", leader) for leader in today.daily)
    lines += line("this month", today.month) if today.month else ""
    lines += line("high score", today.record) if today.record else ""
    record = "" if today.record else paragraph("No high score yet. Set one!")
    stories = "".join(paragraph(story, "story") for story in today.stories)
    return optional("ul", lines, "standings") + record + stories
