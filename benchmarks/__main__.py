"""Drives the real program from outside and prints each figure beside its baseline.

    python -m benchmarks [PART...]

It needs Linux, for /proc. With no part named it runs all but `soak`, in about forty minutes.
CROWD and CROWD_SECONDS set the size and length of `crowd`, `mixed` and `limit`, and SOAK_MINUTES
that of `soak`. The parts are:
"""

import compileall
import os
import sys
import tempfile
from contextlib import closing

from benchmarks import (
    coach,
    company,
    crowd,
    cup,
    league,
    listeners,
    load,
    puzzles,
    relay,
    scale,
    soak,
    startup,
    wire,
)
from tests.support.site import ROOT, YOWZIE, Site
from yowzie.system import allow_many_files

PARTS = {
    "bytes": wire.measure,
    "door": startup.measure_door,
    "leaving": startup.measure_leaving,
    "relay": relay.measure,
    "cpu": load.measure_cpu,
    "crowd": crowd.measure,
    "mixed": crowd.measure_mixed,
    "limit": crowd.measure_limit,
    "web": listeners.measure_web,
    "ssh": listeners.measure_ssh,
    "floods": listeners.measure_floods,
    "scale": scale.measure,
    "league": league.measure,
    "company": company.measure,
    "cup": cup.measure,
    "puzzles": puzzles.measure,
    "coach": coach.measure_advice,
    "table": coach.measure_table,
    "opponents": coach.measure_opponents,
    "soak": soak.measure,
}
USUAL = [name for name in PARTS if name != "soak"]

if not set(sys.argv[1:]) <= set(PARTS):
    sys.exit(f"{__doc__}{' '.join(PARTS)}")
compileall.compile_dir(ROOT / "yowzie", quiet=1)  # as an install does
os.environ["PYTHONPATH"] = str(ROOT)  # so that this checkout is measured, whichever is installed
allow_many_files()
print("| what | Yowzie | baseline | target | met |\n|---|---|---|---|---|")
for name in sys.argv[1:] or USUAL:
    with tempfile.TemporaryDirectory() as folder, closing(Site(folder, YOWZIE)) as site:
        for *cells, met in PARTS[name](site):
            verdict = {True: "yes", False: "NO", None: ""}[met]
            print("|", " | ".join([*cells, verdict]), "|", flush=True)
