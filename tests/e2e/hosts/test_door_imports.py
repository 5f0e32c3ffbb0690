"""A door is a new process for each call, so it loads only what that call uses."""

import importlib.util
import sys

from tests.support.bbs import Door
from tests.support.relays import MockLeague
from tests.support.visit import turns, visit

# `-X importtime` would miss the modules that `import_module` loads.
_NAME_EACH_IMPORT = """
import os, runpy, sys

class Reporter:
    def find_spec(name, path, target=None):
        os.write(2, name.encode() + b"\\n")

sys.meta_path.insert(0, Reporter)
runpy.run_module("yowzie", run_name="__main__")
"""
NAMING_IMPORTS = [sys.executable, "-c", _NAME_EACH_IMPORT]
NOT_BEFORE_THE_MENU = (
    "yowzie.coach",
    "yowzie.dialog.page_display",
    "yowzie.features.boards",
    "yowzie.features.browser",
    "yowzie.features.coach",
    "yowzie.features.cup",
    "yowzie.features.help",
    "yowzie.features.modes",
    "yowzie.features.play",
    "yowzie.features.signin",
    "yowzie.features.tables.friends",
    "yowzie.game.cup",
    "yowzie.game.registry",
    "yowzie.hosts.door.relay",
    "yowzie.hosts.net",
    "yowzie.store.cup",
    "yowzie.store.cup_rounds",
    "yowzie.store.cups",
    "yowzie.store.importer",
    "yowzie.store.league",
    "yowzie.store.making",
    "yowzie.store.renaming",
    "yowzie.store.results.bbses",
    "yowzie.store.results.boards",
    "yowzie.ui.fixed.card",
    "yowzie.ui.fixed.game",
    "yowzie.ui.fixed.narrow",
    "yowzie.ui.game_parts",
    "yowzie.ui.html",
    "yowzie.ui.plain",
)


def _loaded_by(door):
    door.at_menu()
    door.process.kill()
    return set(door.process.stdout.read().decode().split())


def test_nothing_slow_is_loaded_before_the_menu(site):
    visit(site, "p" + turns(), name="Al")  # a new site has its database to make
    loaded = _loaded_by(Door(site, program=NAMING_IMPORTS))
    assert {"colorama", "apsw"} <= loaded
    assert not loaded & {"telnetlib3", "numpy", "sqlite3", "wcwidth", "platformdirs"}
    assert not loaded & {"websockets", "secrets"}
    for later in NOT_BEFORE_THE_MENU:
        assert importlib.util.find_spec(later), later
        assert [name for name in loaded if f"{name}.".startswith(f"{later}.")] == []


def test_a_relay_loads_none_of_the_game(site):
    loaded = _loaded_by(MockLeague(site).called_by(program=NAMING_IMPORTS))
    assert "yowzie.hosts.door.relay.relay" in loaded
    ours = ["session", "features", "ui", "game", "coach", "store.database", "hosts.net"]
    unwanted = [*(f"yowzie.{name}" for name in ours), "apsw", "telnetlib3"]
    assert [name for name in loaded if name.startswith(tuple(unwanted))] == []


def test_another_door_loads_none_of_the_relay(site):
    MockLeague(site)
    loaded = _loaded_by(Door(site, program=NAMING_IMPORTS))
    assert "yowzie.session" in loaded
    assert [name for name in loaded if "relay" in name] == []
