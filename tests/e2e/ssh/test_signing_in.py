"""Who a caller is taken for, by how their client got in."""

import asyncssh
import pytest

from tests.e2e.ssh.clients import Library, new_key, take_name
from tests.support.client import DUMB
from tests.support.site import eventually
from tests.support.sysop import command


class Borrowed(asyncssh.SSHKeyPair):
    """Somebody's public key, with another key's signature."""

    def __init__(self, public):
        kind, self._other = public.algorithm, new_key()
        super().__init__(kind, kind, [kind], [kind], public.public_data, None)
        self.asked_to_sign = []  # shared with the copy that the client uses

    def sign(self, data):
        self.asked_to_sign.append(data)
        return self._other.sign(data, self.sig_algorithm)


class Unsigned(Borrowed):
    """Somebody's public key, which is offered, and dropped once the server would take it."""

    def sign(self, data):
        self.asked_to_sign.append(data)
        raise ValueError


@pytest.mark.parametrize("offer", [Borrowed, Unsigned])
@pytest.mark.parametrize("then", ["password", "keyboard-interactive"])
def test_a_public_key_without_its_private_half_proves_nothing(server, offer, then):
    key = new_key()
    take_name(Library(server, client_keys=[key]), "Al")
    offered = offer(key)
    how = {"password": "x", "preferred_auth": ["publickey", then]}
    other = Library(server, client_keys=[offered], **how)
    other.until(other.is_at)
    assert offered.asked_to_sign
    assert other.is_at("Your name?")
    other.ask("Bo\n", "New password:")  # so it is not linked to a new name either


def test_of_two_keys_only_the_one_that_signed_counts(server):
    als, bos = new_key(), new_key()
    take_name(Library(server, client_keys=[als]), "Alma")
    take_name(Library(server, client_keys=[bos]), "Boris")
    borrowed = Borrowed(als)
    caller = Library(server, client_keys=[borrowed, bos])
    caller.expect("Your choice?")
    assert borrowed.asked_to_sign
    assert "Boris" in caller.text


@pytest.mark.parametrize("password", ["", "hunter-two", "pässword"])
def test_any_ssh_password_leads_to_the_games_prompt_and_is_not_logged(server, password):
    server.dial().sign_in("Al")
    caller = Library(server, username="Al", password=password, preferred_auth=["password"])
    caller.expect("Your name?")
    caller.ask("Al\n", "Password:")
    caller.close()
    eventually(lambda: "on ssh" in server.site.log)
    assert "hunter" not in server.site.log
    assert "ässword" not in server.site.log


def test_a_names_password_links_a_key_to_it(server):
    server.dial().sign_in("Al")
    key = new_key()
    assert b"Password:" in Library(server, client_keys=[key]).sign_in("Al").received
    Library(server, client_keys=[key]).expect("Your choice?")
    [(label,)] = server.site.sql("SELECT label FROM credentials")
    assert key.get_fingerprint().startswith(label)


def test_a_ban_ends_the_call_and_keeps_the_key_out(server):
    key = new_key()
    caller = take_name(Library(server, client_keys=[key]), "Al")
    command(server.site, "players", "ban", "Al")
    assert "banned" in caller.until_hung_up()
    assert "banned" in Library(server, client_keys=[key]).until_hung_up()


def test_a_dumb_terminal_gets_plain_text(server):
    caller = take_name(Library(server, DUMB, client_keys=[new_key()]), "Al")
    assert b"\x1b" not in caller.received
    assert b"name? Al" in caller.received


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (2**32 - 1, 2**32 - 1)])
def test_any_window_size_will_do(server, size):
    Library(server, size=size).expect_text("Your name?")


def test_a_proxy_names_the_caller(serve):
    server = serve(proxy_protocol_from="127.0.0.1")
    caller = Library(server, header=b"PROXY TCP4 203.0.113.9 127.0.0.1 5000 22\r\n")
    caller.expect("Your name?")
    caller.close()
    eventually(lambda: "on ssh 203.0.113.9: hung up" in server.site.log)


def test_a_block_ends_the_call_and_keeps_the_address_out(server):
    caller = Library(server, source="127.0.0.9")
    caller.expect("Your name?")
    command(server.site, "block", "127.0.0.9")
    assert "blocked" in caller.until_hung_up()
    assert Library(server, source="127.0.0.9").until_hung_up() == ""
