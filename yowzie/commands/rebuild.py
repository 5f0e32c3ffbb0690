"""yowzie rebuild: makes the database anew, and says what was lost."""

import logging
from argparse import Namespace

from yowzie.commands import Parser
from yowzie.commands.progress import progress
from yowzie.commands.site import load_settings, open_site, with_nobody_on
from yowzie.errors import printable
from yowzie.log import quoted
from yowzie.store import rebuilding
from yowzie.store.rebuilding import Amended, Losses
from yowzie.words import count

_LOCKED = "Locked until `yowzie players clear-password NAME`: %s."

log = logging.getLogger(__name__)


def add_arguments(parser: Parser) -> None:
    """It has none of its own."""


def run(args: Namespace) -> None:
    settings, folder = load_settings(args.config)
    with with_nobody_on(folder), progress("Rebuilding") as report:
        rebuilt = rebuilding.rebuild(
            folder, settings.time_zone, settings.rules, settings.ranked, report
        )
    lines = [f"Rebuilt the database, with {count(rebuilt.games, 'finished game')}."]
    lines += _losses(rebuilt.losses) if rebuilt.losses else ["Nothing was lost."]
    if rebuilt.set_aside:
        lines.append(f"The damaged database is kept as {rebuilt.set_aside}.")
    for line in lines:
        print(printable(line), flush=True)
        log.info("%s", line)
    if rebuilt.losses and (locked := rebuilt.losses.locked):
        print(printable(_LOCKED % ", ".join(player.name for player in locked)), flush=True)
        log.info(_LOCKED, ", ".join(quoted(player.name) for player in locked))
    with open_site(args.config) as site:
        site.rewrite_bulletins()


def _losses(losses: Losses) -> list[str]:
    what = "settings, unfinished games, tables, talk, bans, removals and renames"
    if losses.snapshot and losses.taken_at:
        lines = [
            f"It starts from the snapshot {losses.snapshot}.",
            f"Lost since {losses.taken_at:%Y-%m-%d %H:%M} UTC: any new names, {what}.",
            "So are any cup entries and puzzle answers since then.",
        ]
    else:
        lines = [
            "There was no good snapshot, so it starts from the score file alone.",
            f"Lost: passwords, the league, and all {what}.",
            "So are devices, seasons, the cups' results, puzzle answers, blocks and announcements.",
        ]
    return lines + about_seen_dice(losses.amended)


def about_seen_dice(amended: Amended) -> list[str]:
    """Lines that tell the sysop which games no longer count, and why."""
    lines = []
    if amended.practice_day:
        lines.append("Today's daily dice are practice for anybody who has not finished them.")
    if amended.practice_games:
        games = count(amended.practice_games, "unfinished game")
        lines.append(f"Now practice, as later dice may have been seen: {games}.")
    if amended.closed_tables:
        tables = count(amended.closed_tables, "open table")
        lines.append(f"Closed with no losses, as later dice may have been seen: {tables}.")
    return lines
