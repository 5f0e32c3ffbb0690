"""The index's tables. After any change to them or to what they mean, raise VERSION.

`seq` is a game's place in the score file: of equal scores, the lower one ranks higher. Days are
ordinals, and months are as `month_of` gives them.
"""

from datetime import date

VERSION = 4
# Stands for a month in `standings`.
ALL_TIME = 0
# Stands for a `best` in `dailies`.
UNDER_OTHER_RULES = -1

SCHEMA = """
CREATE TABLE bookmark (fields TEXT);
CREATE TABLE skipped (line INTEGER PRIMARY KEY, seq INTEGER, fault TEXT);
CREATE INDEX skipped_by_seq ON skipped (seq);
CREATE TABLE removed (id TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE games (
    seq INTEGER PRIMARY KEY, id TEXT UNIQUE, player INTEGER, name TEXT, mode TEXT,
    practice INTEGER, total INTEGER, lost REAL, day INTEGER, opponent TEXT, opponent_total INTEGER,
    rules TEXT, conceded INTEGER, yowzies INTEGER, bonus INTEGER, late INTEGER
);

-- `name` is the first spelling among the games that have not been removed, if there are any.
CREATE TABLE players (
    id INTEGER PRIMARY KEY, folded TEXT, realm TEXT, name TEXT, UNIQUE (folded, realm)
);
-- Players with games that their career does not take in yet.
CREATE TABLE unsummed (player INTEGER PRIMARY KEY);

CREATE TABLE careers (
    player INTEGER PRIMARY KEY, last_seq INTEGER, losses TEXT, matches TEXT,
    skill REAL, skill_games INTEGER, folded TEXT
);
CREATE INDEX careers_by_skill ON careers (skill, folded) WHERE skill IS NOT NULL;

-- Only the kinds of game that are ranked count here, and in `bests` and `records`.
CREATE TABLE standings (
    player INTEGER, month INTEGER, best INTEGER, seq INTEGER, day INTEGER,
    games INTEGER, points INTEGER, PRIMARY KEY (player, month)
) WITHOUT ROWID;
CREATE INDEX standings_by_rank ON standings (month, best DESC, seq, day);

-- A try under other rules keeps a streak going, and has a `best` of -1. `bbs` is the realm that a
-- try counts for on the board of BBSes, if any.
CREATE TABLE dailies (
    player INTEGER, day INTEGER, best INTEGER, seq INTEGER, streak INTEGER, bbs TEXT,
    PRIMARY KEY (player, day)
) WITHOUT ROWID;
CREATE INDEX dailies_by_rank ON dailies (day, best DESC, seq);
-- Each BBS's best of those on each day.
CREATE TABLE bbs_days (
    month INTEGER, bbs TEXT, day INTEGER, best INTEGER, PRIMARY KEY (month, bbs, day)
) WITHOUT ROWID;

-- Each game that was its player's best at the time, and those of them that were the record.
CREATE TABLE bests (seq INTEGER PRIMARY KEY, player INTEGER, total INTEGER);
CREATE TABLE records (seq INTEGER PRIMARY KEY, player INTEGER);

CREATE INDEX table_games ON games (seq) WHERE mode = 'table';
CREATE INDEX games_by_table ON games (opponent) WHERE mode = 'table';
-- The last table game that the ladder has taken in, and the pairs that were rated on each day.
CREATE TABLE rated_to (seq INTEGER);
CREATE TABLE rated_days (day, one, other, PRIMARY KEY (day, one, other)) WITHOUT ROWID;
CREATE TABLE ladder (player INTEGER PRIMARY KEY, rating REAL, won, lost, drawn);
CREATE INDEX ladder_by_rank ON ladder (rating DESC);
-- Each pair is here twice, once from each side.
CREATE TABLE meetings (
    player INTEGER, rival INTEGER, won, lost, drawn, seq, PRIMARY KEY (player, rival)
) WITHOUT ROWID;
CREATE INDEX meetings_by_count
    ON meetings (won + lost + drawn DESC, seq DESC, won DESC, player, rival, lost, drawn)
    WHERE won > lost OR (won = lost AND player < rival);

-- See tallies.py. `day` is that of the player's first game.
CREATE TABLE tallies (player INTEGER PRIMARY KEY, day INTEGER, sums TEXT);
CREATE INDEX tallies_by_day ON tallies (day);

-- Whose each renamed game is now, and what `games` had for it before any rename.
CREATE TABLE renamed (id TEXT PRIMARY KEY, realm TEXT, name TEXT) WITHOUT ROWID;
CREATE TABLE posted_by (seq INTEGER PRIMARY KEY, player INTEGER, name TEXT);
"""
# This is made once the games are first copied in: one sort costs less than an insertion for each.
GAMES_BY_PLAYER = "CREATE INDEX IF NOT EXISTS games_by_player ON games (player)"


def month_of(day: date) -> int:
    return day.year * 12 + day.month
