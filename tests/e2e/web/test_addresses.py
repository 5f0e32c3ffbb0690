"""What each address shows with no script and no sign-in, and what arriving there does."""

import json
import re
from html import unescape
from urllib.parse import urljoin

import pytest

from tests.support.games import line
from tests.support.page import Page, get, signed_in, text_of
from tests.support.tables import every_table, invite, stand, to_menu
from yowzie.store.schema import KEPT_TABLES

HOSTILE = '"><img src=x onerror=a()>{0}'
FIXED = "", "play", "daily", "versus", "friends", "who", "scores", "games", "news", "help", "me"


def html_at(server, address, **how):
    response = get(server, f"/{address}", **how)
    assert response.status == 200, address
    return response.body.decode()


def preview(html, name):
    return unescape(re.search(f'"og:{name}" content="([^"]*)"', html)[1])


def addresses_of(game):
    return f"games/{game['id']}", f"players/{game['player']}"


def test_each_address_has_a_title_a_description_and_a_way_in(site, server):
    signed_in(server, "Al").ask("p").stand()
    invite(server.dial().sign_in("Ann"), "")
    game, player = addresses_of(site.games[0])
    total, table = site.games[0]["total"], f"t/{every_table(site)[0].id}"
    titles = {"daily": "Daily", "scores": "Score", game: "Al", player: "Al", table: "Ann"}
    for address in *FIXED, game, player, table:
        html = html_at(server, address)
        assert titles.get(address, "Yowzie") in preview(html, "title")
        assert f"<title>{preview(html, 'title')}</title>" in html
        assert len(preview(html, "description")) > 20
        assert "Play Yowzie" in text_of(html)
        base = re.search('<base href="([^"]+)"', html)[1]
        assert urljoin(f"/dice/{address}", base) == "/dice/"
    assert f"Al scored {total}." in preview(html_at(server, game), "description")
    assert f"Best score {total}," in preview(html_at(server, player), "description")
    assert f'href="{player}"' in html_at(server, "scores")
    assert "Play Yowzie" in text_of(get(server, "/games/0").body.decode())


def test_a_game_whose_line_was_edited_says_so(site, server):
    site.add_lines(line("Al", 300, id="edited"))
    assert "do not give its score" in text_of(html_at(server, "games/edited"))
    Page(server, "games/edited").expect_text("do not give its score")


def test_the_json_is_what_the_command_prints(site, server):
    assert json.loads(html_at(server, "scores.json"))["all_time"] == []
    site.add_lines(line("Al", 300))
    printed = site.run("scores", "--format", "json").stdout
    assert html_at(server, "scores.json") == printed


def test_a_slash_at_the_end_is_dropped_even_behind_a_proxy(server):
    for path in "/scores", "/t/00ab":
        moved = get(server, f"{path}/")
        assert moved.status == 301
        assert urljoin(f"/dice{path}/", moved.headers["Location"]) == f"/dice{path}"


@pytest.mark.parametrize("name", ["Cy", ""])
def test_arriving_changes_nothing_and_shows_no_dice_that_can_be_played(site, server, name):
    def stored():
        kept = set(KEPT_TABLES) - {"credentials", "players", "site", "visits"}  # which note a visit
        return site.games, {table: site.sql(f"SELECT * FROM {table}") for table in kept}

    ann = server.dial().sign_in("Ann")
    stand(invite(ann, ""))
    to_menu(ann).play_game("d")
    hidden = [addresses_of(game)[0] for game in site.games]
    assert "daily" in [game["mode"] for game in site.games]
    cookie = signed_in(server, name).cookie if name else ""
    before = stored()
    for address in *FIXED, *hidden, addresses_of(site.games[0])[1], f"t/{every_table(site)[0].id}":
        page = Page(server, address, cookie)
        page.until(lambda page=page: "prompt" in page.shown).close()
        for html in page.html, html_at(server, address):
            assert not re.search(r"Dice:|Die \d|Final score|Chance", html), address
            assert ("stays hidden" in html) == (address in hidden)
        assert get(server, f"/{address}").headers["Set-Cookie"] is None
    player = Page(server, addresses_of(site.games[0])[1], cookie).expect("Which game?")
    assert not re.search(r"Dice:|Die \d", player.ask("1").html)
    assert stored() == before


def test_a_players_page_leaves_out_a_table_that_is_still_open(site, server):
    server.dial().sign_in("Bob").get_on_file()
    ann = signed_in(server, "Ann").ask("p").stand()
    ann.go("friends").ask("n").write("Bob", "Hold which dice?").stand()
    assert [game["mode"] for game in site.games] == ["solo", "table"]
    assert re.search(r"Games\s+1\b", text_of(html_at(server, addresses_of(site.games[0])[1])))


def test_hostile_names_stay_text(site):
    site.add_lines(line(HOSTILE, realm="bbs"))
    server = site.configure(board_name=HOSTILE).serve(web_port=0)
    player = re.search('href="(players/[0-9a-f]+)"', html_at(server, "scores"))[1]
    for address in "", "scores", "news", "daily", "signin", player, f"games/{site.games[0]['id']}":
        html = html_at(server, address)
        assert "<img src=x" not in html
        assert preview(html, "title").endswith(HOSTILE)
        page = Page(server, address)
        page.until(lambda page=page: "prompt" in page.shown).close()
        assert "<img src=x" not in page.html
    assert HOSTILE in text_of(html_at(server, "scores"))
    assert preview(html_at(server, player), "title").startswith(HOSTILE)
    assert json.loads(html_at(server, "manifest.json"))["name"].endswith(HOSTILE)
    for path in "/%22%3E%3Cb%3Eodd", "/signin?next=%22%3E%3Cb%3Eodd", "/signin?next=//odd":
        assert b"odd" not in get(server, path).body


def test_a_link_is_made_from_each_browsers_own_address(site, server):
    def link_of(page):
        return re.search(r"http\S+/t/\w+", page.html)[0]

    here = f"http://127.0.0.1:{server.web_port}"
    ann = signed_in(server, "Ann", address="friends", greeting={"site": f"{here}/anns/"})
    ann.ask("n").write("", "Hold which dice?")
    table = f"t/{every_table(site)[0].id}"
    assert link_of(ann) == f"{here}/anns/{table}"
    bob = signed_in(server, "Bob", address=table, greeting={"site": "http://odd.example/"})
    assert link_of(bob.ask("y", "Hold which dice?")) == f"{here}/{table}"
    assert "anns" not in json.dumps(bob.messages)
    for address in "scores", "daily", "signin", "manifest.json", table:
        first = html_at(server, address, headers={"Host": "odd.example"})
        assert not re.search("odd.example|anns", first + html_at(server, address))
