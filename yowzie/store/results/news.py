"""The news, worked out from the latest games whenever it is asked for.

No story gives away dice that somebody could still play. The sums cannot tell whether a table has
closed, so of a game there it tells only who beat whom, as the Rivals board does.
"""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, timedelta
from typing import Any

from yowzie import dates
from yowzie.store.boards import Named
from yowzie.store.database import Database
from yowzie.store.results.scope import Context, month_of
from yowzie.store.stories import Announcement, DailyPlace, Story, Topic

NEWS_DAYS = 7
# Wins and YOWZIEs are looked for among this many of the latest games, so a busy week costs no more.
_LATEST_GAMES = 300
_LATEST_AT_TABLES = 40
_MOST_OF_A_TOPIC = 4
_DAILY_PLACES = 3
_MOST_WINNERS = 50  # each story says that the place was shared

# A story's worth when it is fresh. It loses a little each day.
_WORTH = {
    Topic.RECORD: 90,
    Topic.CHAMPION: 95,
    Topic.DAILY: 85,
    Topic.SEASON: 100,
    Topic.CUP: 98,
    Topic.CUP_ROUND: 75,
    Topic.CHALLENGE: 70,
    Topic.BADGE: 45,
    Topic.TABLE: 55,
    Topic.YOWZIE: 50,
    Topic.NEWCOMER: 48,
    Topic.MATCH: 35,
}
_WORTH_OF_BEATING = {"oracle": 25, "shark": 10}
_PERSONAL = 20
_LOST_EACH_DAY = 8
# Each further story on a topic is worth less, so that the top of the news has variety.
_LOST_BY_REPEATING = 15


def announcements(db: Database) -> list[Announcement]:
    """What the sysop has announced and still stands, the newest first."""
    rows = db.rows(
        "SELECT id, text, made, until FROM announcements WHERE until > ? ORDER BY id DESC",
        dates.now().timestamp(),
    )
    return [
        Announcement(number, text, *(datetime.fromtimestamp(at, UTC) for at in moments))
        for number, text, *moments in rows
    ]


def news(
    context: Context, per_topic: int = _MOST_OF_A_TOPIC, more: Iterable[Iterator[Story]] = ()
) -> list[Story]:
    """The stories of the last week, and last month's champion. The best comes first.

    Asking for fewer of each topic is quicker, and suits a place that shows only the best.
    `more` has the stories of further topics.
    """
    reporter = Reporter(context, per_topic)
    topics = (
        reporter.records(),
        reporter.champion(),
        reporter.daily_places(),
        reporter.table_wins(),
        reporter.yowzies(),
        reporter.newcomers(),
        reporter.match_wins(),
        *more,
    )
    rated = []
    for stories in topics:
        for repeats, story in enumerate(sorted(stories, key=lambda s: -_worth(s, context.today))):
            rated.append((_worth(story, context.today) - _LOST_BY_REPEATING * repeats, story))
    return [story for _, story in sorted(rated, key=lambda pair: -pair[0])]


def daily_place(context: Context, day: date) -> DailyPlace | None:
    """Where the player's try of some day stands, if it is on the board."""
    return None if context.me is None else _daily_place(context, day, context.me)


def daily_tries(context: Context) -> str:
    """The tries on the board of day ?1, as a part of a query."""
    return f"FROM dailies WHERE {context.in_scope} AND day = ?1 AND best >= 0"


def _daily_place(context: Context, day: date, player: int) -> DailyPlace | None:
    tries = daily_tries(context)
    row = context.db.row(
        f"SELECT best, 1 + (SELECT count(*) {tries} AND best > mine.best),"
        f" (SELECT count(*) {tries} AND best = mine.best), (SELECT count(*) {tries}), streak"
        f" FROM dailies AS mine WHERE {context.in_scope}"
        " AND player = ?2 AND day = ?1 AND best >= 0",
        day.toordinal(),
        player,
    )
    if row is None:
        return None
    total, place, level, players, streak = row
    return DailyPlace(total, place, level > 1, players, streak)


def _worth(story: Story, today: date) -> int:
    worth = _WORTH[story.topic] + _WORTH_OF_BEATING.get(story.opponent, 0)
    if story.topic is Topic.DAILY:
        if story.mine:
            worth += _PERSONAL
        elif story.place != 1:
            worth -= _PERSONAL
    if story.other_is_me:
        worth += _PERSONAL
    return worth - _LOST_EACH_DAY * (today - story.day).days


