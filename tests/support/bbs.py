"""A mock BBS: writes a drop file, and starts the real door on a socket, a pty or pipes."""

import fcntl
import os
import socket
import subprocess
import termios
from dataclasses import dataclass

from tests.support.client import BEHIND_A_BBS, PATIENCE, Client
from tests.support.fork_server import own_the_terminal
from tests.support.site import eventually


@dataclass(frozen=True)
class Host:
    line: str  # socket, pty, pipes, or port for one that the door dials
    comm: str = "0"
    handle: str = "{fd}"  # the caller's socket, which a stdio door may inherit too
    file: str = "door32.sys"
    ends: tuple = ("\r\n",)  # used in turn
    bbs: str = "Mock BBS"
    time_left: int = 45
    ansi: int = 1
    baud: int = 38400
    encoding: str = "cp437"
    arguments: tuple = ()
    inherits: bool = True
    blocking: bool = True
    lowest_handle: int = 3
    host_tty: bool = False  # a socket door whose stdin is the host's own terminal
    user: str = "1"
    changed: tuple = ()  # pairs of a line's number and what to write there instead
    window: tuple = (0, 0)  # the columns and rows of any pty
    beside: tuple = ()  # pairs of a name and the text of another file in the node's folder


SOCKET = Host("socket", "2")
PTY = Host("pty", "0", "0")
PIPES = Host("pipes", "0", "-1")
PORT = Host("port", "2", "-1", inherits=False)
BBSDEV = Host("pty", "stdio", "", file="BBSDEV.DRP")


def connected_pair(receive_buffer=None):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        far = socket.socket()
        if receive_buffer:
            far.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        far.connect(listener.getsockname())
        near, _ = listener.accept()
    for end in near, far:
        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return near, far


def on_a_pty(near):
    """How to start a process on that end of a pty."""
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), near)
    return {**streams, "start_new_session": True, "preexec_fn": own_the_terminal}


class Door:
    def __init__(
        self, site, host=SOCKET, alias="Dice Man", node=1, waiting=b"", habits=BEHIND_A_BBS, **how
    ):
        self.host, self._site = host, site
        near, far = connected_pair()
        near.setblocking(host.blocking)
        self._ours = [fcntl.fcntl(near, fcntl.F_DUPFD_CLOEXEC, host.lowest_handle)]
        near.close()
        descriptor = self._ours[0]
        how["pass_fds"] = [descriptor] if host.inherits else []
        if host.line == "socket":
            self.near = self.near_out = descriptor
            self.caller = Client(far.detach(), habits=habits)
            how |= {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
            how |= {"stderr": subprocess.STDOUT}
            if host.host_tty:
                self._ours += self._pty()
                how["stdin"] = self._ours[-1]
                if any(host.window):
                    how["stdout"] = self._ours[-1]
        elif host.line == "port":
            listener = site.keep(socket.create_server(("127.0.0.1", 0)))
            listener.settimeout(PATIENCE)
            self._ours += [far.detach(), *self._pty()]
            how |= on_a_pty(self._ours[-1])  # which the host shows to nobody
            path = self._write_drop_file(site.path / f"node{node}", descriptor, alias, node)
            site.keep(self)
            arguments = "--connect", listener.getsockname()[1], *host.arguments
            self.process = site.start("door", path, *arguments, **how)
            self.caller = site.keep(Client(listener.accept()[0].detach(), habits=habits))
            return
        elif host.line == "pty":
            master, self.near = self._pty()
            self.near_out = self.near
            self._ours += [self.near, far.detach()]
            self.caller = Client(master, habits=habits)
            how |= on_a_pty(self.near)
        else:
            self.near, typed = os.pipe()
            shown, self.near_out = os.pipe()
            self._ours += [self.near, self.near_out, far.detach()]
            self.caller = Client(shown, typed, habits)
            how |= {"stdin": self.near, "stdout": self.near_out, "stderr": self.near_out}
        site.keep(self.caller)
        site.keep(self)
        self._lent = self._state()
        self.caller.send(waiting)
        path = self._write_drop_file(site.path / f"node{node}", descriptor, alias, node)
        arguments = [argument.format(fd=descriptor) for argument in host.arguments]
        if host.file == "BBSDEV.DRP":
            how["env"] = {**os.environ, "BBSDEV_DRP": str(path)}
        else:
            arguments.insert(0, path)
        self.process = site.start("door", *arguments, **how)

    def at_menu(self):
        self.caller.expect("Your choice?")
        return self.caller

    def skip_until(self, text, seconds):
        """Put the door's clock ahead, and wait for what that brings."""
        self._site.skip(self.process, seconds)
        self.caller.expect_text(text)

    def skip_until_gone(self):
        """Keep putting the door's clock ahead until its process has ended."""

        def gone():
            self._site.skip(self.process, 100)
            return self.process.poll() is not None

        eventually(gone)

    def assert_gave_the_line_back(self):
        """The door has gone, and the host and the caller can still talk."""
        assert self.process.wait(PATIENCE) == 0
        assert self._state() == self._lent
        assert self.process.stdout is None or self.process.stdout.read() == b""
        os.write(self.near_out, b"Back at the BBS.")
        self.caller.expect_text("Back at the BBS.")
        assert self.caller.screen.prompt == "Back at the BBS."
        cursor = self.caller.screen.emulator.cursor.attrs
        assert (cursor.fg, cursor.bg, cursor.bold) == ("default", "default", False)
        self.caller.send(b"bye\n")
        os.set_blocking(self.near, True)
        assert os.read(self.near, 100) == b"bye\n"

    def close(self):
        while self._ours:
            os.close(self._ours.pop())

    def _pty(self):
        ends = os.openpty()
        termios.tcsetwinsize(ends[1], self.host.window[::-1])
        return ends

    def _state(self):
        modes = termios.tcgetattr(self.near) if os.isatty(self.near) else None
        return modes, os.get_blocking(self.near), os.get_blocking(self.near_out)

    def _write_drop_file(self, folder, descriptor, alias, node):
        host = self.host
        handle = host.handle.format(fd=descriptor)
        lines = [host.comm, handle, host.baud, host.bbs, host.user, "Real Name", alias, 50]
        lines += [host.time_left, host.ansi, node]
        encoding = host.encoding
        if host.file == "BBSDEV.DRP":
            encoding = "utf-8"
            lines = ["1.0", host.comm, handle, alias, host.user, 80, 24, "NY"[host.ansi], "N", ""]
            lines += ["", "IBM437", "en-US", host.bbs, "Board", "Sysop", 50, node, "N"]
        for number, line in host.changed:
            lines[number - 1] = line
        text = "".join(f"{line}{host.ends[n % len(host.ends)]}" for n, line in enumerate(lines))
        folder.mkdir(exist_ok=True)
        for name, other in host.beside:
            (folder / name).write_text(other)
        (folder / host.file).write_bytes(text.encode(encoding))
        return folder / host.file
