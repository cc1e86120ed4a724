"""A result belongs to those who played it, and everything that shows it agrees."""

import json
from collections import Counter
from itertools import permutations

from bot.tournaments.standings import points_shown, table_points
from bot.ui.actions.scores import find_page
from bot.ui.screens.leaderboard import BoardChoice
from tests.support.clocks import DAY
from tests.support.messages import text_of

TWO_SEAT_CHANGE = 53  # what one match between two newcomers moves a rating by
_RATING_CHANGES = """SELECT seat, season_after - season_before FROM rating_changes
    JOIN matches USING (ordinal) WHERE id = ?"""
_RECENT_PLAYERS = """SELECT user_id FROM finishes JOIN matches ON matches.id = match_id
    JOIN members ON members.id = member_id WHERE ended_at > ? AND game = 'rummy'
    AND NOT (void OR abandoned OR with_computers OR never_moved OR hidden)"""


class Results:
    def __init__(self, referee):
        self.referee, self.club = referee, referee.club
        self.judged = set()  # the matches whose results have been checked
        self._recent = Counter()

    async def check(self):
        sql = "SELECT id, abandoned, deals, with_computers, ended_at FROM matches"
        for match_id, abandoned, deals, with_computers, ended_at in await self.club.query(sql):
            expired = abandoned and with_computers and ended_at < self.referee.now - 30.5 * DAY
            assert not expired, "an abandoned practice game is kept"
            if match_id not in self.judged:
                self.judged.add(match_id)
                await self._check_result(match_id, abandoned, deals)
        await self._check_recent_board()

    async def _check_result(self, match_id, abandoned, deals):
        query, table = self.club.query, self.referee.tables.get(match_id)
        changes = dict(await query(_RATING_CHANGES, match_id))
        assert all(abs(each) <= 2 * TWO_SEAT_CHANGE for each in changes.values()), "a rating moved too far"
        if not await query("SELECT 1 FROM tables WHERE id = ?", match_id):  # it was stored to set the scene
            return
        own = await query("SELECT steps FROM journal WHERE table_id = ? AND NOT automatic", match_id)
        moved = {seat for (steps,) in own for seat, move in json.loads(steps) if move["do"] != "deal"}
        seats = await query(
            "SELECT seat, place, won, points, left_early FROM finishes WHERE match_id = ? AND level IS NULL",
            match_id,
        )
        assert moved or (abandoned and not changes), "a match in which nobody moved counts"
        counted = [seat for seat, *_, left in seats if seat in moved or left]
        assert len(counted) > 1 or not changes, "someone is rated against a seat that never moved"
        for seat, _, won, _, left in seats:
            assert seat in moved or left or not (won or seat in changes), "a seat that never moved counts"
        played = [(place, points) for seat, place, _, points, left in seats if seat in moved and not left]
        for (place, points), (other_place, other_points) in permutations(played, 2):
            assert points <= other_points or place < other_place, "a player is not placed by their score"
        anyone_won = await query("SELECT 1 FROM finishes WHERE match_id = ? AND won", match_id)
        assert deals or anyone_won or abandoned, "a match with no winner and no finished deal counts"
        if table:
            await self._check_shown(table, [seat for seat, _, won, *_ in seats if won])

    async def _check_shown(self, table, winners):
        """The public result and the history give the stored winners a cup, and each seat its points."""
        referee, own = self.referee, table.state.tournament
        history = await referee.adversary.slash("history", match=table.id)
        seatings = referee.tournaments[own.id].state.seatings() if own else ()
        points = next((table_points(each) for each in seatings if each.table_id == table.id), None)
        for text in filter(None, (referee.shown(table), text_of(history))):
            places = [line for line in text.splitlines() if line.startswith("`")]
            for seat, person in enumerate(table.state.people):
                if person:
                    lines = [line for line in places if referee.names(person, line)]
                    assert lines, "a result shows an old name"
                    assert ("🏆" in lines[0]) == (seat in winners), "a result shows another winner"
                if person and points:
                    earned = f"{referee.name_of(person)} {points_shown(points[seat])}"
                    assert earned in text.partition("Tournament points:")[2], "a result lacks its points"

    async def _check_recent_board(self):
        now = self.referee.now
        recent = Counter(user_id for (user_id,) in await self.club.query(_RECENT_PLAYERS, now - 30 * DAY))
        if recent != self._recent:
            self._recent, store = recent, self.club.bot.services.store
            board = BoardChoice("rummy", "wins", "month")
            _, page, *_ = await find_page(store, self.club.guild.id, 0, board, 1, now)
            listed = {row.user_id: row.line.matches for row in page.rows}
            assert listed == recent, "the last 30 days' board holds other matches"