class Reporter:
    """Finds the stories of each topic, the latest first."""

    def __init__(self, context: Context, most: int = _MOST_OF_A_TOPIC) -> None:
        self._context, self._db, self._most = context, context.db, most
        self._today = context.today.toordinal()
        self._this_week = f"day BETWEEN {self._today - NEWS_DAYS + 1} AND {self._today}"

    def records(self) -> Iterator[Story]:
        """The latest record, if it is recent. Those that it has overtaken are old news.

        In a later season it has the season's name, and the first is no news: any score would do.
        """
        rows = self._db.rows(
            "SELECT games.player, total, day FROM records CROSS JOIN games USING (seq)"
            f" WHERE {self._context.in_scope} AND day <= ? ORDER BY records.seq DESC LIMIT 2",
            self._today,
        )
        if not rows or rows[0][2] <= self._today - NEWS_DAYS:
            return
        season = self._db.value("SELECT name FROM seasons WHERE number > 1 ORDER BY number DESC")
        if season and len(rows) == 1:
            return
        (player, total, day), (holder, before, _) = rows[0], rows[-1]
        story = self.story(Topic.RECORD, day, player)._replace(
            score=total, title=season or "", key=str(total)
        )
        yield story if holder == player else self.against(story, holder)._replace(beaten=before)

    def champion(self) -> Iterator[Story]:
        last_day = self._context.today.replace(day=1) - timedelta(1)
        best = (
            f"SELECT player, best FROM standings WHERE {self._context.in_scope} AND month = ?"
            " ORDER BY best DESC, seq LIMIT 1"
        )
        for player, total in self._db.rows(best, month_of(last_day)):
            yield self.story(Topic.CHAMPION, last_day.toordinal(), player)._replace(score=total)

    def daily_places(self) -> Iterator[Story]:
        """Yesterday's first three, all who shared the win, and the player's own place."""
        context, yesterday = self._context, self._context.today - timedelta(1)
        top = self._db.rows(
            f"SELECT player {daily_tries(context)} ORDER BY best DESC, seq LIMIT ?2",
            yesterday.toordinal(),
            min(self._most, _DAILY_PLACES),
        )
        if self._most >= _DAILY_PLACES:
            tries = daily_tries(context)
            winners = f"SELECT player {tries} AND best = (SELECT max(best) {tries}) ORDER BY seq"
            top += self._db.rows(f"{winners} LIMIT {_MOST_WINNERS}", yesterday.toordinal())
        for player in dict.fromkeys([*(player for (player,) in top), context.me]):
            if top and player is not None and (at := _daily_place(context, yesterday, player)):
                yield self.story(Topic.DAILY, yesterday.toordinal(), player)._replace(
                    score=at.total, place=at.place, shared=at.shared, number=at.players
                )

    def table_wins(self) -> Iterator[Story]:
        latest = self._db.rows(
            "SELECT opponent, day FROM games INDEXED BY table_games WHERE mode = 'table'"
            f" ORDER BY seq DESC LIMIT {_LATEST_AT_TABLES}"
        )
        tables = (table for table, day in latest if 0 <= self._today - day < NEWS_DAYS)
        winners: set[int] = set()
        for table in dict.fromkeys(tables):
            seats = self._db.rows(
                "SELECT player, max(CASE WHEN conceded THEN -1 ELSE total END) AS points, day"
                " FROM games INDEXED BY games_by_table WHERE mode = 'table' AND opponent = ?"
                " AND id NOT IN removed AND day <= ? GROUP BY player"
                " ORDER BY points DESC, min(seq)",
                table,
                self._today,
            )
            if len(seats) < 2:
                continue
            (winner, *beaten), (best, second, *_), days = zip(*seats, strict=True)
            if best == second or winner in winners:
                continue
            story = self.story(Topic.TABLE, max(days), winner)
            named = next((player for player in beaten if player == self._context.me), beaten[0])
            yield self.against(story, named)._replace(number=len(beaten))
            winners.add(winner)
            if len(winners) == self._most:
                return

    def yowzies(self) -> Iterator[Story]:
        # A try at the daily dice can still be finished on the next day.
        safe = f"mode != 'table' AND (mode != 'daily' OR day < {self._today - 1})"
        rows = self._latest("total, yowzies", f"yowzies AND {safe}", "player")
        for player, day, total, count in rows:
            yield self.story(Topic.YOWZIE, day, player)._replace(score=total, number=count)

    def match_wins(self) -> Iterator[Story]:
        """Wins over the strongest opponents first."""
        won = "mode = 'versus' AND total > opponent_total"
        strongest = "opponent = 'oracle' DESC, opponent = 'shark' DESC,"
        rows = self._latest("total, opponent, opponent_total", won, "player, opponent", strongest)
        for player, day, total, opponent, its in rows:
            story = self.story(Topic.MATCH, day, player)
            yield story._replace(score=total, opponent=opponent, beaten=its)

    def newcomers(self) -> Iterator[Story]:
        """Players whose first game is recent, other than the one who asks."""
        rows = self._db.rows(
            f"SELECT player, day FROM tallies WHERE {self._context.in_scope} AND {self._this_week}"
            " AND player IS NOT ? ORDER BY day DESC, seq DESC LIMIT ?",
            self._context.me,
            self._most,
        )
        for player, day in rows:
            yield self.story(Topic.NEWCOMER, day, player)

    def _latest(self, figures: str, wanted: str, one_for: str, first: str = "") -> list[Any]:
        """The player, day and some figures of the latest wanted game of each group."""
        rows = self._db.rows(
            f"SELECT player, day, {figures}, max(seq) AS latest"
            " FROM games NOT INDEXED WHERE seq > coalesce("
            f"    (SELECT seq FROM games ORDER BY seq DESC LIMIT 1 OFFSET {_LATEST_GAMES}), -1"
            f") AND {wanted} AND {self._this_week} AND NOT practice AND id NOT IN removed"
            f" GROUP BY {one_for} ORDER BY {first} latest DESC LIMIT {self._most}"
        )
        return [row[:-1] for row in rows]

    def story(self, topic: Topic, day: int, player: int) -> Story:
        return Story(topic, date.fromordinal(day), self._named(player), player == self._context.me)

    def against(self, story: Story, player: int) -> Story:
        return story._replace(other=self._named(player), other_is_me=player == self._context.me)

    def _named(self, player: int) -> Named:
        return self._context.named([player])[player]
