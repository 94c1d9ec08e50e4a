-- A server and one's own machine have the same tables. At home there are no accounts, and the
-- `account` of whatever is one's own is 0. Dates are seconds since 1970, and days are counted from it.

CREATE TABLE secrets (name TEXT PRIMARY KEY, value INTEGER NOT NULL);

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    code_hash BLOB NOT NULL UNIQUE,
    settings TEXT NOT NULL DEFAULT '',
    -- Where and when the name was taken.
    address TEXT NOT NULL,
    date INTEGER NOT NULL
);
CREATE INDEX accounts_by_address ON accounts (address, date);

CREATE TABLE keys (
    hash BLOB NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    -- The name that its holder logged in with, which need not be the account's.
    login TEXT NOT NULL,
    UNIQUE (hash, account)
);
CREATE INDEX keys_by_account ON keys (account);

CREATE TABLE bans (name TEXT PRIMARY KEY, address TEXT NOT NULL);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    -- Tells it from every other game, so that it is recorded once.
    uid TEXT NOT NULL UNIQUE,
    date INTEGER NOT NULL,
    mode TEXT NOT NULL,
    -- NULL if it was dropped after someone had left it.
    finish TEXT,
    seconds INTEGER
);

CREATE TABLE placings (
    game INTEGER NOT NULL REFERENCES games,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    account INTEGER REFERENCES accounts ON DELETE SET NULL,
    place INTEGER NOT NULL,
    score INTEGER NOT NULL,
    points INTEGER NOT NULL,
    -- NULL unless it was rated.
    rating_change INTEGER,
    PRIMARY KEY (game, position)
) WITHOUT ROWID;
CREATE INDEX placings_by_account ON placings (account, game) WHERE account IS NOT NULL;

CREATE TABLE replays (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL,
    uid TEXT NOT NULL,
    -- A recording, in gzip.
    recording BLOB NOT NULL,
    UNIQUE (account, uid)
);

CREATE TABLE evenings (
    id TEXT PRIMARY KEY,
    date INTEGER NOT NULL,
    games INTEGER NOT NULL,
    champions TEXT NOT NULL,
    points INTEGER NOT NULL
);

CREATE TABLE ratings (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    kind TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    -- The Monday of the last week with a game, and what that week brought.
    week INTEGER NOT NULL,
    week_change INTEGER NOT NULL,
    week_games INTEGER NOT NULL,
    week_wins INTEGER NOT NULL,
    PRIMARY KEY (account, kind)
) WITHOUT ROWID;

CREATE TABLE puzzles (
    account INTEGER NOT NULL,
    day INTEGER NOT NULL,
    moves TEXT NOT NULL,
    par INTEGER NOT NULL,
    -- NULL until it is solved.
    score INTEGER,
    PRIMARY KEY (account, day)
) WITHOUT ROWID;
CREATE INDEX puzzles_by_day ON puzzles (day, score);
