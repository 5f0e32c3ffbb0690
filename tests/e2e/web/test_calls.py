"""Calls from a page: playing, and the limits on a socket."""

import json
import random
import re
import socket
from contextlib import suppress
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import PASSWORD
from tests.support.page import Page, in_mid_turn, post_form, signed_in
from tests.support.port import connect, dial, in_this_process
from tests.support.site import eventually
from tests.support.tables import every_table, invite, says, stand
from tests.support.visit import stored
from yowzie.game.throttle import Throttle
from yowzie.hosts.net import limits
from yowzie.hosts.net.web import line
from yowzie.hosts.net.web.listener import WebListener
from yowzie.store.names import Realm


def test_a_game_under_the_ports_names_and_passwords(site, server):
    page = signed_in(server, "Zoë", "open sesame").ask("p").stand()
    assert f"Final score: {site.games[0]['total']}" in page.text
    assert (site.games[0]["name"], site.games[0]["via"]) == ("Zoë", "port")
    assert "Zoë" in server.dial().sign_in("Zoë", "open sesame").text


def test_dice_are_held_whatever_keys_the_player_has_on_a_terminal(server):
    page = signed_in(server, "Al", address="me")
    assert not re.search("IBM graphics|ANSI screen|Keys", page.text)
    page.go("").ask("k").expect_text("for a terminal").ask("p", "Hold which dice?")


def test_only_changed_regions_are_sent(server):
    page = in_mid_turn(server).ask("3")
    assert set(page.messages[-1]) == {"html", "done"}
    assert 0 < len(page.messages[-1]["html"]) <= 3 < len(page.regions)


def test_a_second_tap_rolls_nothing(server):
    page = signed_in(server, "Al").ask("p", "Hold which dice?")
    page.act(key=" ").act(key=" ").answered()
    assert "Roll 2 of 3" in page.text
    assert any(message.get("dropped") for message in page.messages)
    assert "Roll 3 of 3" in page.ask(" ").text


def test_talk_and_a_rivals_move_drop_no_action(site, server):
    ann = invite(server.dial().sign_in("Ann"), "")
    bob = signed_in(server, "Bob", address=f"t/{every_table(site)[0].id}")
    before = bob.ask("y", "Hold which dice?").shown["at"]
    stand(ann, "a")
    ann.type("/good luck\n")
    bob.expect_text("good luck").say("thanks").ask("1")
    bob.act(at=before, key=" ").answered().expect_text("Roll 2 of 3")
    assert not any(message.get("dropped") for message in bob.messages)


@pytest.mark.parametrize(
    "message",
    [b"\0", json.dumps({"text": "x" * 2040}), "{", "[]", '{"key": 1}', '{"mine": ""}', "[" * 2000],
    ids=lambda message: repr(message)[:12],
)
def test_a_garbled_message_ends_the_call_and_loses_nothing(site, server, message):
    page = in_mid_turn(server)
    page.line.send(message)
    page.until_hung_up()
    eventually(lambda: '"Al" on web 127.0.0.1: garbled' in site.log)
    assert len(stored(site, name="Al", realm=Realm.PORT).game.moves) == 2


def test_a_message_in_fragments_and_a_lone_surrogate(server):
    page = Page(server).expect("Your choice?")
    page.line.send(['{"go": "ne', '\\ud800ws"}'])
    page.until(lambda: page.shown["address"] == "news")


def test_random_bytes_greetings_and_actions(site):
    server, chance = site.configure(max_per_address=0).serve(web_port=0), random.Random(14)
    odd = ["", "play", "daily", "me", "t/" + "0" * 17, "t/", "games/\0", "players/é", "../x", "²"]
    odd += ["\ud800", "\x03", "\x1b[A", "Enter", "Escape", "ArrowLeft", "http://[", *"pvsmf1 /?"]
    for _ in range(30):
        page = Page(server, greeting=chance.choice([False, None]))
        page.socket.sendall(chance.randbytes(chance.randint(1, 300)))
        page.close()
        page = Page(server, chance.choice(odd), greeting={"site": chance.choice(odd)})
        for _ in range(10):
            names = chance.sample(["key", "key", "text", "go"], chance.randint(0, 2))
            page.act(**{name: chance.choice(odd) for name in names}).answered()
        page.close()
    assert server.stop() == ""
    assert "Traceback" not in site.log


@pytest.mark.parametrize("flood", ["long", "short", "pings"])
def test_a_flood_ends_the_call(site, flood):
    server = site.with_limit(limits, "FLOOD_BYTES", 1024).serve(web_port=0)
    page = Page(server).expect("Your choice?")
    with suppress(ConnectionClosed):
        for _ in range(5000):
            if flood == "pings":
                page.line.pong(b"x" * 100)
            else:
                page.send({"text": "x" * 300 * (flood == "long")})
    eventually(lambda: "flood" in site.log)
    assert "Traceback" not in site.log


