"""Leaderboards and members' records."""

from contextlib import suppress
from sqlite3 import Connection

from msgspec.structs import replace

from bot.engine.refusals import Refusal
from bot.engine.variants import DEFAULT_GAME, variant
from bot.store import careers, history, ledgers, members, servers, standings
from bot.store.database import Database, StoreRefusal
from bot.store.games import Person
from bot.store.standings import ORDERS, Board, Page, Standing
from bot.store.tallies import ALL_TIME, RECENT
from bot.tables.chores import Chores
from bot.tables.refusals import Why
from bot.ui.actions.refusals import Objection
from bot.ui.call import Call
from bot.ui.desk import Buttons
from bot.ui.screen import Screen
from bot.ui.screens.leaderboard import OWN_PAGE, PERIODS, Choice, board_screen, posted_screen
from bot.ui.screens.stats import stats_screen

Found = tuple[Choice, Page, int, Standing | None]
"""A page with the choice that it answers, the season being played, and an ended season's champion."""


async def find_page(
    database: Database, chores: Chores, guild_id: int, user_id: int, choice: Choice, number: int, now: float
) -> Found:
    variant(choice.game)
    if choice.order not in ORDERS or not (choice.period in PERIODS or choice.period.isdecimal()):
        raise Refusal(Why.UNKNOWN_BUTTON)
    if choice.computers and choice.order == "rating":  # such matches are never rated
        choice = replace(choice, order="wins")
    behind = False
    if choice.period == "month":
        with suppress(StoreRefusal):  # on a full disk, a board a little behind is better than none
            behind = await ledgers.expire_some(database, guild_id, choice.game, now)

    def read(db: Connection) -> Found:
        season = servers.season(db, guild_id)
        if choice.period in PERIODS:
            period = {"season": season, "month": RECENT, "all": ALL_TIME}[choice.period]
        elif not 1 <= (period := int(choice.period)) <= season:
            raise Refusal(Objection.NO_SUCH_SEASON, number=period, current=season)
        board = Board(guild_id, choice.game, choice.order, period, choice.computers)
        page = standings.page(db, board, user_id, None if number == OWN_PAGE else number)
        archived = 1 <= period < season and not choice.computers
        return (
            choice,
            page,
            season,
            standings.champion(db, guild_id, board.game, period) if archived else None,
        )

    found = await database.read(read)
    if behind:  # only on a very busy server, whose page should not wait for the rest
        chores.start(ledgers.expire(database, guild_id, choice.game, now))
    return found


async def _find(call: Call, choice: Choice, number: int) -> Found:
    desk = call.desk
    return await find_page(
        desk.db, desk.chores, call.guild_id, call.user_id, choice, number, desk.clock.wall()
    )


def _usual_game(db: Connection, guild_id: int) -> str:
    """Return the server's default game or, if nobody has played that, the last one played."""
    game = servers.settings(db, guild_id).game or DEFAULT_GAME
    if ledgers.live(db, guild_id, game):
        return game
    return next((match.game for match in history.recent(db, guild_id, 1)), game)


async def leaderboard(call: Call, game: str | None, order: str, period: str, computers: bool | None) -> None:
    """Show a board's first page. Where only computers have been played, that board is the default."""
    game = game or await call.desk.db.read(lambda db: _usual_game(db, call.guild_id))
    found = await _find(call, Choice(game, order, period, bool(computers)), 1)
    if computers is None and not found[1].rows:
        practice = await _find(call, Choice(game, order, period, True), 1)
        found = practice if practice[1].rows else found
    await call.private(board_screen(*found))


async def turn_to(call: Call, game: str, order: str, period: str, computers: int, number: int) -> None:
    await call.show(board_screen(*await _find(call, Choice(game, order, period, bool(computers)), number)))


async def post(call: Call, game: str, order: str, period: str, computers: int, number: int) -> None:
    found = await _find(call, Choice(game, order, period, bool(computers)), number)
    await call.public(posted_screen(*found, by=call.person.name))


async def stats(call: Call, who: Person, game: str | None) -> None:
    """Show a member's record, by default at the game that they played last."""
    guild_id, own = call.guild_id, who.id == call.user_id

    def read(db: Connection) -> Screen:
        member = members.find(db, guild_id, who.id)
        if member and member.hidden and not own:
            raise Refusal(Objection.MEMBER_HIDDEN)
        chosen = variant(game or careers.latest_game(db, guild_id, who.id) or _usual_game(db, guild_id)).key
        career = careers.career(db, guild_id, chosen, who.id, call.user_id)
        name = who.name or (member.name if member else "")
        return stats_screen(chosen, who.id, name, career, own)

    await call.show(await call.desk.db.read(read))


async def stats_at(call: Call, user_id: int, game: str) -> None:
    await stats(call, call.person if user_id == call.user_id else Person(user_id, ""), game)


BUTTONS: Buttons = {"board": turn_to, "board_post": post, "stats": stats_at}
