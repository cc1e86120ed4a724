-- A username tells apart members who share a display name.
ALTER TABLE members ADD COLUMN username TEXT NOT NULL DEFAULT '';
CREATE INDEX members_by_name ON members (guild_id, name COLLATE NOCASE);

-- Those who only ever sat in a lobby that is gone.
DELETE FROM members WHERE NOT hidden
    AND NOT EXISTS (SELECT 1 FROM seated WHERE member_id = members.id)
    AND NOT EXISTS (SELECT 1 FROM finishes WHERE member_id = members.id);

-- Stopped with no winner before a deal was finished, and so on no board. Earlier matches were all counted,
-- and stay so, because an upgrade moves nobody's totals.
ALTER TABLE matches ADD COLUMN abandoned INTEGER NOT NULL DEFAULT 0;

-- What a match adds to the boards, where that is not its total: penalties must not be rewarded.
ALTER TABLE finishes ADD COLUMN board_points INTEGER;

ALTER TABLE finishes ADD COLUMN left_early INTEGER NOT NULL DEFAULT 0;
UPDATE finishes SET left_early = 1 WHERE (match_id, seat) IN (
    SELECT tables.id, chair.key
    FROM tables, json_each(iif(json_valid(snapshot), snapshot, '{}'), '$.table.chairs') AS chair
    WHERE instr(snapshot, '"left"') AND json_extract(chair.value, '$.presence') = 'left'
);

-- A title is fixed when its season ends, so that it never passes on because its holder is erased or hidden.
CREATE TABLE champions (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    season INTEGER NOT NULL,
    member_id INTEGER NOT NULL,
    stale INTEGER NOT NULL DEFAULT 0, -- one of the season's matches was voided, so the next rebuild decides again
    PRIMARY KEY (guild_id, game, season)
) WITHOUT ROWID;

-- Seasons that have ended keep the champion whom their ratings of the time gave, if that member had a win.
-- When someone was erased is not recorded, so they are taken to have been there at the season's end.
INSERT INTO champions
SELECT guild_id, game, period, member_id, stale FROM (
    SELECT l.guild_id, game, period, member_id, stale, row_number() OVER (
        PARTITION BY ledger_id, period ORDER BY rated >= 5 DESC, rating DESC, wins DESC, member_id DESC
    ) AS place
    FROM ledgers AS l JOIN servers USING (guild_id)
    JOIN standings ON ledger_id = l.id JOIN members ON members.id = member_id
    WHERE status = 'live' AND period BETWEEN 1 AND season - 1 AND NOT with_computers
        AND wins > 0 AND (NOT hidden OR user_id IS NULL)
) WHERE place = 1;

-- A board by rating lists provisional members after established ones.
ALTER TABLE standings ADD COLUMN established INTEGER NOT NULL DEFAULT 0;
DROP INDEX standings_by_rating;
UPDATE standings SET established = 1 WHERE rated >= 5;
CREATE INDEX standings_by_rating
    ON standings (ledger_id, period, with_computers, established, rating, wins, member_id);

-- Ratings are worked out differently from here on, so every ledger is owed a rebuild.
UPDATE ledgers SET stale = 1 WHERE status = 'live';
