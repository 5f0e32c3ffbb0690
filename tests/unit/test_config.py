from itertools import groupby
from pathlib import Path

import pytest

from tests.support.site import ROOT
from yowzie import config
from yowzie.config.reader import Reader
from yowzie.errors import Problem

CLEAN = (
    "[game]\nboard_name = 100% Dice\nbonus_at = 64\n[server]\nport = 23\n[door]\ncharset = utf-8\n"
)
SAME = {
    "Notepad": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "case": CLEAN.replace("game", "GAME").replace("port", "Port").replace("utf-8", "UTF8"),
    "spaces": CLEAN.replace("[", "[ ").replace("]", " ]").replace("\nb", " \n\n\t b"),
    "tight": CLEAN.replace(" = ", "="),
    "colons": CLEAN.replace(" = ", ": "),
    "comments": CLEAN.replace("\n", "  ; see [1] # or not\n"),
    "hashes": "# first\n" + CLEAN.replace("\n", " # why\n"),
    "tight comment": CLEAN.replace("23", "23;telnet"),
    "quotes": CLEAN.replace("100% Dice", '"100% Dice" ; ours'),
    "blank value": CLEAN + "dropfile_encoding = ; the default\n",
    "pasted spaces": CLEAN.replace(" ", "\xa0"),
    "ctrl-z": CLEAN + "\x1a",
}


