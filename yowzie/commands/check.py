"""yowzie check: check the settings, the stored files and a drop file, changing nothing."""

from argparse import Namespace

from yowzie import config, log
from yowzie.commands import Parser
from yowzie.commands.faults import every_fault, secret_warnings, tls_warnings
from yowzie.commands.progress import progress
from yowzie.commands.site import say_where_scores_are
from yowzie.errors import Problem, printable
from yowzie.game import bulletin_files
from yowzie.hosts.door import channels, dropfile
from yowzie.hosts.door.drop import Drop
from yowzie.store import aliases, league, players, site
from yowzie.store.audit import Audit
from yowzie.store.database import Database
from yowzie.store.folder import Folder
from yowzie.store.names import Realm
from yowzie.ui.fixed.frame import size_for
from yowzie.words import count


def add_arguments(parser: Parser) -> None:
    parser.add_argument("path", metavar="PATH", nargs="?", help="a drop file or its folder")


def run(args: Namespace) -> int:
    settings = _usable_settings(args.config)
    log.send_to(log.SharedFile(None, settings.directory))
    drop = dropfile.read(args.path, settings.dropfile_encoding) if args.path else None
    if drop:
        channels.refuse_unusable(drop)
    folder = Folder(settings.directory)
    print(f"Settings: {settings.file or 'the defaults, as there is no door.cfg here'}")
    for setting in config.SETTINGS:
        value = getattr(settings, setting.key)
        if isinstance(value, bool):
            value = "on" if value else "off"
        print(f"  [{setting.section}] {setting.key} = {'(none)' if value in (None, '') else value}")
    with progress("Replaying the games") as report:
        audit = Audit(folder, settings.time_zone)
        audit.run(settings.rules, settings.ranked, report)
    others = bulletin_files.in_the_way(settings, in_a_league=bool(league.members(audit.db)))
    left_alone = [f"{path} {bulletin_files.NOT_OURS}" for path in others]
    if settings.log:
        left_alone += [f"{path} {log.NOT_OURS}" for path in log.in_the_way(settings.log)]
    for warning in (*secret_warnings(settings), *tls_warnings(settings), *left_alone):
        print(f"Warning: {printable(warning)}")
    print(f"Time zone: {site.zone(audit.db)}")
    on_file = count(len(players.where(audit.db, "settings IS NOT NULL")), "player")
    print(f"Scores: {count(audit.games, 'game')} on the boards; {on_file}")
    for note in audit.notes:
        print(f"  {printable(note)}")
    if drop:
        _describe(drop, audit.db)
    faults = [*every_fault(settings), *audit.problems]
    _list(faults)
    return 1 if faults else 0


def _usable_settings(named: str | None) -> config.Config:
    """The settings, unless their faults stop the check. Then all that can be found are told."""
    settings, faults = config.read(named)
    say_where_scores_are(settings)
    try:
        Folder(settings.directory).check()
    except Problem as problem:
        faults.append(str(problem))
    if not faults:
        return settings
    faults += every_fault(settings)
    if len(faults) == 1:
        raise Problem(faults[0])
    _list(faults)
    raise Problem(f"the settings cannot be used: {count(len(faults), 'problem')}")


def _list(faults: list[str]) -> None:
    for fault in faults:
        print(f"Problem: {printable(fault)}")
    print(f"Found {count(len(faults), 'problem')}." if faults else "All is well.", flush=True)


def _describe(drop: Drop, db: Database) -> None:
    print(f"Drop file: {drop.path}")
    print(f"  player: {aliases.player_for(db, Realm.BBS, drop.name, drop.user).name}")
    time_left = "no limit" if drop.seconds is None else count(drop.seconds // 60, "minute")
    print(f"  time left: {time_left}")
    fixed = drop.ansi and size_for(drop.window) is not None
    print(f"  screen: {'ANSI color' if fixed else 'plain text'}")
    if any(drop.window):
        print(f"  window: {drop.window[0]}x{drop.window[1]}")
    if drop.charset:
        print(f"  charset: {drop.charset.value}")
    print(f"  node: {'not given' if drop.node is None else drop.node}")
    link = drop.link
    socket = f"socket {link.handle} if the BBS passes it on, else " if link.has_handle else ""
    print(f"  line: {socket}stdio")
