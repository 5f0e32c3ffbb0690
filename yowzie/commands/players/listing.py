"""yowzie players list, and games."""

import json
from argparse import Namespace

from yowzie import dates
from yowzie.commands.players import export
from yowzie.commands.players.admin import PlayerAdmin
from yowzie.store import score_file, visits
from yowzie.store.names import Realm
from yowzie.store.results import roster
from yowzie.terminal import glyphs


def players(admin: PlayerAdmin, args: Namespace) -> None:
    summaries = [s for s in admin.site.ask(roster.everyone) if args.via in (None, s.player.realm)]
    listed = [summary.player for summary in summaries]
    if not listed:
        print(f"There are no {args.via} players." if args.via else "There are no players yet.")
        return
    on_now = {player.key for player in admin.callers()}
    columns = max(glyphs.width(name) for name in ("Player", *(player.name for player in listed)))
    via = max(len(realm) for realm in (Realm.CONSOLE, *(player.realm for player in listed)))
    # Scripts count on the places of the columns, so a new one goes at the end.
    heading = (
        f"{'Player':{columns}}  {'Via':{via}}  Games  Best  Password  Played  Last seen   Banned"
    )
    print(heading + ("  Key" if args.keys else "  Shares"))
    shared = admin.db.reading(visits.shared_addresses)
    for player, games, best, has_password, played, last_seen, banned in summaries:
        day = dates.today() if player.key in on_now else last_seen
        row = (
            f"{glyphs.pad(player.name, columns)}  {player.realm:{via}}  {games:5}"
            f"  {'-' if best is None else best:>4}  {'yes' if has_password else 'no':8}"
            f"  {played:6}  {day or '-'!s:10}  {'yes' if banned else 'no':6}"
        )
        print(f"{row}  {player.short_key if args.keys else ','.join(shared.get(player, ['-']))}")


def games(admin: PlayerAdmin, args: Namespace) -> None:
    player = admin.find(args.name, args.via)
    posted = admin.site.ask(roster.games, player)
    if args.json:
        print(json.dumps(admin.db.reading(export.data_of, player, posted)))
        return
    if not posted:
        print(f"{player.name} has finished no games.")
        return
    columns = max(len(each) for each in ("Game", *(game.id for game in posted)))
    notes = max(len(each) for each in ("Notes", *map(_notes, posted)))
    print(f"{'Game':{columns}}  Date        Kind    Score   Lost  {'Notes':{notes}}    Luck")
    for game in posted:
        total, lost = ("-", "-") if game.conceded else (game.total, f"{game.lost:.1f}")
        luck = export.luck_in(admin.db.reading(score_file.line_of, game.id))
        print(
            f"{game.id:{columns}}  {game.day}  {game.mode:6}  {total:>5}  {lost:>5}"
            f"  {_notes(game):{notes}}  {'-' if luck is None else f'{luck:+z.1f}':>6}"
        )


def _notes(game: roster.Posted) -> str:
    notes = {"practice": game.practice, "given up": game.conceded, "removed": game.removed}
    return ", ".join(note for note, holds in notes.items() if holds)
