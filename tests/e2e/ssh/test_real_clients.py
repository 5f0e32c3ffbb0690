"""OpenSSH and plink."""

import re
import socket

import pytest

from tests.e2e.ssh.clients import InATerminal, installed, new_key, openssh, plink, run, take_name
from tests.support.client import PATIENCE, SYNCTERM
from tests.support.site import eventually


@pytest.mark.parametrize("kind", ["ssh-ed25519", "ssh-rsa", "ecdsa-sha2-nistp256"])
def test_a_first_call_links_the_key_and_the_next_goes_straight_to_the_menu(server, kind):
    command = openssh(server, key=new_key(kind))
    first = take_name(InATerminal(server, command), "Zoë")
    first.type("q")
    assert "Thanks for playing" in first.until_hung_up()
    assert first.process.wait(PATIENCE) == 0
    assert "remote host" not in first.text
    second = InATerminal(server, command)
    second.expect("Your choice?")
    assert "Zoë" in second.text
    assert b"Your name?" not in second.received
    eventually(lambda: 'call by "Zoë" on ssh 127.0.0.1: quit' in server.site.log)


@pytest.mark.parametrize("client", [openssh, plink])
def test_a_client_with_no_key_plays_with_the_games_own_password(server, client):
    caller = InATerminal(server, client(server)).sign_in("Al")
    assert b"New password:" in caller.received
    assert b"encrypted" not in caller.received
    assert caller.play_game() == server.site.games[-1]["total"]
    assert "█" in caller.received.decode()
    server.dial().sign_in("Al")


def test_plink_is_known_by_the_same_key(server):
    key, home = new_key(), server.site.elsewhere
    take_name(InATerminal(server, openssh(server, key=key)), "Al")
    key.write_private_key(home / "key")
    assert not run(server, [installed("puttygen"), home / "key", "-o", home / "ppk"]).returncode
    caller = InATerminal(server, plink(server, "-i", str(home / "ppk")))
    caller.expect("Your choice?")
    assert "Al" in caller.text


def test_a_client_with_the_algorithms_and_terminal_of_syncterm_gets_cp437(server):
    flags = (
        "-oKexAlgorithms=diffie-hellman-group14-sha256",
        "-oHostKeyAlgorithms=rsa-sha2-256",
        "-oCiphers=aes128-cbc",
        "-oMACs=hmac-sha2-256",
    )
    command = openssh(server, *flags, key=new_key("ssh-rsa"))
    caller = take_name(InATerminal(server, command, SYNCTERM), "Zoë")
    assert "Zoë".encode("cp437") in caller.received
    assert "█".encode("cp437") in caller.received


@pytest.mark.parametrize("client", [openssh, plink])
def test_the_screen_follows_the_window(server, client):
    caller = InATerminal(server, client(server)).sign_in("Al")
    caller.resize(40, 24)
    caller.until(
        lambda: "Your choice?" in caller.text and max(map(len, caller.text.split("\n"))) <= 40
    )
    caller.resize(80, 24)
    caller.expect("Your choice?")  # which has its row to itself only in a wide window
    assert max(map(len, caller.text.split("\n"))) > 40


def test_with_no_pty_a_password_would_show_so_the_call_is_refused(server):
    done = run(server, [*openssh(server, "-T", key=new_key()), "127.0.0.1"], "Al\nq\n")
    assert (done.returncode, done.stderr, done.stdout.count("\n")) == (1, "", 1)
    assert "needs a terminal" in done.stdout


def test_piped_lines_on_a_dumb_terminal_get_plain_text_to_the_end(server):
    command = ["env", "TERM=dumb", *openssh(server, "-tt", "-C", key=new_key()), "127.0.0.1"]
    done = run(server, command, "Al\nq\n")
    assert done.returncode == 0
    assert re.search(r"Your name\?.*Your choice\?.*Thanks for playing", done.stdout, re.DOTALL)
    assert "\x1b" not in done.stdout


def test_new_keys_can_be_exchanged_in_mid_game(server):
    command = openssh(server, "-oRekeyLimit=4K", key=new_key())
    assert take_name(InATerminal(server, command), "Al").play_game()


def test_commands_and_files_are_refused(server):
    proof = server.site.path / "proof"
    command = run(server, [*openssh(server), "127.0.0.1", "touch", proof])
    assert (command.returncode, command.stdout) == (255, "")
    assert "exec request failed" in command.stderr
    assert (
        "subsystem request failed"
        in run(server, [*openssh(server, program="sftp"), "127.0.0.1"]).stderr
    )
    assert run(
        server, [*openssh(server, "-O", program="scp"), server.site.file, f"127.0.0.1:{proof}"]
    ).returncode
    assert not proof.exists()
    eventually(lambda: server.site.log.count("it asked for a command or for files") == 3)
    assert "touch" not in server.site.log


def test_forwarding_is_refused(server):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        target = f"127.0.0.1:{ours.getsockname()[1]}"
        assert "open failed" in run(server, [*openssh(server, "-W", target), "127.0.0.1"]).stderr
        flags = "-oExitOnForwardFailure=yes", "-N", "-R", f"127.0.0.1:0:{target}"
        assert "forwarding failed" in run(server, [*openssh(server, *flags), "127.0.0.1"]).stderr
        ours.setblocking(False)
        with pytest.raises(BlockingIOError):
            ours.accept()


@pytest.mark.parametrize("client", [openssh, plink])
def test_a_caller_is_told_when_all_lines_are_busy(serve, client):
    server = serve(max_callers=1)
    server.dial().expect("Your name?")
    assert "Sorry, all lines are busy" in run(server, [*client(server), "127.0.0.1"]).stderr


def test_a_stop_says_goodbye(keyed):
    server = keyed.serve(ssh_port=0)
    caller = take_name(InATerminal(server, openssh(server, key=new_key())), "Al")
    with socket.create_connection(("127.0.0.1", server.ssh_port)) as halfway:
        halfway.sendall(b"SSH-2.0-slow\r\n")
        assert halfway.recv(99).startswith(b"SSH-2.0-Yowzie")
        assert server.stop() == ""
    assert "Yowzie is shutting down" in caller.until_hung_up()
    assert caller.process.wait(PATIENCE) == 0
    assert "Traceback" not in keyed.log
