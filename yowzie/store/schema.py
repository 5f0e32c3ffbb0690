"""The database's tables, and the migrations that lead to them.

To change a table, add a migration to the end of the list. A database's `user_version` is the
number of them that it has had. Days are ordinals, and moments are seconds from 1970.
"""

import apsw

APPLICATION_ID = 0x596F777A  # "Yowz", by which a file is known to be ours

# What exists nowhere else. These tables are what a snapshot or a backup holds.
KEPT_TABLES = (
    "site",
    "players",
    "bbs_users",
    "former_names",
    "mutes",
    "credentials",
    "guests",
    "puzzle_answers",
    "slips",
    "searched_games",
    "blocks",
    "announcements",
    "sent_news",
    "visits",
    "league",
    "seasons",
    "tables",
    "seats",
    "talk",
    "cups",
    "cup_duels",
    "saved_games",
    "parties",
    "removed",
    "owners",
)

_KEPT = """
-- It has one row. `revision` counts the changes that make a snapshot due, such as a ban.
CREATE TABLE site (
    daily_secret BLOB NOT NULL, made_in_zone TEXT NOT NULL, zone TEXT NOT NULL,
    revision INT NOT NULL DEFAULT 0,
    practice_day INT,  -- on which a rebuild or a restore lost track of who has seen the daily dice
    copied_at REAL  -- in a snapshot
) STRICT;

-- `uid` names the player in the score file, where `id` could be another site's too.
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT NOT NULL UNIQUE,
    realm TEXT NOT NULL, name TEXT NOT NULL, folded TEXT NOT NULL,
    settings TEXT,  -- JSON; NULL until the name is on file
    password BLOB,
    passwords INT NOT NULL DEFAULT 0,  -- a call that gave an earlier one ends when this grows
    unclaimed INT NOT NULL DEFAULT 0,  -- imported with no password, so the next caller gets it
    banned INT NOT NULL DEFAULT 0,
    renames INT NOT NULL DEFAULT 0,  -- a call ends when this changes
    last_call INT, last_daily INT,
    UNIQUE (folded, realm)
) STRICT;
CREATE INDEX banned_players ON players (id) WHERE banned;

CREATE TABLE bbs_users (
    player INT NOT NULL, user TEXT NOT NULL, PRIMARY KEY (player, user)
) STRICT, WITHOUT ROWID;
CREATE TABLE former_names (
    realm TEXT NOT NULL, folded TEXT NOT NULL, name TEXT NOT NULL, player INT NOT NULL,
    last_daily INT, PRIMARY KEY (realm, folded)
) STRICT, WITHOUT ROWID;
CREATE TABLE mutes (
    player INT NOT NULL, muted INT NOT NULL, PRIMARY KEY (player, muted)
) STRICT, WITHOUT ROWID;
CREATE TABLE credentials (
    id INTEGER PRIMARY KEY AUTOINCREMENT, hash TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,
    label TEXT NOT NULL, player INT NOT NULL, seen INT NOT NULL
) STRICT;
CREATE INDEX credentials_by_player ON credentials (player);
CREATE TABLE guests (
    id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, seen INT NOT NULL, settings TEXT
) STRICT;
CREATE INDEX guests_by_age ON guests (seen);

CREATE TABLE puzzle_answers (
    player INT NOT NULL, day INT NOT NULL, number INT NOT NULL,
    position TEXT NOT NULL, move TEXT NOT NULL, cost REAL NOT NULL,
    PRIMARY KEY (player, day, number)
) STRICT, WITHOUT ROWID;
-- A costly choice, at a `step` of a game. The `tried_` columns tell of the latest try at it.
CREATE TABLE slips (
    player INT NOT NULL, game TEXT NOT NULL, step INT NOT NULL, day INT NOT NULL,
    position TEXT NOT NULL, move TEXT NOT NULL, cost REAL NOT NULL, solved INT NOT NULL DEFAULT 0,
    tried_move TEXT NOT NULL DEFAULT '', tried_day INT, tried_at REAL,
    PRIMARY KEY (player, game, step)
) STRICT, WITHOUT ROWID;
-- The games whose slips, if they had any, are in `slips`.
CREATE TABLE searched_games (
    player INT NOT NULL, game TEXT NOT NULL, PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;

CREATE TABLE blocks (network TEXT PRIMARY KEY, since INT NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE announcements (
    id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT NOT NULL, made REAL NOT NULL,
    until REAL NOT NULL
) STRICT;
-- The stories that the webhook has been sent, by their ids in reports/feed.py.
CREATE TABLE sent_news (id TEXT PRIMARY KEY, day INT NOT NULL) STRICT, WITHOUT ROWID;
-- The calls of each day. `player` is NULL for a guest, and `address` once it is 30 days old.
CREATE TABLE visits (
    day INT NOT NULL, way TEXT NOT NULL, player INT, address TEXT,
    calls INT NOT NULL, games INT NOT NULL
) STRICT;
CREATE INDEX visits_by_day ON visits (day, player);
CREATE INDEX visits_with_addresses ON visits (day) WHERE address IS NOT NULL;
CREATE TABLE league (
    realm TEXT PRIMARY KEY, name TEXT NOT NULL, digest TEXT NOT NULL, day INT NOT NULL
) STRICT, WITHOUT ROWID;
-- Empty until the sysop starts one. Each but the first began on `day`, after the game with an id.
CREATE TABLE seasons (
    number INTEGER PRIMARY KEY, name TEXT NOT NULL, day INT, after_game TEXT
) STRICT;

-- `people` is how many it was made for. `stakes` is a value of modes.Stakes, and changes only from
-- 'undecided'. A table for anybody that is not `listed` is found by its link alone.
CREATE TABLE tables (
    id TEXT PRIMARY KEY, seed BLOB NOT NULL, rules TEXT NOT NULL, bonus_at INT NOT NULL,
    deadline REAL NOT NULL, for_anybody INT NOT NULL, people INT NOT NULL, stakes TEXT NOT NULL,
    listed INT NOT NULL, closed_at REAL, rematch TEXT
) STRICT, WITHOUT ROWID;
CREATE INDEX open_tables ON tables (deadline) WHERE closed_at IS NULL;
CREATE INDEX tables_for_anybody ON tables (id) WHERE for_anybody AND closed_at IS NULL;
-- The computer's seat has an `opponent` and no `player`. `closed_at` repeats the table's, so that
-- a player's open tables and latest results are found without reading the rest. `new_result`
-- holds from when a result comes in until the seat's player has seen it.
CREATE TABLE seats (
    table_id TEXT NOT NULL, seat INT NOT NULL, player INT, opponent TEXT NOT NULL,
    declined INT NOT NULL, freed INT NOT NULL, closed_at REAL, new_result INT NOT NULL,
    PRIMARY KEY (table_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player, closed_at);
CREATE INDEX new_results ON seats (player) WHERE new_result;
CREATE TABLE talk (
    table_id TEXT NOT NULL, line INT NOT NULL, seat INT NOT NULL, text TEXT NOT NULL,
    at REAL NOT NULL, PRIMARY KEY (table_id, line)
) STRICT, WITHOUT ROWID;

-- A cup is known by its Monday. `ends_at` is when `round` does, and NULL once the cup is over.
-- The last three are set then; `points` are the champion's.
CREATE TABLE cups (
    week INTEGER PRIMARY KEY, rules TEXT NOT NULL, bonus_at INT NOT NULL, round INT NOT NULL,
    ends_at REAL, champion INT, points REAL NOT NULL, entrants INT NOT NULL
) STRICT;
CREATE INDEX running_cups ON cups (ends_at) WHERE ends_at IS NOT NULL;
-- The totals are those of its table's seats, kept when the round ends. NULL is then a forfeit.
-- A duel is `cut_short` if a rebuild closed it while somebody could still have played.
CREATE TABLE cup_duels (
    id INTEGER PRIMARY KEY, week INT NOT NULL, round INT NOT NULL, table_id TEXT NOT NULL UNIQUE,
    first_total INT, second_total INT, cut_short INT NOT NULL DEFAULT FALSE
) STRICT;
CREATE INDEX duels_by_round ON cup_duels (week, round);

-- Each player's and guest's latest game of each mode, and every game at a table. `held` has the
-- places of the dice that are held, or NULL if none has been touched since the last move.
-- `table_closed` repeats what `tables` says, so that an index can hold just the games to post.
CREATE TABLE saved_games (
    id TEXT NOT NULL UNIQUE, player INT NOT NULL, mode TEXT NOT NULL, day INT NOT NULL,
    number INT NOT NULL, opponent TEXT NOT NULL, rules TEXT NOT NULL, bonus_at INT NOT NULL,
    seed BLOB NOT NULL, moves TEXT NOT NULL, over INT NOT NULL, practice INT NOT NULL,
    posted INT NOT NULL, table_id TEXT, seat INT, held TEXT,
    table_closed INT NOT NULL DEFAULT FALSE
) STRICT;
CREATE UNIQUE INDEX own_games ON saved_games (player, mode) WHERE table_id IS NULL;
CREATE UNIQUE INDEX seated_games ON saved_games (table_id, seat) WHERE table_id IS NOT NULL;
CREATE INDEX games_begun ON saved_games (player, day, number);
CREATE INDEX daily_tries ON saved_games (day) WHERE mode = 'daily';
CREATE INDEX games_to_post ON saved_games (table_id, seat)
    WHERE table_id IS NOT NULL AND NOT posted AND (over OR table_closed);

-- Each player's and guest's latest game of pass and play. `members` is JSON, `turn` is 0 once the
-- game is over, and `held` is as in `saved_games`.
CREATE TABLE parties (
    player INTEGER PRIMARY KEY, id TEXT NOT NULL, members TEXT NOT NULL, seed BLOB NOT NULL,
    rules TEXT NOT NULL, bonus_at INT NOT NULL, moves TEXT NOT NULL, turn INT NOT NULL, held TEXT
) STRICT;

-- These two amend the score file, by a game's id: it is off the boards, or has changed hands.
CREATE TABLE removed (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE TABLE owners (id TEXT PRIMARY KEY, player INT NOT NULL) STRICT, WITHOUT ROWID;
"""

