"""Running totals over the score file: all that the boards need, without keeping the games."""

from collections import deque
from datetime import date, datetime, timedelta

from yowzie.rules.boxes import BOXES
from yowzie.rules.card import HIGHEST_TOTAL
from yowzie.store.names import Player, Via, fold, tidy
from yowzie.store.records import Record

SKILL_GAMES = 10
_BOX_COUNT = len(BOXES)


class Standing:
    """One player's games over some stretch of time."""

    __slots__ = ("best", "day", "games", "order", "points")

    def __init__(self, total: int, day: date, order: int) -> None:
        self.best = self.points = total
        self.day = day  # of the best game
        self.order = order  # its place in the file: of equal scores, the earlier ranks higher
        self.games = 1

    def rank_key(self) -> tuple[int, int]:
        return -self.best, self.order


class Entrant:
    """One player, under whatever spellings."""

    __slots__ = ("losses", "matches", "player", "record_lost_in")

    def __init__(self, player: Player) -> None:
        self.player = player
        self.losses: deque[float] = deque(maxlen=SKILL_GAMES)
        self.matches: dict[str, list[int]] = {}  # by opponent: won, lost, drawn
        self.record_lost_in = ""  # the id of the game that took their record


Standings = dict[Entrant, Standing]
Month = tuple[int, int]  # with its year first


class Tally:
    def __init__(self, removed: set[str], today: date) -> None:
        self.ids = set(removed)  # a game whose id is in here is not counted again
        self.counted = 0
        self.namesakes: dict[str, dict[Via, Entrant]] = {}
        self.all_time: Standings = {}
        # Of months before the last, only the champion is ever asked for.
        self._last_month = (today.replace(day=1) - timedelta(1)).timetuple()[:2]
        self.months: dict[Month, Standings] = {}
        self.champions: dict[Month, tuple[Entrant, Standing]] = {}
        self.days: dict[date, dict[Entrant, int]] = {}  # daily dice, in the order played
        self.record_holder: Entrant | None = None
        self.record_id = ""
        self._record = -1
        self._spellings: dict[tuple[str, str], Entrant] = {}

    def find(self, player: Player | None) -> Entrant | None:
        return player and self.namesakes.get(fold(player.name), {}).get(player.via)

    def add(self, game: Record) -> None:
        """Count one line. If it is damaged this raises, having counted nothing.

        It runs for every game on file whenever a door starts, hence the few calls.
        """
        game_id, total, lost, mode = game["id"], game["total"], game["lost"], game["mode"]
        if not (
            type(game_id) is str
            and type(total) is int
            and 0 <= total <= HIGHEST_TOTAL
            and len(game["boxes"]) == _BOX_COUNT
            and 0 <= lost < 10_000
        ):
            raise ValueError("not a game")
        if game_id in self.ids:
            return
        if mode == "daily":
            day = date.fromisoformat(game["day"])
        else:
            day = date.fromtimestamp(datetime.fromisoformat(game["ended"]).timestamp())
        spelling = game["via"], game["name"]
        entrant = self._spellings.get(spelling) or self._entrant(*spelling)
        if game["practice"] is True:
            self.ids.add(game_id)
            return
        if mode == "versus":
            lead = total - game["opponent_total"]
            results = entrant.matches.setdefault(game["opponent"], [0, 0, 0])
            results[0 if lead > 0 else 1 if lead < 0 else 2] += 1

        self.ids.add(game_id)
        self.counted += 1
        entrant.losses.append(lost)
        self._enter(self.all_time, entrant, total, day)
        month = day.year, day.month
        if month >= self._last_month:
            self._enter(self.months.setdefault(month, {}), entrant, total, day)
        if month not in self.champions or total > self.champions[month][1].best:
            self.champions[month] = entrant, Standing(total, day, self.counted)
        if mode == "daily":
            self.days.setdefault(day, {}).setdefault(entrant, total)
        if total > self._record:
            if self.record_holder:
                self.record_holder.record_lost_in = game_id
            entrant.record_lost_in = ""
            self.record_holder, self.record_id, self._record = entrant, game_id, total

    def _enter(self, standings: Standings, entrant: Entrant, total: int, day: date) -> None:
        standing = standings.get(entrant)
        if standing is None:
            standings[entrant] = Standing(total, day, self.counted)
            return
        standing.games += 1
        standing.points += total
        if total > standing.best:
            standing.best, standing.day, standing.order = total, day, self.counted

    def _entrant(self, via: str, name: str) -> Entrant:
        player = Player(Via(via), tidy(name))
        if not player.name:
            raise ValueError("no name")
        namesakes = self.namesakes.setdefault(fold(player.name), {})
        entrant = self._spellings[via, name] = namesakes.setdefault(player.via, Entrant(player))
        return entrant
