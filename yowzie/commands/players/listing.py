"""yowzie players list, and games."""

from argparse import Namespace
from datetime import UTC, date, datetime

from yowzie import dates
from yowzie.commands.players.desk import Desk, by_key
from yowzie.store import bans
from yowzie.store.files import Stamp
from yowzie.store.folder import PlayerFiles
from yowzie.store.index import roster
from yowzie.store.index.queries import Boards
from yowzie.store.names import Realm
from yowzie.store.players import last_seen
from yowzie.terminal import glyphs


def players(desk: Desk, args: Namespace) -> None:
    listed = [player for player in desk.listed if args.via in (None, player.realm)]
    if not listed:
        print(f"There are no {args.via} players." if args.via else "There are no players yet.")
        return
    figures = {player.key: pair for player, pair in desk.scores.ask(Boards.entrants).items()}
    activity = desk.scores.ask(roster.activity)
    on_now = {player.key for player in desk.callers()}
    columns = max(glyphs.width(name) for name in ("Player", *(player.name for player in listed)))
    via = max(len(realm) for realm in (Realm.CONSOLE, *(player.realm for player in listed)))
    # Scripts count on the places of the columns, so a new one goes at the end.
    heading = (
        f"{'Player':{columns}}  {'Via':{via}}  Games  Best  Password  Played  Last seen   Banned"
    )
    print(heading + ("  Key" if args.keys else ""))
    for player in listed:
        mine = desk.folder.of(player)
        games, best = figures.get(player.key, (0, "-"))
        played, last_game = activity.get(player.key, (0, date.min))
        day = dates.today() if player.key in on_now else max(last_game, _last_call(mine))
        password = "yes" if mine.password.exists() else "no"
        banned = "yes" if bans.is_banned(desk.folder, player) else "no"
        row = (
            f"{glyphs.pad(player.name, columns)}  {player.realm:{via}}  {games:5}  {best:>4}"
            f"  {password:8}  {played:6}  {'-' if day == date.min else str(day):10}  {banned:6}"
        )
        print(f"{row}  {by_key(player)}" if args.keys else row.rstrip())


def games(desk: Desk, args: Namespace) -> None:
    player = desk.find(args.name, args.via)
    if not (posted := desk.scores.ask(roster.games, player)):
        print(f"{player.name} has finished no games.")
        return
    columns = max(len(each) for each in ("Game", *(game.id for game in posted)))
    print(f"{'Game':{columns}}  Date        Kind    Score   Lost")
    for game in posted:
        notes = {"practice": game.practice, "given up": game.conceded, "removed": game.removed}
        total, lost = ("-", "-") if game.conceded else (game.total, f"{game.lost:.1f}")
        row = f"{game.id:{columns}}  {game.day}  {game.mode:6}  {total:>5}  {lost:>5}"
        print(f"{row}  {', '.join(note for note, holds in notes.items() if holds)}".rstrip())


def _last_call(mine: PlayerFiles) -> date:
    """The day of a player's last call, or `date.min`."""
    if (seen := last_seen(mine)) != date.min:
        return seen
    # Neither a first call nor one to release 1.0.0 is noted, but each leaves files.
    changed = max(Stamp.at(path).modified for path in (mine.profile, *mine.games.values()))
    return dates.day_of(datetime.fromtimestamp(changed / 1e9, UTC)) if changed else date.min