# What matters only while processes run.
_PASSING = """
CREATE TABLE changes (serial INTEGER PRIMARY KEY, topic TEXT NOT NULL);
CREATE TABLE processes (id TEXT PRIMARY KEY, alive_at REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE calls (
    id TEXT NOT NULL, process TEXT NOT NULL, realm TEXT, name TEXT, way TEXT, place TEXT,
    since INT, doing TEXT, mode TEXT, table_id TEXT, PRIMARY KEY (process, id)
) WITHOUT ROWID;
"""

# What is worked out from the score file and the kept tables.
_DERIVED = """
-- It has one row. `size` bytes of the score file are taken in, the last of which have `checksum`.
-- `offset` and `lines` lead to the end of the last whole line among them.
CREATE TABLE progress (
    offset INT NOT NULL DEFAULT 0, lines INT NOT NULL DEFAULT 0, size INT NOT NULL DEFAULT 0,
    checksum INT NOT NULL DEFAULT 0,
    looked_to INT NOT NULL DEFAULT 0,  -- the last player who is in `looks`
    edition TEXT NOT NULL DEFAULT '',  -- a new word whenever the boards may have changed
    bulletins TEXT NOT NULL DEFAULT ''  -- what they were last made from
);
INSERT INTO progress DEFAULT VALUES;
CREATE TABLE looks (look TEXT, player INT, PRIMARY KEY (look, player)) WITHOUT ROWID;
CREATE TABLE skipped (line INTEGER PRIMARY KEY, fault TEXT);

-- `seq` is a game's place in the score file: of equal scores, the lower one ranks higher. At a
-- table, `opponent` is the table's id. `counts` holds the bits of scores.Counts.
CREATE TABLE games (
    seq INTEGER PRIMARY KEY, id TEXT UNIQUE, player INT, mode TEXT, practice INT, total INT,
    lost REAL, day INT, opponent TEXT, opponent_total INT, rules TEXT, conceded INT, yowzies INT,
    bonus INT, counts INT, zeros INT
);
CREATE INDEX games_by_player ON games (player);
CREATE INDEX practice_tries ON games (day) WHERE mode = 'daily' AND practice;
CREATE INDEX table_games ON games (seq) WHERE mode = 'table';
CREATE INDEX games_by_table ON games (opponent) WHERE mode = 'table';

-- A scope is one way of counting the games: a rule set, and the kinds that are ranked. All the
-- sums below are kept for each scope that has been asked for.
CREATE TABLE scopes (
    id INTEGER PRIMARY KEY, rules TEXT, ranked TEXT,
    rated_to INT NOT NULL DEFAULT -1,  -- the last game that the ladder has taken in
    complete INT NOT NULL DEFAULT 0
);
-- Players with games that their career does not take in yet.
CREATE TABLE unsummed (scope INT, player INT, PRIMARY KEY (scope, player)) WITHOUT ROWID;
CREATE TABLE careers (
    scope INT, player INT, last_seq INT, losses TEXT, matches TEXT, skill REAL, skill_games INT,
    folded TEXT, passed TEXT, PRIMARY KEY (scope, player)
) WITHOUT ROWID;
CREATE INDEX careers_by_skill ON careers (scope, skill, folded) WHERE skill IS NOT NULL;
-- See results/tallies.py. `day` and `seq` are those of the player's first game.
CREATE TABLE tallies (
    scope INT, player INT, day INT, seq INT, sums TEXT, PRIMARY KEY (scope, player)
) WITHOUT ROWID;
CREATE INDEX tallies_by_day ON tallies (scope, day, seq);
-- `seq` is the game that earned it.
CREATE TABLE badges (
    scope INT, player INT, badge TEXT, seq INT, day INT, PRIMARY KEY (scope, player, badge)
) WITHOUT ROWID;
CREATE INDEX badges_by_day ON badges (scope, day, seq);

-- Only the kinds of game that are ranked count here, and in `bests` and `records`. For the
-- values of `month` that stand for seasons, see results/scope.py.
CREATE TABLE standings (
    scope INT, player INT, month INT, best INT, seq INT, day INT, games INT, points INT,
    PRIMARY KEY (scope, player, month)
) WITHOUT ROWID;
CREATE INDEX standings_by_rank ON standings (scope, month, best DESC, seq, day);
-- Each game that was its player's best at the time, and those of them that were the record.
CREATE TABLE bests (
    scope INT, seq INT, player INT, total INT, PRIMARY KEY (scope, total, seq)
) WITHOUT ROWID;
CREATE TABLE records (scope INT, seq INT, player INT, PRIMARY KEY (scope, seq)) WITHOUT ROWID;

-- A try under other rules keeps a streak going, and has a `best` of -1. `bbs` is the realm that a
-- try counts for on the board of BBSes, if any.
CREATE TABLE dailies (
    scope INT, player INT, day INT, best INT, seq INT, streak INT, bbs TEXT,
    PRIMARY KEY (scope, player, day)
) WITHOUT ROWID;
CREATE INDEX dailies_by_rank ON dailies (scope, day, best DESC, seq);
CREATE TABLE bbs_days (
    scope INT, month INT, bbs TEXT, day INT, best INT, PRIMARY KEY (scope, month, bbs, day)
) WITHOUT ROWID;

-- `since` is the `seq` of a player's first game, which breaks ties.
CREATE TABLE ladder (
    scope INT, player INT, rating REAL, won INT, lost INT, drawn INT, since INT,
    PRIMARY KEY (scope, player)
) WITHOUT ROWID;
CREATE INDEX ladder_by_rank ON ladder (scope, rating DESC, since);
-- Who led the ladder when each season ended. `player` is NULL if nobody was on it.
CREATE TABLE past_ladders (
    scope INT, season INT, player INT, rating REAL, PRIMARY KEY (scope, season)
) WITHOUT ROWID;
-- The days on which a pair has been rated, for the tables of release 2.0: see scores.Counts.
CREATE TABLE rated_days (
    scope INT, day INT, one INT, other INT, PRIMARY KEY (scope, day, one, other)
) WITHOUT ROWID;
-- What each rated duel did to each of its players' ratings.
CREATE TABLE rating_changes (
    scope INT, player INT, table_id TEXT, was REAL, became REAL,
    PRIMARY KEY (scope, player, table_id)
) WITHOUT ROWID;
-- Each pair is here twice, once from each side.
CREATE TABLE meetings (
    scope INT, player INT, rival INT, won INT, lost INT, drawn INT, seq INT, since INT,
    rival_since INT, PRIMARY KEY (scope, player, rival)
) WITHOUT ROWID;
CREATE INDEX meetings_by_count
    ON meetings (scope, won + lost + drawn DESC, seq DESC, won DESC, since, rival_since, lost)
    WHERE won > lost OR (won = lost AND since < rival_since);
"""

MIGRATIONS = [f"PRAGMA application_id = {APPLICATION_ID}; {_KEPT} {_PASSING} {_DERIVED}"]


def migrate(connection: apsw.Connection, to: int | None = None) -> None:
    """Bring a database up to the latest version, or to an earlier one, a transaction at a time."""
    for version in range(connection.pragma("user_version"), to or len(MIGRATIONS)):
        with connection:
            connection.execute(MIGRATIONS[version]).fetchall()
            connection.pragma("user_version", version + 1)
