"""yowzie league, and the league's players in the other commands."""

import re
from datetime import date
from hashlib import sha256

import pytest

from tests.e2e.commands.upkeep import files_in
from tests.support.games import line
from tests.support.league import add_bbs
from tests.support.site import ROOT, assert_one_line, eventually
from tests.support.sysop import listed, sysop
from yowzie.errors import Problem
from yowzie.store import league, players
from yowzie.store.names import Player, Realm

OWL, ELK = Realm.tagged("OWL"), Realm.tagged("ELK")


def test_add_prints_the_secret_with_each_entry_and_stores_only_a_hash(site):
    site.configure(host="games.example.org", rlogin_port=5513)
    printed = site.run("league", "add", "owl", "--name", " The  Owl's Nest").stdout
    [secret] = re.findall(r"^Secret: ([A-Za-z0-9]{20})$", printed, re.MULTILINE)
    for entry in (
        f"?rlogin games.example.org:5513 -q -C -c {secret} -m TG_RLOGINSWAP|TG_PASSTHRU\n",
        "Pause After Execution: Yes",
        f"[league]\n  server = games.example.org:5513\n  secret = {secret}",
    ):
        assert entry in printed
    assert "HOST" not in printed
    digest = sha256(secret.encode()).hexdigest()
    assert site.read(league.members) == [(OWL, "The Owl's Nest", digest, date.today())]
    assert not any(secret.encode() in data for data in files_in(site.path).values())
    assert secret not in site.log + site.run("league").stdout + site.run("check").stdout


def test_no_entry_has_a_bbs_paste_in_a_callers_text(site, tmp_path):
    printed = site.run("league", "add", "OWL").stdout + site.run("init", tmp_path / "new").stdout
    pages = "".join((ROOT / "docs" / page).read_text() for page in ("bbs.md", "league.md"))
    placeholders = set(re.findall(r"%\w|(?<!\w)@\w+@|\{\w+\}|\$\w", printed + pages))
    # Each of these is the drop file, its folder, the node or a port.
    assert placeholders == {"%f", "%P", "%E", "{dropFilePath}", "{srvPort}", "$1"}


def test_what_is_not_known_is_left_to_fill_in(site):
    printed = site.run("league", "add", "OWL").stdout
    for words in "?rlogin HOST:PORT ", "For HOST", "[server] rlogin_port", "is 0.0.0.0:5513":
        assert words in printed


def test_renewing_listing_and_removing(site):
    assert "no BBSes yet" in site.run("league", "list").stdout
    first, _ = add_bbs(site, "OWL", "--name", "Nest"), add_bbs(site, "B52")
    owl = add_bbs(site, "Owl")
    assert owl.secret != first.secret
    owl.caller(site.serve(rlogin_port=0), "Al").leave_menu("p")
    eventually(lambda: re.search(r"Al@OWL +league 127.0.0.1", site.run("who").stdout))
    rows = [row.split() for row in site.run("league", "list").stdout.splitlines()[1:]]
    assert rows == [["B52", "0", str(date.today())], ["OWL", "1", str(date.today()), "Nest"]]
    for tag in "owl", "B52":
        assert site.run("league", "remove", tag).returncode == 0
        assert_one_line(site.run("league", "remove", tag), f"no BBS tagged {tag.upper()}")
    assert site.read(league.members) == []


def test_bad_tags_and_names(site):
    for tag in "", "A", "ABCDEFGHI", "A B", "../x", "ÖWL", "\u017f\u017f", "bbs", "Port", "CONSOLE":
        with pytest.raises(ValueError):
            Realm.tagged(tag)
    assert_one_line(site.run("league", "add", "A"), "2 to 8 letters or digits")
    assert_one_line(site.run("league", "add", "OWL", "--name", "\x1b[2J"), "--name must be")
    assert site.read(league.members) == []


def test_a_league_has_at_most_100(site):
    site.write(
        lambda db: [league.add(db, Realm.tagged(f"B{n}"), "漢" * 40, "") for n in range(100)]
    )
    assert_one_line(site.run("league", "add", "OWL"), "at most 100")
    add_bbs(site, "B7")


def test_players_are_found_by_tag_or_by_via(site):
    names = [("Al@OWL", OWL), ("Al@ELK", ELK), ("Al", Realm.PORT), ("Al@ELK", Realm.BBS)]
    site.folder.scores.write_bytes(b"".join(line(name, realm=realm) for name, realm in names))
    assert set(listed(site)) == set(names)
    assert len({row.index(" no ") for row in sysop(site, "list").splitlines()[1:]}) == 1
    assert len(sysop(site, "list --via owl").splitlines()) == 2
    for command in "al@owl", "Al --via OWL", "Al@OWL --via league:OWL":
        assert "Banned Al@OWL" in sysop(site, f"ban {command}")
        assert site.read(players.where, "banned") == [Player(OWL, "Al@OWL")]
        sysop(site, f"unban {command}")
    with pytest.raises(Problem, match="--via bbs or --via league:ELK"):
        sysop(site, "ban Al@ELK")
    with pytest.raises(Problem, match="no BBS is tagged PROT"):
        sysop(site, "ban Al --via prot")
    with pytest.raises(Problem, match="add --new-via"):
        sysop(site, "rename Al@OWL Bo@ELK")
    sysop(site, "rename Al@OWL Bo")
    sysop(site, "rename Al Cy --new-via elk")
    assert set(listed(site)) == {("Bo@OWL", OWL), ("Cy@ELK", ELK), names[1], names[3]}
    assert "All is well" in site.run("check").stdout


def test_a_ban_keeps_a_league_player_out(site):
    owl, server = add_bbs(site), site.serve(rlogin_port=0)
    sysop(site, "ban Al --via owl")
    assert "banned" in owl.dial(server, "AL").until_hung_up()
    owl.caller(server, "Bo")
