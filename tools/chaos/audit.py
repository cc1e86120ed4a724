"""The results in the database, against each match's record played through the engine again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from sqlite3 import Connection

from bot.engine.match import AnyMatch
from bot.engine.moves import BUY
from bot.engine.record import read_record, write_record
from bot.store import games
from bot.store.scores import standings
from bot.store.scores.counting import ALL_TIME, RECENT
from bot.store.scores.ratings import Skill, rate
from bot.tables import snapshot
from bot.tables.state import TableState
from tests.support.wire.witness import journal
from tools.chaos.party import Party

FIRST_SEASON = 1


def _replayed(stored: games.StoredTable, db: Connection) -> tuple[TableState, AnyMatch]:
    table = snapshot.load(stored)
    steps = [step for row in journal(db, stored.id) for step in row]
    return table, read_record(
        write_record(table.game, table.rules.by_key(), ["?"] * len(table.chairs), steps)
    ).match


def _leaderboard(db: Connection, board: standings.Board) -> dict[int, Counter[str]]:
    pages = range(1, standings.page(db, board, 0).pages + 1)
    rows = [row for number in pages for row in standings.page(db, board, 0, number).rows]
    fields = ("matches", "wins", "points", "rummies", "rated", "rating")
    return {row.user_id: Counter({name: getattr(row.line, name) for name in fields}) for row in rows}


def _seats_moved(db: Connection, table: TableState, table_id: int) -> list[int]:
    """Return the seats that count, by the journal: the computers', and those in which a person moved."""
    moved = {
        seat
        for deal in games.played_deals(db, table_id, table.deals_done)
        for at, (seat, move) in enumerate(deal.steps)
        if at not in deal.automatic or move == BUY
    }
    return [seat for seat, chair in enumerate(table.chairs) if chair.level or seat in moved]


def _place(match: AnyMatch, sides: Iterable[int], side: int) -> int:
    """Whoever was dealt more hands is ahead. Level scores go by the cards caught with, unless they won."""
    assert match.outcome
    merit = match.outcome.merit

    def standing(own: int) -> tuple[int, int, int]:
        seats = [seat for seat, each in enumerate(match.sides) if each == own]
        caught = sum(deal.shown[seat].count for deal in match.results for seat in seats if not deal.void)
        lasted = sum(deal.shown[seats[0]].unseen != "out" for deal in match.results)
        return lasted, merit[own], 0 if merit[own] == max(merit) else -caught

    return 1 + sum(standing(other) > standing(side) for other in set(sides))


def tables_astray(db: Connection, parties: Sequence[Party]) -> list[int]:
    """Return the tables that are stored but that no player has seen, or the other way round."""
    seen = {table_id for party in parties for table_id in (*party.tables, *party.spare_lobbies)}
    return sorted(seen ^ {each for (each,) in db.execute("SELECT id FROM tables")})


def results_astray(db: Connection, parties: Iterable[Party], counts: Counter[str]) -> Iterator[str]:
    """Yield each match that is unfinished, wrongly recorded or wrongly counted on a leaderboard."""
    opened = {table_id: party for party in parties for table_id in party.tables}
    endings = dict(db.execute("SELECT id, ending FROM matches"))
    expected: dict[tuple[int, str, bool], dict[int, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    skills: dict[tuple[int, str, int], Skill] = defaultdict(Skill)  # by server, game and member
    order = dict(db.execute("SELECT id, ordinal FROM matches"))
    for table_id, party in sorted(opened.items(), key=lambda each: order.get(each[0], 0)):
        guild_id = party.channel.guild.id
        if table_id not in endings:
            yield f"table {table_id} has no result"
            continue
        found_table = games.find(db, guild_id, table_id)
        assert found_table
        table, match = _replayed(found_table, db)
        if match != table.match or not match.outcome:
            yield f"table {table_id}: its record does not replay to its snapshot"
            continue
        counted = _seats_moved(db, table, table_id)
        # A computer may go out before any person's turn.
        due = "played" if set(counted) & set(table.humans) else "abandoned"
        if endings[table_id] != due:
            yield f"table {table_id} is recorded as {endings[table_id]}, not as {due}"
        if due == "abandoned":
            continue
        counts.update(matches=1, deals=len(match.results), rated_matches=table.rated)
        lines = expected[guild_id, table.variant.base, "computers" in party.options]
        sides = [table.sides[seat] for seat in counted]
        rated = table.rated and len(set(sides)) > 1 and not all(deal.void for deal in match.results)
        for user in party.players:
            if (seat := table.own_seat(user.id)) not in counted:
                continue
            side = table.sides[seat]
            lines[user.id].update(
                matches=1,
                wins=_place(match, sides, side) == 1,
                points=max(match.totals) - match.totals[side]
                if table.rules.lowest_wins
                else match.totals[side],
                rummies=sum(deal.rummy and table.sides[deal.by] == side for deal in match.results),
                rated=rated,
            )
        if rated:
            keys = [
                (guild_id, table.variant.base, person.id)
                for seat in counted
                if (person := table.people[seat])
            ]
            finishes = [(_place(match, sides, side), side) for side in sides]
            for key, skill in zip(keys, rate([skills[key] for key in keys], finishes), strict=True):
                skills[key], lines[key[2]]["rating"] = skill, skill.shown
                counts["rating_changes"] += 1
    for (guild_id, game, computers), lines in expected.items():
        for period in (ALL_TIME, RECENT, FIRST_SEASON):
            board = standings.Board(guild_id, game, "wins", period, computers)
            counts["leaderboards"] += 1
            if (found := _leaderboard(db, board)) != lines:
                yield f"{board} shows {found}, but its records sum to {dict(lines)}"


def deal_posts_astray(db: Connection, posted: Counter[tuple[int, ...]]) -> Iterator[str]:
    """Yield each deal that was not announced exactly once. `posted` counts posts by table and deal."""
    for table_id, deals in db.execute("SELECT id, deals FROM matches"):
        for deal in range(1, deals + 1):
            if posted[table_id, deal] != 1:
                yield f"table {table_id}: the end of deal {deal} was posted {posted[table_id, deal]} times"
