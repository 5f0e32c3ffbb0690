import gc
import os
import sys
import tempfile
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from tests.support import clocks
from tests.support.cheap_hashes import make_hashes_cheap
from tests.support.forked import Forker
from tests.support.games import SOLVER_VARIANTS
from tests.support.ready_schema import copy_empty_tables
from tests.support.site import ROOT, Site

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
clocks.shake_if_asked()
sys.dont_write_bytecode = False  # so that the workers, and later runs, share compiled modules
# A search for garbage would otherwise go through every test and module, again and again.
gc.set_threshold(20_000)


def pytest_configure():
    """Keep temporary files in memory where there is room, since a disk is slow to sync."""
    if "TMPDIR" not in os.environ and os.access("/dev/shm", os.W_OK):
        memory = os.statvfs("/dev/shm")
        if memory.f_bavail * memory.f_frsize > 2**31 and not memory.f_flag & os.ST_NOEXEC:
            tempfile.tempdir = "/dev/shm"


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _processes_run_this_checkout():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(ROOT))
        # Hundreds of them are started, so they share their compiled modules.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        patch.setenv("PYTHONIOENCODING", "utf-8")
        with closing(Forker()) as forker:
            if hasattr(os, "pidfd_open"):  # it waits for its processes by pidfd
                patch.setattr(Site, "popen", forker.start)
            yield


@pytest.fixture(scope="session", autouse=True)
def _moments_are_stretched():
    with pytest.MonkeyPatch.context() as patch:
        for name, module in (clocks.MOMENTS | clocks.ON_THE_PORT).items():
            patch.setattr(f"{module}.{name}", clocks.STRETCHED)
        patch.setattr("yowzie.dialog.call.PASTE_SECONDS", 0)  # a script types its next step at once
        patch.setattr("yowzie.features.play.play.TUMBLE_FRAMES", 0)
        yield


@pytest.fixture(autouse=True)
def _no_sites_calendar_is_left_over(monkeypatch):
    monkeypatch.setattr("yowzie.dates._zone", None)


@pytest.fixture(autouse=True)
def _hashes_are_cheap(request, monkeypatch):
    if not request.node.get_closest_marker("real_hashes"):
        make_hashes_cheap(monkeypatch.setattr)


@pytest.fixture(scope="session", autouse=True)
def _empty_tables_are_copied():
    with pytest.MonkeyPatch.context() as patch:
        copy_empty_tables(patch.setattr)
        yield


@pytest.fixture
def site(tmp_path):
    with closing(Site(tmp_path / "site")) as made:
        yield made


@pytest.fixture(scope="session", params=SOLVER_VARIANTS)
def oracle(request):
    """The name of a rule set, and an independent solver of it."""
    import yatzy_solver

    variant = yatzy_solver.Variant(SOLVER_VARIANTS[request.param])
    return request.param, yatzy_solver.Solver.build(variant)
