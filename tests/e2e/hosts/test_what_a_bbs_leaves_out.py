"""A BBS may not say which character set a caller types in, or which user they are."""

from dataclasses import replace

import pytest

from tests.support.bbs import SOCKET, Door
from tests.support.games import line
from tests.support.relays import join_real_league, relay_door
from yowzie.hosts.door.line import as_cp437
from yowzie.store.names import Realm

each_door = pytest.mark.parametrize("way", [Door, relay_door], ids=["door", "relay"])


@each_door
def test_accents_arrive_whole_in_either_character_set(site, way):
    join_real_league(site)
    caller = way(site, SOCKET).at_menu()
    caller.ask("p", "Roll which dice?")
    for encoding, end in ("utf-8", "!"), ("cp437", "."):
        caller.send(f"olá süß{end}".encode(encoding))
        caller.until(lambda end=end: caller.screen.prompt.endswith(end))
    assert caller.screen.prompt == "Roll which dice? olá süß!olá süß."


def test_no_key_of_cp437_is_taken_for_utf8():
    keys = [bytes([code]) for code in range(256)]
    assert list(map(as_cp437, keys)) == keys
    assert as_cp437("\x1b[Aé\r".encode()) == b"\x1b[A\x82\r"


@each_door
def test_an_alias_of_question_marks_with_no_user_number_is_refused(site, way):
    join_real_league(site)
    door = way(site, replace(SOCKET, user=""), "????")
    door.caller.expect_text("cannot use the drop file")
    assert "have the BBS write DOOR32.SYS" in site.log


def test_an_alias_of_signs_with_no_user_number_keeps_its_games(site):
    site.add_lines(line(":-)", 321, realm=Realm.BBS))
    caller = Door(site, replace(SOCKET, user=""), ":-)").at_menu()
    assert "Your best 321" in caller.screen.text
