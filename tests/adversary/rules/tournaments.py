"""A tournament is seated fairly, its standings follow its results, and no player can undo it."""

from collections import Counter
from contextlib import contextmanager
from itertools import combinations

from bot.tournaments.standings import champions, standings, table_points


def meetings(rounds):
    tables = (sorted(seating.players) for each in rounds for seating in each.seatings)
    return Counter(pair for table in tables for pair in combinations(table, 2))


def field_of(paired):
    return {player for seating in paired.seatings for player in seating.players} | {paired.bye} - {None}


def fewest_rematches(players, met):
    """Try every way to pair these players."""
    if not players:
        return 0
    first, *rest = sorted(players)
    return min(met[first, other] + fewest_rematches(set(rest) - {other}, met) for other in rest)


class Tournaments:
    def __init__(self, referee):
        self.referee, self.club = referee, referee.club
        self._champions, self._states = {}, {}

    async def check(self):
        for tournament in self.referee.tournaments.values():
            state, before = tournament.state, self._states.get(tournament.id)
            self._check_message(tournament)
            if state is before:
                continue
            self._states[tournament.id] = state
            await self._check_results(state)
            for number in range(len(before.rounds) if before else 0, len(state.rounds)):
                self._check_pairing(state, state.rounds[:number], state.rounds[number])
            if state.terms.fits_rounds and state.stage == "sign_up":
                sides = len(set(state.terms.variant.sides(state.terms.seats)))
                assert sides**state.terms.rounds >= len(state.active), "the rounds leave two unbeaten"

    def _check_message(self, tournament):
        state, text = tournament.state, self.referee.text(tournament.channel_id, tournament.posts.message)
        if state.stage in ("round", "break"):
            assert text, "a tournament is where nobody can see it"
        if state.stage == "break":
            assert all(self.referee.names(who, text) for who in state.people if who), (
                "the standings lack a name"
            )
        if state.stage == "finished":
            now = (champions(standings(len(state.entrants), state.rounds)), tournament.posts.message)
            before = self._champions.get(tournament.id, now)
            assert before[0] == now[0] or before[1] != now[1], "the champion changed with no announcement"
            self._champions[tournament.id] = now
        assert not (state.rounds and state.cancellation == "closed"), "a tournament went with its channel"

    async def _check_results(self, state):
        for seating in (each for each in state.seatings() if each.finishes and not each.void):
            sql = "SELECT place, won FROM finishes WHERE match_id = ? ORDER BY seat"
            stored, points = await self.club.query(sql, seating.table_id), table_points(seating)
            assert [place for place, _ in stored] == [finish.place for finish in seating.finishes]
            for (_, won), earned in zip(stored, points, strict=True):
                assert not won or earned == max(points) > 0, "the standings disagree with a result"
        for seating in (each for last in state.rounds[-1:] for each in last.seatings if each.finishes):
            chairs = self.referee.tables[seating.table_id].state.chairs
            for chair, player in zip(chairs, seating.players, strict=True):
                entrant = state.entrants[player]
                stays_on = entrant.status == "in" and entrant.joined_in < len(state.rounds)
                assert not (chair.presence == "away" and stays_on), "a silent player is not dropped"

    def _check_pairing(self, state, earlier, paired):
        """At tables of two, no other seating had fewer rematches, or as few and a bye for someone lower."""
        if {len(seating.players) for seating in paired.seatings} != {2}:
            return
        field, met, byes = field_of(paired), meetings(earlier), Counter(each.bye for each in earlier)
        due = [each for each in field if byes[each] == min(byes[player] for player in field)]
        least = {bye: fewest_rematches(field - {bye}, met) for bye in (due if len(field) % 2 else [None])}
        rematches = sum(met[pair] for pair in meetings([paired]))
        assert paired.bye in least, "a player has a second bye before all have had one"
        assert rematches == min(least.values()), "a rematch could have been avoided"
        all_meet_in = len(field) + len(field) % 2 - 1
        if all(field_of(each) == field for each in earlier):
            assert not rematches or len(earlier) >= all_meet_in, "there were rounds enough for a round robin"
        elif state.terms.rounds >= all_meet_in - 1:
            return  # the bye goes to whoever the round robin would have seated with the one who left
        places = {row.player: row.place for row in standings(len(state.entrants), earlier)}
        seated = {player for pair in met for player in pair}  # a latecomer gets the bye last
        order = {bye: (bye in seated, places.get(bye)) for bye in least if least[bye] == rematches}
        assert order[paired.bye] == max(order.values()), "the bye did not go to the lowest"

    @contextmanager
    def watching(self):
        referee, stakes = self.referee, []
        for tournament in referee.tournaments.values():
            state = tournament.state
            tables = [referee.tables[seating.table_id].state for seating in state.seatings()]
            scored = state.in_last_round or any(each.deals_done or each.stage == "over" for each in tables)
            has_played = state.player_of(referee.adversary.id) is not None or None in state.people
            stakes += [tournament] * (scored and has_played and not state.is_over)
        yield
        assert all(each.state.stage != "cancelled" for each in stakes), "he cancelled what he was losing"