def load(tmp_path, text):
    (tmp_path / "door.cfg").write_bytes(text if isinstance(text, bytes) else text.encode())
    return config.load(str(tmp_path / "door.cfg"))


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_a_file_as_people_save_it_means_the_same(tmp_path, text):
    clean = load(tmp_path, CLEAN)
    assert (clean.board_name, clean.bonus_at, clean.port) == ("100% Dice", 64, 23)
    assert load(tmp_path, text) == clean


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[game]\nbonus_at = 65", "bonus_at must be 63 or 64, not '65'"),
        ("[server]\nport = 70000", "port must be a whole number from 0 to 65535"),
        ("[game]\nidle_seconds = -1", "idle_seconds must be a whole number"),
        ("[game]\nidle_seconds = " + "9" * 5000, "idle_seconds must be a whole number"),
        ("[door]\ncharset = ebcdic", "charset must be cp437 or utf-8"),
        ("[door]\ndropfile_encoding = rot13", "dropfile_encoding must be an encoding"),
        ("[door]\ndropfile_encoding = utf-16", "dropfile_encoding must be an encoding"),
        ("[game]\nboard_name = \x1b[2J", "board_name must be up to 40 printable"),
        ("[scores]\ndirectory = a\0b", "directory must be a path"),
        ("[scores]\nascii_bulletin = scores/scores.jsonl", "must be a file of its own"),
        ("[scores]\nlog = x/../door.cfg", "log must be a file of its own"),
        ("[game]\nbonus = 63", "no key 'bonus'; try bonus_at"),
        ("[game]\ncolor = red", "no key 'color'; it has board_name, rules"),
        ("[game]\nport = 23", "line 2: port belongs in [server], not in [game]"),
        ("[game]\nmax-callers = 2", "try max_callers, in [server]"),
        ("[sever]\nport = 23", "no section 'sever'; try [server]"),
        ("[server\nport = 23", "line 1: expected a section, such as [server]"),
        ("[game]\n[door]\n[game]", "line 3: [game] is there twice"),
        (b"[game]\nboard_name = Caf\xe9", "line 2: is not UTF-8"),
        ("x\n" * 30_000, "(and 100 more; `yowzie check` lists them)"),
        ("[DEFAULT]\nport = 1", "no section 'DEFAULT'; the sections are [game]"),
        ("port = 23", "line 1: expected a section"),
        ("[game]\n\nbonus_at 63", "line 3: expected key = value"),
        ("[game]\nbonus_at = 63\nBONUS_AT = 64", "line 3: bonus_at is given twice"),
        ("[game]\nbonus_at = 63\n[GAME]\nbonus_at = 64", "bonus_at is given twice"),
        ("[game]\n".encode("utf-16"), "save it as UTF-8"),
        (";" * 70_000, "over 64 KiB"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_mistake_gets_one_line_that_says_what_is_allowed(tmp_path, text, words):
    with pytest.raises(Problem) as raised:
        load(tmp_path, text)
    assert str(raised.value).startswith(str(tmp_path / "door.cfg"))
    assert words in str(raised.value)
    assert str(raised.value).isprintable()


@pytest.mark.parametrize(
    "text",
    [
        "[news]\nwebhook ntfy.sh/SEKRET?auth=x",
        "[news]\nwebhook = https://ntfy.sh/a\nSEKRET?auth=x",
        "[news]\nwebhook = https://ntfy.sh/a\nSEKRET=",
        "[new]\nSEKRET=",
        "[game]\nwebhook ntfy.sh/SEKRET?auth=x",
        "SEKRET?auth=x",
    ],
)
def test_a_mistyped_webhook_is_not_quoted(tmp_path, text):
    with pytest.raises(Problem) as raised:
        load(tmp_path, text)
    mistakes = Reader(tmp_path / "door.cfg")
    mistakes.read()
    assert "no such key" in mistakes.mistakes[-1]
    assert "sekret" not in f"{raised.value} {mistakes.mistakes}".lower()


@pytest.mark.parametrize(
    "address",
    ["https://ntfy.sh/sekret", "http://nas:8080/sekret", "https://discord.com/api/1/sekret-sekret"],
)
def test_a_webhook_under_another_key_is_refused_and_not_quoted(tmp_path, address):
    may_be_addresses = "webhook", "web_url", "board_name", "sign_up_code"
    for setting in config.SETTINGS:
        if setting.key not in may_be_addresses:
            with pytest.raises(Problem, match=f"{setting.key} must be") as raised:
                load(tmp_path, f"[{setting.section}]\n{setting.key} = {address}")
            assert "sekret" not in str(raised.value)


@pytest.mark.parametrize(
    "line",
    [
        "board_name = https://hooks.slack.com/services/T0/B0/sekret",
        "web_url = https://ntfy.sh/sekret?auth=x",
        "chat = ntfy.sh/sekret",
        "[https://ntfy.sh/sekret]",
    ],
)
def test_nor_is_one_that_is_wrong_in_another_way(tmp_path, line):
    (tmp_path / "door.cfg").write_text(f"[game]\n{line}")
    mistakes = config.read(str(tmp_path / "door.cfg")).mistakes
    assert mistakes
    assert "sekret" not in str(mistakes)


def test_a_quoted_value_keeps_its_hash(tmp_path):
    assert load(tmp_path, '[game]\nboard_name = "Node #1" # ours').board_name == "Node #1"


def test_paths_are_relative_to_the_file(tmp_path):
    settings = load(tmp_path, "[scores]\ndirectory = kept\nansi_bulletin = b/top.ans\nlog = OFF")
    assert settings.directory == tmp_path / "kept"
    assert settings.ansi_bulletin == tmp_path / "b" / "top.ans"
    assert settings.ascii_bulletin == tmp_path / "kept" / "bulletin.asc"
    assert settings.log is None
    assert load(tmp_path, "[scores]\ndirectory = ~/yz").directory == Path.home() / "yz"


def test_with_no_file_scores_go_in_the_users_data_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert config.load(None).directory == tmp_path / "data" / "yowzie" / "scores"
    load(tmp_path, "")
    assert config.load(None).directory == tmp_path / "scores"


def test_the_shipped_file_is_the_defaults_as_init_writes_them(tmp_path):
    assert (ROOT / "door.cfg").read_text() == config.template()
    assert load(tmp_path, config.template()) == load(tmp_path, "")


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("", "solo, daily, versus"),
        ("Versus,SOLO, ; no daily", "solo, versus"),
        ("solo, versus ; daily", "solo, versus"),
        ("solo; no daily", "solo"),
        ("table  solo solo", "solo, table"),
    ],
)
def test_ranked_lists_kinds_of_game(tmp_path, text, kinds):
    assert str(load(tmp_path, f"[game]\nranked = {text}").ranked) == kinds


