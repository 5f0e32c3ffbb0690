"""How a process opens, follows and closes the database that its calls share."""

import asyncio
import errno
import threading
from contextlib import closing, suppress
from datetime import UTC, datetime

import pytest

from tests.support.client import PATIENCE
from tests.support.site import eventually
from tests.support.visit import with_services
from yowzie import dates
from yowzie.game import following, storage
from yowzie.store import lock
from yowzie.store import site as calendar
from yowzie.store.database import Database
from yowzie.store.errors import Busy

TOPIC = "count"


def counted(db, before=None):
    return db.value("SELECT revision FROM site")


def count_one(db):
    db.run("UPDATE site SET revision = revision + 1")
    db.announce(TOPIC)


async def reaches(followed, value):
    return await followed.changes.until(lambda: followed.value == value, PATIENCE)


def is_let_go(site):
    with suppress(Busy), closing(lock.take(site.folder, exclusive=True)):
        return True
    return False


def test_the_database_is_let_go_only_while_nobody_uses_it(site, monkeypatch):
    async def scenario(services):
        for number in 1, 2:
            async with services.storage.follow(TOPIC, counted) as followed:
                site.write(count_one)
                assert await reaches(followed, number)
                assert not is_let_go(site)
            await asyncio.to_thread(eventually, lambda: is_let_go(site))

    monkeypatch.setattr(storage, "IDLE_SECONDS", 0)
    with_services(site, scenario)


def test_changes_are_followed_though_the_database_was_busy_as_it_was_opened(site, monkeypatch):
    last_change = Database.last_change

    def busy_once(db):
        monkeypatch.setattr(Database, "last_change", last_change)
        raise Busy

    async def scenario(services):
        async with services.storage.follow(TOPIC, counted) as followed:
            site.write(count_one)
            assert await reaches(followed, 1)

    monkeypatch.setattr(Database, "last_change", busy_once)
    with_services(site, scenario)


def test_a_process_that_has_missed_announcements_reads_everything_again(site):
    def change_and_forget(db):
        count_one(db)
        calendar.change_zone(db, "Asia/Tokyo")
        db.announce("something else")
        db.run("DELETE FROM changes WHERE topic != 'something else'")

    async def scenario(services):
        async with services.storage.follow(TOPIC, counted) as followed:
            site.write(change_and_forget)
            services.storage.poll()
            return followed.value, dates.day_of(datetime(2001, 1, 1, 20, tzinfo=UTC)).day

    assert with_services(site.configure(time_zone="UTC"), scenario) == (1, 2)


def test_a_saved_change_is_not_called_unsaved_if_looking_for_others_fails(site, monkeypatch):
    def unreadable(*_):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(following.Follower, "look", unreadable)
    with_services(site, lambda services: services.storage.write(count_one))
    assert site.read(counted) == 1


@pytest.mark.parametrize("kind", ["write", "write_synced"])
def test_a_write_that_is_cancelled_while_it_waits_for_a_lock_is_never_made(site, kind):
    async def scenario(services):
        await services.storage.open()
        with site.locked():
            waiting = asyncio.create_task(getattr(services.storage, kind)(count_one))
            done, _ = await asyncio.wait([waiting], timeout=0.02)
            assert (done, await services.storage.read(counted)) == (set(), 0)
            waiting.cancel()
            await asyncio.wait([waiting])
            await services.storage._disk.call(int)  # behind any attempt that was under way

    with_services(site, scenario)
    assert site.read(counted) == 0


def test_a_write_that_is_cancelled_once_begun_is_made_and_followed(site):
    begun, cancelled = threading.Event(), threading.Event()

    def slowly(db):
        begun.set()
        cancelled.wait(PATIENCE)
        count_one(db)

    async def scenario(services):
        async with services.storage.follow(TOPIC, counted) as followed:
            writing = asyncio.create_task(services.storage.write_synced(slowly))
            await asyncio.to_thread(begun.wait, PATIENCE)
            writing.cancel()
            cancelled.set()
            assert await reaches(followed, 1)

    with_services(site, scenario)


def test_moves_alone_do_not_grow_the_wal_without_end(site, monkeypatch):
    async def scenario(services):
        with services.storage.in_use():
            for _ in range(300):
                await services.storage.write(count_one)
                await services.storage.write_synced(counted)  # which waits for any checkpoint
            return site.folder.wal.stat().st_size

    monkeypatch.setattr(storage, "_CHECKPOINT_PAGES", 20)
    assert with_services(site, scenario) < 40 * 4096
