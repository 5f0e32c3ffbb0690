"""The one line of news that a player gets on arrival."""

from datetime import date
from typing import NamedTuple

from yowzie.screens import words
from yowzie.store.boards import Front
from yowzie.store.players import Profile
from yowzie.store.saved import SavedGame


class News(NamedTuple):
    text: str
    once: str = ""  # a name for news that is told only once


def news_for(profile: Profile, front: Front, daily: SavedGame | None, today: date) -> News | None:
    stories = []
    if front.record_lost_in and front.record:
        text = (
            f"Your record fell! {words.player(front.record)} has it now, with {front.record.best}."
        )
        stories.append(News(text, f"record {front.record_lost_in}"))
    if front.won_yesterday is not None:
        text = f"You won yesterday's daily dice, with {front.won_yesterday}!"
        stories.append(News(text, f"won before {today}"))
    if not front.played_today and not (daily and daily.day >= today and daily.game.over):
        stories.append(News("Today's dice are waiting: press D."))
    return next((story for story in stories if story.once not in profile.heard), None)


def heard(news: News, profile: Profile) -> Profile:
    """Only the latest news of each kind needs remembering."""
    kind = news.once.split()[0]
    return profile._replace(
        heard=(*(n for n in profile.heard if not n.startswith(kind)), news.once)
    )
