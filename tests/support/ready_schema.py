"""Gives each new database its empty tables by copying them, which is quicker than making them.

The real migrations still make what is copied, and still run on any database that is not empty.
"""

from contextlib import closing
from functools import cache

import apsw

from yowzie.store import schema

_migrate = schema.migrate


def copy_empty_tables(patch=setattr):
    _empty_tables(*schema.MIGRATIONS)  # now, so that forked processes have them
    patch(schema, "migrate", _copy_or_migrate)


@cache
def _empty_tables(*migrations):
    with closing(apsw.Connection(":memory:")) as db:
        _migrate(db, len(migrations))
        return db.serialize("main")


def _copy_or_migrate(db, to=None):
    to_the_latest = to in (None, len(schema.MIGRATIONS))
    if db.pragma("schema_version") or not to_the_latest:
        _migrate(db, to)
        return
    with closing(apsw.Connection(":memory:")) as source:
        source.deserialize("main", _empty_tables(*schema.MIGRATIONS))
        with db.backup("main", source, "main") as copying:
            copying.step()
