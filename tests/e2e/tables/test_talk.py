"""Talk at a table, and notices."""

import pytest

from tests.support.bbs import Door
from tests.support.client import DUMB, PATIENCE
from tests.support.screen import assert_safe
from tests.support.tables import every_table, invite, join, run_out_of_time, says, stand
from tests.support.visit import MONO, PLAIN, UTF8, stored, visit
from yowzie.store.names import Realm


def said(site):
    return [line.text for line in every_table(site)[0].talk]


def test_talk_crosses_processes_and_leaves_typing_alone(site, ann):
    bob = Door(site, alias="Bob").at_menu()
    invite(ann, "")
    join(bob)
    bob.type("13")
    ann.type("/Good luck!\n")
    says(bob, "Ann: Good luck!")
    bob.expect("Roll which dice? 13")
    bob.ask("\n")
    assert every_table(site)[0].seats[1].saved.game.moves == ((1, 3),)


def test_no_control_code_gets_from_one_caller_to_another(site, server):
    ann, bob = (server.dial(DUMB).sign_in(name) for name in ("Ann", "Bob"))
    invite(ann, "Bob")
    join(bob)
    ann.type("/\x07\x9b\u202e \x01r done\n")
    says(bob, "done")
    assert_safe(bob.received)
    for code in b"\x07", b"@", "\x9b".encode(), "\u202e".encode():
        assert code not in bob.received
    assert "done" not in site.log


@pytest.mark.parametrize("terminal", [UTF8, MONO, PLAIN], ids=["color", "mono", "plain"])
def test_a_hosts_codes_are_kept_from_callers_behind_a_bbs_alone(site, terminal):
    typed = "@X0C |07 @CLS@ │04 \uff20BEEP\uff20 a@b.com :|"
    visit(site, "f", "n", "\r", f"/{typed}\r", name="Ann", terminal=UTF8)
    assert said(site) == [typed]
    behind = visit(site, "f", "1", name="Bob", terminal=terminal)
    assert "_X0C _07 _CLS@ _04 _BEEP" in behind.last.text
    direct = visit(site, "f", "1", name="Cy", realm=Realm.CONSOLE, terminal=terminal)
    assert "@X0C |07 @CLS@" in direct.last.text
    assert "a@b.com :|" in direct.last.text


def test_wide_forms_are_kept_in_talk_and_count_as_keys_elsewhere(site):
    visit(site, "ｆｎ\r", "／", "你好，！\r", "１３\r", terminal=UTF8)
    assert said(site) == ["你好，！"]
    assert every_table(site)[0].seats[0].saved.game.moves == ((1, 3),)


def test_a_joiner_in_talk_is_kept_and_sent(site):
    houses = "خانه\u200cها"
    visit(site, "f", "n", "\r", f"/{houses}\r", name="Ann", terminal=UTF8)
    assert said(site) == [houses]
    assert "ه\u200c".encode() in visit(site, "f", "1", name="Bob", terminal=UTF8).sent


@pytest.mark.parametrize("terminal", [UTF8, PLAIN], ids=["color", "plain"])
@pytest.mark.parametrize("end", ["\r", "\r\n", "\n"], ids=ascii)
def test_lines_that_are_pasted_into_talk_stay_there(site, terminal, end):
    paste = f"nice roll{end}{end}f{end}"
    visit(site, "f", "n", "\r", "/", paste, terminal=terminal)
    assert said(site) == ["nice roll f"]
    assert every_table(site)[0].seats[0].saved.game.moves == ()


def test_a_paste_that_comes_a_line_at_a_time_stays_in_talk(site, monkeypatch):
    monkeypatch.setattr("yowzie.dialog.call.PASTE_SECONDS", PATIENCE)
    visit(site, "fn\r", "/", "nice roll\r", "f", "\r")
    assert said(site) == ["nice roll f"]


def test_names_that_are_pasted_a_line_each_are_all_invited(site):
    visit(site, "q", name="Bob")
    visit(site, "f", "n", "bob\rshark\r", name="Ann")
    [table] = every_table(site)
    assert [seat.opponent or seat.player.name for seat in table.seats] == ["Ann", "Bob", "shark"]


def test_a_digit_whose_row_has_changed_opens_no_table(site, server, ann):
    bob, cy = (server.dial().sign_in(name) for name in ("Bob", "Cy"))
    bob.get_on_file()
    invite(ann, "Bob")
    bob.ask("f", "Which table?")
    run_out_of_time(site, every_table(site)[0])
    invite(cy, "Bob")
    says(bob, "1 Cy")
    bob.type("1")
    says(bob, "The list has changed.")
    assert not any(table.seats[1].saved for table in every_table(site))
    bob.ask("1", "Roll which dice?")


def test_who_is_on_line_stays_fresh_while_names_are_typed(server, ann):
    ann.ask("f", "Which table?")
    ann.ask("nBo", "Invite whom? Bo")
    bob = Door(server.site, alias="Bob").at_menu()
    says(ann, "Bob on line")
    bob.close()
    ann.expect("Invite whom? Bo")


