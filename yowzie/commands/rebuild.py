"""yowzie rebuild"""

import logging
from argparse import Namespace

from yowzie.commands import Parser
from yowzie.commands.progress import progress
from yowzie.commands.site import load_settings, open_site, with_nobody_on
from yowzie.errors import printable
from yowzie.log import quoted
from yowzie.store import rebuilding
from yowzie.store.rebuilding import Losses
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
        ]
    else:
        lines = [
            "There was no good snapshot, so it starts from the score file alone.",
            f"Lost: passwords, the league, and all {what}.",
        ]
    lines.append("Today's daily dice are practice for anybody who has not finished them.")
    if losses.practice_games:
        games = count(losses.practice_games, "unfinished game")
        lines.append(f"Now practice, as later dice may have been seen: {games}.")
    if losses.closed_tables:
        tables = count(losses.closed_tables, "open table")
        lines.append(f"Closed for that reason, with no losses for the unfinished: {tables}.")
    return lines
