"""yowzie players. Every action is safe while callers are playing."""

from argparse import Namespace

from yowzie import config, log
from yowzie.errors import Problem
from yowzie.screens.words import count
from yowzie.session import bulletins
from yowzie.store import players
from yowzie.store.files import waiting_for_locks
from yowzie.store.folder import Folder
from yowzie.store.names import Player, Via, fold, tidy
from yowzie.store.scores import ScoreFile
from yowzie.terminal import glyphs


def run(args: Namespace) -> None:
    settings = config.load(args.config)
    log.send_to(log.SharedFile(settings.log))
    folder = Folder(settings.directory)
    if args.action == "clear-password":
        _clear_password(folder, tidy(args.name))
    elif args.action == "remove":
        _remove(settings, folder, tidy(args.name), args.via)
    else:
        _list(folder)


def _known(folder: Folder, scores: ScoreFile) -> list[Player]:
    ranked = (entrant.player for entrant in scores.read_all().all_time)
    everyone = {player.key: player for player in (*ranked, *players.everyone(folder))}
    return sorted(everyone.values(), key=lambda player: (fold(player.name), player.via))


def _list(folder: Folder) -> None:
    scores = ScoreFile(folder)
    if not (known := _known(folder, scores)):
        print("There are no players yet.")
        return
    columns = max(glyphs.width(name) for name in ("Player", *(player.name for player in known)))
    print(f"{'Player':{columns}}  Via      Games  Best  Password")
    for player in known:
        entrant = scores.tally.find(player)
        standing = scores.tally.all_time.get(entrant) if entrant else None
        games, best = (standing.games, standing.best) if standing else (0, "-")
        password = "yes" if folder.of(player).password.exists() else "no"
        print(
            f"{glyphs.pad(player.name, columns)}  {player.via:7}  {games:5}  {best:>4}  {password}"
        )


def _clear_password(folder: Folder, name: str) -> None:
    mine = folder.of(Player(Via.PORT, name))
    if not (mine.password.exists() or mine.profile.exists()):
        raise Problem(f"there is no port player called {name!r}; see `yowzie players`")
    waiting_for_locks(lambda: players.clear_password(mine))
    print(f"Cleared. The next caller who gives the name {name} may choose a new password.")


def _remove(settings: config.Config, folder: Folder, name: str, via: str | None) -> None:
    scores = ScoreFile(folder)
    found = [
        p for p in _known(folder, scores) if fold(p.name) == fold(name) and via in (None, p.via)
    ]
    if not found:
        raise Problem(f"there is no such player as {name!r}; see `yowzie players`")
    if len(found) > 1:
        choices = " or ".join(f"--via {player.via}" for player in found)
        raise Problem(f"more than one player is called {name!r}; add {choices}")
    removed = waiting_for_locks(lambda: scores.remove(found[0]))
    waiting_for_locks(lambda: bulletins.write(settings, scores))
    print(f"Took {count(removed, 'game')} of {found[0].name} off the boards.")
    if removed:
        print(f"To undo that, delete the last line of {folder.removed}.")