@pytest.mark.parametrize("elsewhere", [False, True])
def test_an_invitation_appears_in_an_open_list(site, server, ann, elsewhere):
    bob = Door(site, alias="Bob").at_menu() if elsewhere else server.dial().sign_in("Bob")
    bob.get_on_file()
    bob.ask("f", "Which table?")
    invite(ann, "Bob")
    says(bob, "invited, 7 days left")
    bob.ask("1", "Roll which dice?")


@pytest.mark.parametrize(
    ("lines", "kept", "answer"),
    [
        (["x" * 60], 1, "x" * 60),
        (["x" * 61], 0, "60 characters at most"),
        (["one", "two", "three", "four"], 3, "too fast"),
        (["  "], 0, "Roll which dice?"),
    ],
)
def test_too_long_or_too_fast(site, monkeypatch, lines, kept, answer):
    monkeypatch.setattr("yowzie.store.talk.TALK_SECONDS", 1000)
    last = visit(site, "f", "n", "\r", *(f"/{line}\r" for line in lines), terminal=PLAIN).last
    assert answer in " ".join(last.text.split("\n"))
    assert said(site) == lines[:kept]


def test_a_fixed_screen_takes_no_more_of_a_line_than_can_be_sent(site):
    typed = visit(site, "f", "n", "\r", "/" + "x" * 60 + "yz", "\r").shots[-2]
    assert ("x" * 40 in typed.text, "xy" in typed.text) == (True, False)
    assert said(site) == ["x" * 60]


def test_a_flag_that_is_over_the_limit_is_left_out_whole(site):
    visit(site, "f", "n", "\r", "/" + "x" * 57 + "\xa0y🇵🇹", "\r", terminal=UTF8)
    assert said(site) == ["x" * 57 + " y"]


def test_talk_is_kept_with_the_table_unless_it_is_off(site):
    visit(site, "f", "n", "\r", "/Beat that.\r", name="Ann")
    assert "Ann: Beat that." in visit(site, "f", "1", name="Bob").last.text
    site.configure(chat="off")
    quiet = visit(site, "f", "1", "/", name="Bob").last
    assert "Beat that" not in quiet.text
    assert "turned talk off" in quiet.text


@pytest.mark.parametrize("plain", [False, True])
def test_an_invitation_is_told_in_mid_game_and_leaves_typing_alone(site, server, ann, plain):
    bob = (server.dial(DUMB) if plain else server.dial()).sign_in("Bob")
    bob.ask("p", "Roll which dice?")
    bob.type("24")
    bob.expect("Roll which dice? 24")
    invite(ann, "Bob")
    says(bob, "Ann invites you to a table.")
    bob.expect("Roll which dice? 24")
    bob.ask("\n")
    assert stored(site, name="Bob", realm=Realm.PORT).moves == "24"


def test_in_plain_text_a_rivals_turn_comes_as_new_lines(site, server, ann):
    bob = server.dial(DUMB).sign_in("Bob")
    invite(ann, "Bob")
    join(bob)
    stand(bob, "m")
    stand(ann, "m")
    bob.until(lambda: b"Ann stood; scored" in bob.received)
    bob.expect("Roll which dice?")
    assert b"\x1b" not in bob.received


def test_a_table_keeps_only_so_many_lines(site, monkeypatch):
    monkeypatch.setattr("yowzie.store.talk.MOST_LINES", 2)
    last = visit(site, "f", "n", "\r", "/one\r", "/two\r", "/three\r").last
    assert "2 lines at most" in last.text
    assert said(site) == ["one", "two"]


def test_a_muted_players_talk_and_open_tables_are_hidden(site):
    visit(site, "q", name="Bob")
    visit(site, "f", "n", "\r", name="Cy")
    visit(site, "f", "1", "/Hello from Ann\r", name="Ann")
    visit(site, "f", "n", "Bob\r", name="Ann")
    visit(site, "f", "n", "\r", name="Ann")
    before, *_, after = visit(site, "f", "x", "1", "y", "f", name="Bob").shots[1:]
    assert (before.text.count("seats free"), after.text.count("seats free")) == (2, 1)
    assert "Hello" not in visit(site, "f", "1", name="Bob").last.text
    assert "Hello from Ann" in visit(site, "f", "1", name="Cy").last.text


def test_the_tenth_table_is_on_the_next_page(site):
    for number in range(10):
        visit(site, "f", "n", "\r", name=f"Maker {number}")
    first, second, _ = visit(site, "f", "\r", "1", name="Bob").shots[1:]
    assert (first.text.count("Maker"), second.text.count("Maker")) == (9, 1)
    [joined] = [table for table in every_table(site) if len(table.seats) == 2]
    assert joined.seats[0].player.name in second.text
