-- Times are seconds since 1970.
-- User ids and names are kept only in `members` and `preferences`, which erasure writes afresh.

-- How long the bot has been off in all, so that turn clocks can leave it out.
CREATE TABLE uptime (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    alive_at REAL NOT NULL,
    downtime REAL NOT NULL
);

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    season INTEGER NOT NULL DEFAULT 1,
    removed_at REAL -- when the bot was first known to be off the server
);

-- Erasure leaves a row with no user and no name, so that opponents' ratings can still be rebuilt.
-- No foreign key may point here: it would stop SQLite from emptying the table page by page.
CREATE TABLE members (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    user_id INTEGER,
    name TEXT NOT NULL DEFAULT '',
    hidden INTEGER NOT NULL DEFAULT 0,
    UNIQUE (user_id, guild_id)
);
CREATE INDEX members_by_guild ON members (guild_id, hidden);

CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    choices TEXT NOT NULL
);

-- A lobby, then its match. Ids are never reused, because buttons carry them.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    -- 'done' once the last message is posted; 'unreadable' when set aside.
    status TEXT NOT NULL DEFAULT 'live' CHECK (status IN ('live', 'done', 'unreadable')),
    revision INTEGER NOT NULL,
    updated_at REAL NOT NULL,
    posts TEXT NOT NULL DEFAULT '{}',
    snapshot TEXT NOT NULL
);
CREATE INDEX tables_live ON tables (status) WHERE status != 'done';
CREATE INDEX tables_by_guild ON tables (guild_id);

CREATE TABLE seated (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX seated_by_member ON seated (member_id);

CREATE TABLE journal (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    steps TEXT NOT NULL,
    events TEXT NOT NULL,
    automatic INTEGER NOT NULL, -- played by a computer or a stand-in
    PRIMARY KEY (table_id, revision)
) WITHOUT ROWID;

-- A match that is over. Its id is its table's.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    ended_at REAL NOT NULL,
    ending TEXT NOT NULL,
    rated INTEGER NOT NULL, -- as fixed at the start
    with_computers INTEGER NOT NULL,
    deals INTEGER NOT NULL,
    moves_ratings INTEGER NOT NULL,
    season INTEGER NOT NULL,
    ordinal INTEGER NOT NULL, -- the order in which a server's matches ended, which ratings follow
    void INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, ordinal)
);
CREATE INDEX matches_by_game ON matches (guild_id, game, ordinal);

CREATE TABLE results (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    side INTEGER NOT NULL,
    points INTEGER NOT NULL,
    rummy INTEGER NOT NULL,
    PRIMARY KEY (match_id, deal, side)
) WITHOUT ROWID;

CREATE TABLE finishes (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    side INTEGER NOT NULL,
    member_id INTEGER, -- none for a computer, or for someone erased during the match
    level TEXT,
    place INTEGER NOT NULL,
    won INTEGER NOT NULL,
    points INTEGER NOT NULL,
    rummies INTEGER NOT NULL,
    best_deal INTEGER,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX finishes_by_member ON finishes (member_id);

-- All below is derived from the matches. A ledger is one count of one server's game:
-- a rebuild fills a draft beside the live one, then swaps them.
CREATE TABLE ledgers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('live', 'draft', 'dead')),
    counted INTEGER NOT NULL DEFAULT 0, -- the ordinal of the last match in it
    expired INTEGER NOT NULL DEFAULT 0, -- the ordinal of the last match to have left the last 30 days
    stale INTEGER NOT NULL DEFAULT 0 -- a rebuild is owed
);
CREATE INDEX ledgers_by_guild ON ledgers (guild_id, game, status);

CREATE TABLE standings (
    ledger_id INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    period INTEGER NOT NULL, -- a season's number; 0 is all time, and -1 the last 30 days
    with_computers INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    points INTEGER NOT NULL,
    rummies INTEGER NOT NULL,
    rated INTEGER NOT NULL, -- the matches behind the rating
    rating INTEGER NOT NULL, -- as shown; 0 before the first
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    PRIMARY KEY (ledger_id, member_id, period, with_computers)
) WITHOUT ROWID;
CREATE INDEX standings_by_rating ON standings (ledger_id, period, with_computers, rating, wins, member_id);
CREATE INDEX standings_by_wins ON standings (ledger_id, period, with_computers, wins, points, member_id);
CREATE INDEX standings_by_points ON standings (ledger_id, period, with_computers, points, wins, member_id);
CREATE INDEX standings_by_rummies ON standings (ledger_id, period, with_computers, rummies, wins, member_id);

CREATE TABLE rating_changes (
    ledger_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    season_before INTEGER NOT NULL,
    season_after INTEGER NOT NULL,
    all_time INTEGER NOT NULL,
    PRIMARY KEY (ledger_id, ordinal, seat)
) WITHOUT ROWID;