@pytest.mark.parametrize("text", ["solo, dayly", ",", "none", "solo; versus"])
def test_a_wrong_list_of_ranked_games_is_told_the_kinds(tmp_path, text):
    with pytest.raises(Problem, match="ranked must be one or more of solo, daily, versus, table"):
        load(tmp_path, f"[game]\nranked = {text}")


PAIRS = [
    '""',
    "''",
    "``",
    "“”",
    "‘’",
    "„“",
    "””",
    "‚‘",
    "«»",
    "»«",
    "‹›",
    "「」",
    "＂＂",
    '“"',
    '"”',
]
PAIRS += ["`'", ("«\xa0", "\u202f»")]


@pytest.mark.parametrize("comment", ["", ' ; the "usual" one, or “ours”', ';the "one"'])
@pytest.mark.parametrize(("left", "right"), PAIRS)
def test_any_quotes_round_any_value_give_the_value(tmp_path, left, right, comment):
    values = {setting.key: setting.default for setting in config.SETTINGS}
    values |= {"board_name": "Al's Node #1", "directory": "my #1 scores", "log": "off"}
    values |= {"welcome": "hi.ans", "server": "example.org:5513", "secret": "abc123"}

    def quoted(left, right, comment):
        lines = []
        for section, settings in groupby(config.SETTINGS, lambda setting: setting.section):
            lines.append(f"[{section}]")
            lines += [f"{s.key} = {left}{values[s.key]}{right}{comment}" for s in settings]
        return load(tmp_path, "\n".join(lines))

    straight = quoted('"', '"', "")
    assert (straight.board_name, straight.directory.name) == ("Al's Node #1", "my #1 scores")
    assert quoted(left, right, comment) == straight


@pytest.mark.parametrize(
    ("written", "name"),
    [
        *[(name, name) for name in ("'Tis the Pit", "The Dragons'", 'The "Pit"', "«« Pit »»")],
        *[(name, name) for name in ('"Ace" Lee', "“Dice” and “Cards”", '"Dice" and "Cards"')],
        ('"«The Pit» #1"', "«The Pit» #1"),
        ('"“The Pit” #1"', "“The Pit” #1"),
        ('"Al "Ace" Lee"', 'Al "Ace" Lee'),
        ("'Rock 'n' Roll'", "Rock 'n' Roll"),
        ("‘Dragons’ Lair’", "Dragons’ Lair"),
    ],
)
def test_quotes_that_are_part_of_a_name_are_kept(tmp_path, written, name):
    assert load(tmp_path, f"[game]\nboard_name = {written}").board_name == name


@pytest.mark.parametrize("key", ["directory", "log", "ansi_bulletin"])
@pytest.mark.parametrize(
    "path", ['"a', "a”", "“a'", '""a""', "''a''", '"a" b', "“a”/b", 'a/"b c"/d', "“a #1"]
)
def test_a_stray_quote_in_a_path_is_told_with_its_line(tmp_path, key, path):
    with pytest.raises(Problem, match=f"line 2: .scores. {key} has a stray quote"):
        load(tmp_path, f"[scores]\n{key} = {path}")


def test_a_folder_that_has_a_quote_in_its_name_can_be_used(tmp_path):
    (tmp_path / "'90s").mkdir()
    assert load(tmp_path, "[scores]\ndirectory = '90s/al's").directory == tmp_path / "'90s/al's"


@pytest.mark.parametrize("folder", ["“scores”", "'scores'"])
def test_games_in_a_folder_named_with_its_quotes_are_not_left_behind(tmp_path, folder):
    (tmp_path / folder).mkdir()
    with pytest.raises(Problem, match=f'line 2: .* rename that folder, or write "{folder}"'):
        load(tmp_path, f"[scores]\ndirectory = {folder}")
    assert load(tmp_path, f'[scores]\ndirectory = "{folder}"').directory == tmp_path / folder
