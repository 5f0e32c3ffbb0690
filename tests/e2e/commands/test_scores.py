"""yowzie scores: other months and days, every row, and the web page."""

import json
from datetime import date, datetime
from html.parser import HTMLParser
from unittest.mock import patch

import pytest

from tests.support.games import line
from yowzie import cli, dates, log
from yowzie.commands import scores
from yowzie.reports.scores_page import STYLE

MAY = date(2001, 5, 3)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), {}
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(attributes)

    def handle_data(self, data):
        if data.strip():
            self.texts.setdefault(self.tags[-1], []).append(data)


def test_json_for_another_month_and_day(site):
    lines = [line(f"P{n}", 200, MAY, mode="daily", id=f"game{n}") for n in range(12)]
    site.folder.scores.write_bytes(b"".join([*lines, line("Now", 100)]))
    asked = "scores", "--format", "json", "--month", "2001-05", "--day", "2001-05-03"
    top, whole = (json.loads(site.run(*asked, *more).stdout) for more in ([], ["--all"]))
    assert [len(rows) for rows in top.values()] == [10, 10, 10, 0, 1, 0, 0, 0, 0]
    assert [len(rows) for rows in whole.values()] == [12, 13, 12, 0, 1, 0, 0, 0, 0]
    row = {"name": "P11", "via": "port", "best": 200, "date": "2001-05-03"}
    assert whole["daily"][-1] == {**row, "rank": 1, "streak": 1, "id": "game11"}
    assert whole["month"][-1] == {**row, "rank": 12, "games": 1, "average": 200, "id": "game11"}
    assert whole["champions"][0]["id"] == whole["all_time"][0]["id"] == "game0"


def test_text_has_only_the_month_that_is_asked_for(site):
    site.folder.scores.write_bytes(line("Then", 200, MAY) + line("Now", 100))
    text = site.run("scores", "--month", "2001-05").stdout
    assert [word in text for word in ("May 2001", "Then", "Now")] == [True, True, False]


@pytest.mark.parametrize(
    ("flag", "typed"),
    [
        *(("--month", text) for text in ("11/2026", "2026-13", "Nov", "2026-11-03", "", "0000-01")),
        *(
            ("--day", text)
            for text in ("2026-02-30", "20261103", "2026-W45-2", "2026-11", "3.11.26")
        ),
    ],
)
def test_a_mistyped_date_is_told_the_spelling(flag, typed, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.parse(["scores", flag, typed])
    spelling = "2026-11" if flag == "--month" else "2026-11-03"
    assert f"write it like {spelling} (" in capsys.readouterr().err


def test_the_page_stands_alone_and_names_stay_text(site):
    names = ["<script>alert(1)</script>", '"><img src=x>', "&amp; Zoë 漢 @|"]
    site.configure(board_name="</title><b>Mine")
    site.folder.scores.write_bytes(b"".join(line(name, 100) for name in names))
    text = site.run("scores", "--format", "html").stdout
    page = Page(text)
    assert text.isascii()
    assert [name.removesuffix(" (port)") for name in page.texts["bdi"]] == names * 2
    assert page.texts["title"] == ["Yowzie scores: </title><b>Mine"]
    assert page.texts["style"] == [STYLE]
    assert not {"script", "img", "b", "link"} & set(page.tags)
    assert not {"style", "src"} & {name for name, _ in page.attributes}
    assert all(value[0] == "#" for name, value in page.attributes if name == "href")
    assert site.games[0]["seed"] not in text


@pytest.mark.parametrize("form", ["text", "html"])
def test_the_month_that_is_running_is_dated_today(site, monkeypatch, capsys, form):
    monkeypatch.setattr(dates, "now", lambda: datetime(2026, 11, 20, 12).astimezone())
    asked = ["scores", "--month", "2026-11", "--format", form, "--config", str(site.file)]
    with patch.object(log, "send_to"):
        scores.run(cli.parse(asked))
    assert "Classic rules, 2026-11-20" in capsys.readouterr().out
