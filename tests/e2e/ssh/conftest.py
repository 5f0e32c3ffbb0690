import asyncssh
import pytest

from tests.e2e.hosts import listening
from yowzie.hosts.net.ssh.key_files import KEY_FILES


@pytest.fixture(scope="session")
def _ready_made_keys():
    short = {"ssh-rsa": {"key_size": 1024}}  # which is far quicker to check as it is read
    return {
        name: asyncssh.generate_private_key(kind, **short.get(kind, {}))
        for kind, name in KEY_FILES.items()
    }


@pytest.fixture
def keyed(site, _ready_made_keys):
    """A site that has its host keys, since making one for RSA is slow."""
    for name, key in _ready_made_keys.items():
        key.write_private_key(site.folder.path / name)
    return site


@pytest.fixture
def serve(keyed):
    """Starts a server with an SSH port, which must stop cleanly and have logged no fault."""
    servers = []

    def start(**settings):
        servers.append(listening.serve(keyed.configure(**settings), ssh_port=0))
        return servers[-1]

    yield start
    for server in servers:
        assert server.stop() == ""
    assert "Traceback" not in keyed.log
    assert "never" not in keyed.log  # retrieved, or awaited


@pytest.fixture
def server(serve):
    return serve()
