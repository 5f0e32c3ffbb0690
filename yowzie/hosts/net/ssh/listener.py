"""The SSH port: lets any client in, and gives it the game and nothing else."""

import asyncio
import logging
from contextlib import ExitStack, suppress
from pathlib import Path

import asyncssh

from yowzie.changes import take_a_turn
from yowzie.features.caller import Caller
from yowzie.hosts.net.admission import CallerGroup, NoRoom, Peer, Slot, log_refusal
from yowzie.hosts.net.limits import LINGER_SECONDS, LimitedLine
from yowzie.hosts.net.server import Server
from yowzie.hosts.net.ssh import host_keys
from yowzie.hosts.net.ssh.authentication import Authenticator
from yowzie.hosts.net.ssh.line import SshLine, Wire
from yowzie.hosts.net.tcp import TcpListener
from yowzie.store.names import Realm
from yowzie.terminal import detect

# In mid-handshake a person may be asked to accept the host key, and for their key's passphrase.
LOGIN_SECONDS = 120.0
# A key exchange runs on the event loop, so the large groups, which take far longer, are left out.
_KEY_EXCHANGES = "-*group-exchange*,*group15*,*group16*,*group17*,*group18*,*sha1"
_UNREAD_BYTES = 32 * 1024  # that a client may send while its channel is paused
# With no pty the caller's own terminal echoes, and nothing could hide a password.
_NO_PTY = "Sorry, Yowzie needs a terminal. Call with ssh -tt, and with TERM=dumb for plain text."

logging.getLogger("asyncssh").setLevel(logging.CRITICAL)


def _options(folder: Path) -> asyncssh.SSHServerConnectionOptions:
    return asyncssh.SSHServerConnectionOptions(
        server_factory=Authenticator,
        server_version="Yowzie",
        server_host_keys=asyncssh.load_keypairs(host_keys.load_or_make(folder)),
        kex_algs=_KEY_EXCHANGES,
        encryption_algs="+aes256-cbc,aes128-cbc",  # all that some builds of cryptlib have
        compression_algs=None,  # or a few bytes on the wire could be any number of keys
        # Output piles up without limit while a client leaves our new key exchange unanswered.
        rekey_seconds=None,
        rekey_bytes=2**60,
        login_timeout=0,
        gss_host=None,
        x509_trusted_certs=None,
        agent_forwarding=False,
        accept_env=None,
        line_editor=False,
        encoding=None,
        window=_UNREAD_BYTES,
    )


class SshListener(TcpListener[Wire]):
    way = "ssh"
    how_to_call = "Call it with: ssh -p {port} {host}"
    line_class = Wire

    def __init__(self, server: Server) -> None:
        """Make any host key that is lacking. No port is open yet, so nobody waits for that."""
        super().__init__(server)
        self._options = _options(server.services.config.directory)
        self._shaking_hands = asyncio.Lock()

    async def take_call(self, line: LimitedLine[Wire], peer: Peer) -> None:
        group = CallerGroup.at(peer.address)
        with SshLine(line, self._options) as ssh, ExitStack() as until_hung_up:
            async with self.server.handshakes.limit(peer):
                await ssh.changes.until(lambda: b"\n" in ssh.unparsed or ssh.ended or ssh.cut_off)
            if not ssh.unparsed:  # such as a health check
                return
            try:
                with self.server.admission.slot(group, self.way) as slot:
                    if failure := await self._shake_hands(ssh):
                        log_refusal(self.way, group.place, failure)
                        return
                    channel = until_hung_up.enter_context(LimitedLine(ssh))
                    await self._play(channel, slot, group)
            except NoRoom as refusal:
                ssh.turn_away(str(refusal))
            else:
                ssh.write_eof()
                # A client that does not get to close first reports an error, and drops output.
                await line.changes.until(lambda: line.ended, LINGER_SECONDS)

    async def _shake_hands(self, ssh: SshLine) -> str | None:
        """Go on until the client asks for the game. If it never does, returns why, for the log."""
        with suppress(TimeoutError):
            async with asyncio.timeout(LOGIN_SECONDS):
                while not (ssh.started or ssh.cut_off):
                    if ssh.unparsed:
                        await take_a_turn(self._shaking_hands)
                        ssh.parse()
                    elif ssh.ended:
                        break
                    await ssh.changes.until(
                        lambda: ssh.unparsed or ssh.started or ssh.ended or ssh.cut_off
                    )
        if ssh.started:
            ssh.parse()
            return None
        if ssh.refused_a_command:
            return "it asked for a command or for files"
        return ssh.cut_off.logged if ssh.cut_off else "it did not finish the SSH handshake"

    async def _play(self, line: LimitedLine[SshLine], slot: Slot, group: CallerGroup) -> None:
        ssh = line.raw
        if ssh.terminal_type is None:
            log_refusal(self.way, group.place, "it asked for no terminal")
            ssh.refuse(_NO_PTY)
            return
        caller = Caller(
            Realm.PORT,
            self.way,
            group.place,
            address=group.address,
            encrypted=True,
            device=ssh.device,
        )
        terminal, typed = await detect.probe(line, ssh.terminal_type)
        await self.server.run_session(slot, line, caller, terminal, typed)
