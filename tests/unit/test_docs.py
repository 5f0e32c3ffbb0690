"""The docs say what the program does."""

import argparse
import re

import ifaddr  # noqa: F401 (importing it runs ldconfig, which no unit test may)
import pytest

from tests.support.site import ROOT
from yowzie import cli, config

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
REFERENCE = (ROOT / "docs" / "reference.md").read_text()


def test_the_manual_names_only_real_settings():
    manual = "".join(page.read_text() for page in PAGES if page.name != "architecture.md")
    examples = "".join(re.findall(r"^\[(?:game|server|league)\]\n((?:\w+ = .*\n)+)", manual, re.M))
    named = re.findall(r"^(\w+) = ", examples, re.M) + re.findall(r"`(\w+) = ", manual)
    assert len(named) > 10
    assert set(named) - {setting.key for setting in config.SETTINGS} == set()


def test_the_reference_names_every_setting_under_its_section():
    rows = re.findall(r"^\| `\[(\w+)\]` (.*)", REFERENCE, re.MULTILINE)
    named = [(section, key) for section, row in rows for key in re.findall(r"`(\w+)`", row)]
    assert named == [(setting.section, setting.key) for setting in config.SETTINGS]


def test_every_setting_is_a_field_of_the_config():
    assert config.Config._fields[1:] == tuple(setting.key for setting in config.SETTINGS)


def test_every_command_and_flag_is_documented():
    def check(parser):
        rows = "\n".join(re.findall(rf"^\| `{parser.prog}\b.*", REFERENCE, re.MULTILINE))
        assert rows, parser.prog
        for action in parser._actions:
            for flag in set(action.option_strings) - {"-h", "--help", "--config"}:
                assert flag in rows or action.help == argparse.SUPPRESS
            if isinstance(action, argparse._SubParsersAction):
                for command in action.choices.values():
                    check(command)

    assert "--version" in REFERENCE
    for command in cli.COMMANDS:
        check(cli.parser_of(command))


def test_flags_may_be_shortened_as_far_as_they_stay_distinct():
    assert cli.parse(["advise", "11111", "--ro", "1"]).rolls == 1
    for_wwiv = cli.parse(["door", "x", "--l", "--conf", "a.cfg"])
    assert (for_wwiv.league, for_wwiv.config) == (True, "a.cfg")


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [("help", 0, "run the server"), ("--config a.cfg check", 2, "--config after the command")],
)
def test_a_newcomers_guesses_lead_on(words, status, said, capsys):
    with pytest.raises(SystemExit) as exited:
        cli.parse(words.split())
    assert exited.value.code == status
    assert said in "".join(capsys.readouterr())


def test_links_lead_somewhere():
    links = [(page, to) for page in PAGES for to in re.findall(r"\]\(([\w./-]+)", page.read_text())]
    assert len(links) > 6
    assert [to for page, to in links if not (page.parent / to).exists()] == []


def test_links_to_headings_find_them():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}

    links = [
        (page.parent / to if to else page, anchor)
        for page in PAGES
        for to, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", page.read_text())
    ]
    assert links
    assert [(page.name, anchor) for page, anchor in links if anchor not in anchors(page)] == []


def test_the_readme_links_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
