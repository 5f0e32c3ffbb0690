import os
import subprocess

import pytest

from tests.support.site import Site


@pytest.fixture(autouse=True)
def _no_processes(monkeypatch):
    def refuse(*_, **__):
        pytest.fail("a test that starts a process belongs in tests/e2e")

    monkeypatch.setattr(subprocess.Popen, "__init__", refuse)
    monkeypatch.setattr(Site, "popen", refuse)
    for name in "fork", "forkpty", "posix_spawn", "posix_spawnp", "system":
        monkeypatch.setattr(os, name, refuse, raising=False)
