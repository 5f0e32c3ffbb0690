"""Moves everything of one name to another.

Both names are first closed by a note, so that no call changes their files. Then the games change
hands, the files move, and the names are opened. Every step can be taken twice, so a rename that
was killed is finished by taking them all again.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from functools import partial
from pathlib import Path
from typing import TypeVar

from yowzie import dates
from yowzie.errors import Problem
from yowzie.store import bans, files, friends, journal, players, renames, table_lists, tables
from yowzie.store.files import waiting_for_locks
from yowzie.store.folder import Folder
from yowzie.store.journal import SavedGame
from yowzie.store.modes import OWN_MODES, Mode
from yowzie.store.names import Player, Realm
from yowzie.store.records import Damaged, Newer, new_id
from yowzie.store.renames import Rename
from yowzie.store.scores import concession_id
from yowzie.store.table import NEVER

T = TypeVar("T")


@contextmanager
def one_at_a_time(folder: Folder) -> Iterator[None]:
    """Keep other renames waiting until the block ends."""
    with ExitStack() as stack:
        waiting_for_locks(lambda: stack.enter_context(files.locked(folder.rename_lock)))
        yield


def unfinished(folder: Folder) -> Rename | None:
    """The rename that was cut short, if any."""
    return next((rename for rename in renames.noted(folder) if not rename.done), None)


def how_to_finish(rename: Rename) -> str:
    old, new = rename.old, rename.new
    return (
        "a rename was cut short, and neither name can play; finish it with: yowzie players rename"
        f' "{old.name}" "{new.name}" --via {old.realm} --new-via {new.realm}'
    )


class Renaming:
    """One rename, within `one_at_a_time`. For commands, as it waits for locks."""

    def __init__(self, folder: Folder, old: Player, new: Player) -> None:
        self._folder = folder
        self._old, self._new = folder.of(old), folder.of(new)
        self._only_spelling = old.is_same(new)

    def run(self, posted_ids: Callable[[], list[str]]) -> Rename:
        """Do it, or raise Problem. `posted_ids` gives the old name's games in the score file."""
        folder, old, new = self._folder, self._old.player, self._new.player
        rename = waiting_for_locks(self._close_the_names)
        # Games in hand come first, since a call may yet post one of them under the old name.
        ids = [*waiting_for_locks(self._ids_in_hand), *posted_ids()]
        waiting_for_locks(lambda: renames.add(folder, rename, ids))
        if bans.is_banned(folder, old):
            waiting_for_locks(lambda: bans.ban(folder, new))
        waiting_for_locks(self._move_seats)
        waiting_for_locks(lambda: self._move_files(rename))
        if not self._only_spelling:
            for path in folder.players.glob("*.friends"):
                waiting_for_locks(partial(friends.mute_instead, path, old.key, new.key))
        waiting_for_locks(lambda: self._open_the_names(rename))
        return rename

    @contextmanager
    def _both_held(self) -> Iterator[None]:
        with ExitStack() as stack:
            for lock in {self._old.lock, self._new.lock}:
                stack.enter_context(files.locked(lock))
            yield

    def _close_the_names(self) -> Rename:
        folder, old, new = self._folder, self._old, self._new
        with self._both_held():
            begun = renames.noted_in(old.renamed)
            if begun and not begun.done:
                of_new = renames.noted_in(new.renamed)
                if of_new and of_new.id == begun.id:
                    renames.note(folder, new.player, begun)
                    return begun
                # It got no further, so the new name may have played since.
                renames.note(folder, old.player, begun._replace(daily=date.min, done=True))
            self._refuse_clashes()
            merges = not self._only_spelling and (new.profile.exists() or new.password.exists())
            tries = _game_in(old.games[Mode.DAILY]), _game_in(new.games[Mode.DAILY])
            day = max((saved.day for saved in tries if saved), default=date.min)
            rename = Rename(new_id(), old.player, new.player, merges, day)
            renames.note(folder, old.player, rename)
            renames.note(folder, new.player, rename)
            return rename

    def _open_the_names(self, rename: Rename) -> None:
        with self._both_held():
            for player in rename.new, rename.old:
                renames.note(self._folder, player, rename._replace(done=True))

    def _refuse_clashes(self) -> None:
        old, new = self._old, self._new
        both = f"{old.player.name} and {new.player.name}"
        _stored(old.profile, players.parse)
        for mode in OWN_MODES:
            games = _game_in(old.games[mode]), _game_in(new.games[mode])
            if not self._only_spelling and all(saved and not saved.posted for saved in games):
                raise Problem(
                    f"{both} both have an unfinished {mode} game; one must be finished first"
                )
        if self._only_spelling:
            return
        if new.ban.exists() and not old.ban.exists():
            raise Problem(f"{new.player.name} is banned; unban that name first, or choose another")
        for table in (*tables.of(self._folder, old.player), *tables.of(self._folder, new.player)):
            if None in (table.seat_of(old.player), table.seat_of(new.player)):
                continue
            if not tables.close(self._folder, table.id).closed:
                when = "when all have played"
                if table.deadline != NEVER:
                    when += f", or on {dates.day_of(table.deadline)}"
                raise Problem(f"{both} share an open table; it closes {when}")

    def _ids_in_hand(self) -> list[str]:
        games = [saved for path in self._old.games.values() if (saved := _game_in(path))]
        ids = [saved.id for saved in games]
        ids += [concession_id(saved) for saved in games if saved.mode is Mode.VERSUS]
        return ids + tables.game_ids(self._folder, self._old.player)

    def _move_seats(self) -> None:
        folder, old, new = self._folder, self._old.player, self._new.player
        for table in tables.of(folder, old):
            tables.rename(folder, table.id, old, new)
        if not self._only_spelling:
            table_lists.hand_over(folder, old, new)

    def _move_files(self, rename: Rename) -> None:
        old, new = self._old, self._new
        with self._both_held():
            if not rename.merges:
                self._copy_settings()
            if self._only_spelling:
                return
            for mode in OWN_MODES:
                moving = _game_in(old.games[mode])
                if moving and _takes_the_place(moving, _game_in(new.games[mode])):
                    files.replace(new.games[mode], moving.journal)
            friends.take_in(new, old)
            if (seen := players.last_seen(old)) > players.last_seen(new):
                players.note_seen(new, seen)
            small_files = old.tickets, old.friends, old.seen, old.profile, old.password
            for path in (*old.games.values(), *small_files):
                files.remove(path)

    def _copy_settings(self) -> None:
        old, new = self._old, self._new
        has_passwords = new.player.realm is Realm.PORT
        if has_passwords and (password := files.read(old.password)) is not None:
            files.replace(new.password, password)
        if profile := _stored(old.profile, players.parse):
            if old.player.realm is not new.player.realm:  # a newcomer to the port is offered one
                profile = profile._replace(had_password=has_passwords)
            files.replace(new.profile, players.encode(profile._replace(player=new.player)))


def _takes_the_place(moving: SavedGame, staying: SavedGame | None) -> bool:
    """Whether the old name's journal is kept, rather than the new name's of the same mode."""
    if staying is None:
        return True
    if moving.mode is Mode.DAILY and moving.day == staying.day:
        return moving.posted and not staying.posted  # an unfinished one would be a second try
    if moving.posted != staying.posted:
        return not moving.posted
    return (moving.day, moving.number) > (staying.day, staying.number)


def _game_in(path: Path) -> SavedGame | None:
    return _stored(path, journal.parse)


def _stored(path: Path, parse: Callable[[bytes], T]) -> T | None:
    data = files.read(path)
    try:
        return None if data is None else parse(data)
    except Damaged:
        raise Problem(f"{path} is damaged; move it away, and rename again") from None
    except Newer:
        raise Problem(f"{path} was written by a newer Yowzie; rename with that one") from None