def test_a_page_that_stops_reading_is_dropped(site, monkeypatch, caplog):
    answer = WebListener.answer

    def with_a_small_buffer(listener, connection, peer):
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
        return answer(listener, connection, peer)

    def scenario(port, loop, web_port):
        page = Page(SimpleNamespace(site=site, web_port=web_port), max_queue=1)
        page.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        with suppress(ConnectionClosed):
            for address in ["help", ""] * 90:
                page.send({"go": address})
        eventually(lambda: "on web 127.0.0.1: hung up" in caplog.text)

    caplog.set_level("INFO", "yowzie")
    monkeypatch.setattr(WebListener, "answer", with_a_small_buffer)
    monkeypatch.setattr("yowzie.hosts.net.limits.WRITE_SECONDS", 0.1)
    in_this_process(site, scenario, web=True)


def test_a_page_that_answers_no_ping_has_hung_up(site):
    server = site.with_real("PING_SECONDS").serve(web_port=0)
    page = signed_in(server, "Al")
    page.line.protocol.send_frame = lambda frame: None
    eventually(lambda: site.skip(server.process, 5) or '"Al" on web' in site.log)
    assert "hung up" in site.log


def test_a_page_has_no_time_limits_but_is_let_go_of_when_idle(site):
    server = site.configure(idle_seconds=60, call_minutes=2).serve(web_port=0)
    page = in_mid_turn(server, "")
    for _ in range(2):
        site.skip(server.process, line.IDLE_SECONDS - 200)
        page.ask("3")
    site.skip(server.process, line.IDLE_SECONDS + 1)
    page.until_hung_up()
    assert page.shown["over"] == "sleep"
    assert Page(server, "play", page.cookie).expect("Hold which dice?").dice == page.dice


def test_a_signal_ends_calls_and_requests_cleanly(site, server):
    page, silent = in_mid_turn(server), Page(server, greeting=False)
    with connect(server.web_port) as stalled:
        stalled.sendall(b"GET / HT")
        assert server.stop() == ""
    page.until_hung_up()
    silent.until_hung_up()
    assert page.shown["over"] == "redial"


def test_limits_count_all_listeners_together_and_a_page_left_alone_makes_way(site):
    server = site.configure(max_per_address=2).serve(web_port=0)
    server.dial().expect("Your name?")
    page = Page(server).expect("Your choice?")
    assert "too many calls from your address" in Page(server).until_hung_up()
    assert "too many calls" in server.dial().until_hung_up()
    for way in "web", "port":
        eventually(lambda way=way: f"nobody on {way} 127.0.0.1: turned away" in site.log)
    site.skip(server.process, line.AWAY_SECONDS)
    eventually(lambda: "prompt" in (again := Page(server)).until(lambda: again.shown).shown)
    page.until_hung_up()
    assert page.shown["over"] == "sleep"


def test_wrong_passwords_on_one_port_slow_the_other(site, monkeypatch):
    places = []
    attempt = Throttle.attempt

    def noted(throttle, place, check):
        places.append((throttle, place))
        return attempt(throttle, place, check)

    def scenario(port, loop, web_port):
        dial(site, port).sign_in("Al", "open sesame")
        dial(site, port).sign_in("Al", "open sesame")
        server = SimpleNamespace(site=site, web_port=web_port)
        assert "not the password" in post_form(server, name="Al", password="wrong").text

    monkeypatch.setattr(Throttle, "attempt", noted)
    in_this_process(site, scenario, web=True)
    on_telnet, on_the_web = places
    assert on_telnet == on_the_web


def test_a_link_offers_a_table_to_those_who_may_sit_there(site):
    server = site.configure(web_url="https://dice.example/y").serve(web_port=0)
    server.dial().sign_in("Bob").get_on_file()
    ann = invite(server.dial().sign_in("Ann"), "Bob")
    [table] = every_table(site)
    says(ann, f"Link: https://dice.example/y/t/{table.id}")
    link = f"t/{table.id}"
    assert "by invitation only" in signed_in(server, "Cy", address=link).text
    Page(server, link).expect_text("A new name will get none")
    bob = signed_in(server, "Bob", PASSWORD, link).expect("Sit down? (Y/N)")
    assert "Dice:" not in json.dumps(bob.messages)
    bob.ask("y", "Hold which dice?").say("<i>hi</i>")
    says(ann, "Bob: <i>hi</i>")
    assert "<i>hi" not in bob.expect_text("<i>hi</i>").html
    server.stop()
    assert (
        Page(site.serve(web_port=0), link, bob.cookie).expect(bob.shown["prompt"]).dice == bob.dice
    )


def test_a_link_to_an_open_table_can_be_turned_down(site, server):
    invite(server.dial().sign_in("Ann"), "")
    page = signed_in(server, "Cy", address=f"t/{every_table(site)[0].id}")
    page.expect("Sit down? (Y/N)").ask("n", "Your choice?")
    assert len(every_table(site)[0].seats) == 1


def test_a_guest_who_asks_for_a_seat_is_seated_after_the_form(site, server):
    invite(server.dial().sign_in("Ann"), "shark")
    invite(server.dial().sign_in("Bo"), "")
    for table in every_table(site):
        guest = Page(server, f"t/{table.id}").act(key="y")
        guest.until(lambda guest=guest: guest.shown.get("signIn"))
        assert "Dice:" not in json.dumps(guest.messages)
    [link] = [f"t/{table.id}" for table in every_table(site) if table.for_anybody]
    signed_in(server, "Cy", address=link, greeting={"asked": True}).expect("Hold which dice?")
