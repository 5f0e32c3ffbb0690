"""The whole news, with the stories that a door's menu does without, and what of it is sent out."""

from collections.abc import Iterator
from datetime import date, timedelta

from yowzie import dates
from yowzie.store import cups, players, saved_games, table_lists
from yowzie.store.results import badges
from yowzie.store.results.news import NEWS_DAYS, Reporter, daily_tries, news
from yowzie.store.results.scope import Context
from yowzie.store.results.seasons import seasons
from yowzie.store.stories import Story, Topic
from yowzie.store.table import made_at

_MOST_CHALLENGES = _MOST_BADGES = 4
# So many of the latest are looked at, since one player may have several.
_LOOKED_AT = 40
_MOST_WINNERS = 3  # of one day; each story says that the place was shared


def whole_news(context: Context, cup: bool) -> list[Story]:
    """Every story of the last week, the best first. `cup` says whether there is one."""
    return news(context, more=[*_club_stories(context, cup), _badges(context)])


def headlines(context: Context, cup: bool) -> list[Story]:
    """The stories for the feed and the webhook. Ask as nobody, so that they are a guest's."""
    reporter = Reporter(context)
    club = (story for stories in _club_stories(context, cup) for story in stories)
    return [*reporter.records(), *reporter.champion(), *_winners(context, reporter), *club]


def _club_stories(context: Context, cup: bool) -> list[Iterator[Story]]:
    reporter = Reporter(context)
    of_the_cup = [_cup_champions(context), _cup_round(context, reporter)] if cup else []
    return [_challenges(context, reporter), _new_season(context), *of_the_cup]


def _first_day(context: Context) -> date:
    return context.today - timedelta(NEWS_DAYS - 1)


def _winners(context: Context, reporter: Reporter) -> Iterator[Story]:
    """Who won the daily dice on each of the last days, once no late try can change that."""
    tries = daily_tries(context)
    winners = (
        f"SELECT player, best, seq, count(*) OVER (), (SELECT count(*) {tries})"
        f" {tries} AND best = (SELECT max(best) {tries}) ORDER BY seq LIMIT {_MOST_WINNERS}"
    )
    for ago in range(1, NEWS_DAYS + 1):
        day = context.today - timedelta(ago)
        if not dates.has_closed(day, context.today) and saved_games.a_try_is_open(context.db, day):
            continue
        for player, best, seq, level, played in context.db.rows(winners, day.toordinal()):
            yield reporter.story(Topic.WINNER, day.toordinal(), player)._replace(
                score=best, shared=level > 1, number=played, key=context.id_of(seq)
            )


def _challenges(context: Context, reporter: Reporter) -> Iterator[Story]:
    """The listed challenges that wait for a taker. A player's of one day count as one story."""
    asker = next(iter(players.where(context.db, "id = ?", context.me)), None)
    makers: set[int] = set()
    for challenge in table_lists.open_challenges(context.db, asker, _LOOKED_AT):
        maker = players.find(context.db, challenge.maker)
        if maker is not None and maker not in makers and len(makers) < _MOST_CHALLENGES:
            makers.add(maker)
            day = dates.day_of(challenge.made_at).toordinal()
            yield reporter.story(Topic.CHALLENGE, day, maker)._replace(key=str(maker))


def _cup_champions(context: Context) -> Iterator[Story]:
    for title in cups.champions(context.db, _first_day(context)):
        mine = players.find(context.db, title.champion.player) == context.me
        yield Story(Topic.CUP, title.day, title.champion, mine, number=title.entrants)


def _cup_round(context: Context, reporter: Reporter) -> Iterator[Story]:
    """The round that is being played, by its first duel: the first entrant's, or the leaders'."""
    first = context.db.row(
        "SELECT round, table_id FROM cups JOIN cup_duels USING (week, round)"
        " WHERE ends_at > ? ORDER BY cup_duels.id LIMIT 1",
        dates.now().timestamp(),
    )
    if first is None:
        return
    number, table_id = first
    seated = "SELECT player FROM seats WHERE table_id = ? AND player IS NOT NULL ORDER BY seat"
    player, *rivals = context.db.column(seated, table_id)
    day = dates.day_of(made_at(table_id))
    story = reporter.story(Topic.CUP_ROUND, day.toordinal(), player)._replace(
        number=number, key=str(number)
    )
    yield reporter.against(story, rivals[0]) if rivals else story


def _new_season(context: Context) -> Iterator[Story]:
    new, old, *_ = (*seasons(context), None, None)
    if new and old and new.began and _first_day(context) <= new.began <= context.today:
        story = Story(Topic.SEASON, new.began, None, title=new.name, key=str(new.number))
        won = old.champion
        yield story._replace(who=won.who, mine=won.mine, score=won.figure) if won else story


def _badges(context: Context) -> Iterator[Story]:
    """The latest badge of each of a few players."""
    awards = badges.earned_since(context, _first_day(context), _LOOKED_AT)
    for who in list(dict.fromkeys(award.who for award in awards))[:_MOST_BADGES]:
        award = next(each for each in awards if each.who == who)
        yield Story(Topic.BADGE, award.day, who, award.mine, title=award.badge.name)
