"""Tables, as callers make and play them, and as they are stored."""

import json
from datetime import timedelta

from tests.support.client import BOXES
from tests.support.site import eventually
from yowzie import dates
from yowzie.rules.game import Game
from yowzie.store import table_making, tables, who
from yowzie.store.players import Login
from yowzie.store.table import Seat


def invite(caller, names):
    """From the menu to the first throw at a new table."""
    caller.ask("f", "Which table?")
    caller.ask("n", "Invite whom?")
    caller.ask(names + "\n", "Roll which dice?")
    return caller


def join(caller, digit="1"):
    caller.ask("f", "Which table?")
    caller.ask(digit, "Roll which dice?")
    return caller


def listed_at_a_table(site, name):
    """Wait until the player's own process has told its other calls where they are."""
    eventually(
        lambda: any(
            each.player and each.player.name == name and each.doing.table
            for each in site.read(who.everyone)
        )
    )


def stand(caller, boxes=BOXES):
    """Score each opening throw."""
    for box in boxes:
        caller.ask("\n", "Score in which box?")
        caller.type(box + "\n")
        caller.until(lambda: caller.is_at("Roll which dice?") or caller.is_at("Press Enter"))


def _title(caller):
    """The title bar's title or, in plain text, all that has been sent."""
    return caller.screen.row(0)[37:70] if b"\x1b[2J" in caller.received else len(caller.received)


def to_menu(caller):
    while not caller.is_at("Your choice?"):
        # What is on show may be repainted first, so this waits for another screen.
        before = caller.screen.prompt, _title(caller)
        caller.type("q\n" if caller.is_at("Roll which dice?") else "q")
        caller.until(
            lambda b=before: caller.is_at() and (caller.screen.prompt, _title(caller)) != b
        )
    return caller


def says(caller, text):
    """Wait until some words have been sent, however their lines were wrapped."""
    caller.until(lambda: text in " ".join(caller.text.replace("*", "").split()))


def make(site, maker, *guests, days=7):
    """Store a table at which nobody has sat down. Returns its id."""
    seats = [Seat(guest) for guest in guests]
    return site.write(table_making.make, Login(maker), Game.new(bytes(16)), days, seats)


def every_table(site):
    ids = "SELECT id FROM tables ORDER BY id"
    return site.read(lambda db: [tables.load(db, each) for each in db.column(ids)])


def run_out_of_time(site, table, ago=timedelta(minutes=1)):
    def move_the_deadline(db):
        past = (dates.now() - ago).timestamp()
        db.run("UPDATE tables SET deadline = ? WHERE id = ?", past, table.id)
        db.announce(tables.topic_of(table.id))

    site.write(move_the_deadline)


def boards(site):
    return json.loads(site.run("scores", "--format", "json").stdout)
