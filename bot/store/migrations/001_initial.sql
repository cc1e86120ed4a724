-- Times are seconds since 1970. User ids and names stay out of snapshots and journals.

-- How long the bot has been off in all, so that turn clocks can leave it out.
CREATE TABLE uptime (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    alive_at REAL NOT NULL,
    downtime REAL NOT NULL
);

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}'
);

CREATE TABLE members (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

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

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id);

CREATE TABLE journal (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    steps TEXT NOT NULL,
    events TEXT NOT NULL,
    PRIMARY KEY (table_id, revision)
) WITHOUT ROWID;

-- A match that is over. Its id is its table's.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    ended_at REAL NOT NULL,
    ending TEXT NOT NULL,
    rated INTEGER NOT NULL,
    with_computers INTEGER NOT NULL
);

CREATE TABLE results (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    side INTEGER NOT NULL,
    points INTEGER NOT NULL,
    rummy INTEGER NOT NULL,
    PRIMARY KEY (match_id, deal, side)
) WITHOUT ROWID;

CREATE TABLE placings (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    side INTEGER NOT NULL,
    user_id INTEGER,
    level TEXT,
    place INTEGER NOT NULL,
    won INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX placings_by_user ON placings (user_id);
