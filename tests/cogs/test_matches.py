"""Whole matches through the real bot."""

import pytest

from bot.ai import choose
from bot.ai.players import wants_to_buy
from bot.engine.cards import spell_all
from bot.engine.moves import Declare, Discard, Knock, LayOff, Meld, Melds, Swap, Take
from bot.engine.notation import write_melds, write_move
from bot.tables import buying
from tests.support.messages import buttons, text_of
from tests.support.staging import case


async def test_going_rummy_by_buttons_alone_scores_70(club):
    you, ada, bo = players = club.members(3)
    await club.start(players, case("going-rummy"))
    for player, taps in (
        (you, ["Take 9♠", "K♠", "Discard K♠"]),
        (ada, ["Take K♠", "Meld K♦ K♥ K♠", "Q♣", "Discard Q♣"]),
        (bo, ["Draw", "Meld 10♠ J♠ Q♠", "8♥", "Discard 8♥"]),
        (you, ["Draw", "Go out"]),
    ):
        for label in taps:
            await player.tap(label, player.panel)
    result = text_of(you.find("Review"))
    assert "(17 + 18) × 2 = 70" in result
    assert "**Ann** went rummy" in result
    assert club.table.state.match.totals == (70, 0, 0)


async def test_standings_say_why_level_scores_have_different_places(club):
    you, ada, bo = players = club.members(3)
    await club.start(players, case("going-rummy"), deals=1)
    await you.taps_in_panel("Take 9♠", "K♠", "Discard K♠")
    await ada.taps_in_panel("Take K♠", "Meld K♦ K♥ K♠", "Q♣", "Discard Q♣")
    await bo.taps_in_panel("Draw", "Meld 10♠ J♠ Q♠", "8♥", "Discard 8♥")
    await you.taps_in_panel("Draw", "Go out")
    assert [place for place, _ in await club.placings()] == [1, 2, 3]
    assert "caught with less" in text_of(club.standings)


async def assert_finished_and_recorded(club, table, players):
    assert table.state.ending == "played"
    assert "Rematch" in buttons(club.public()[-1])
    rows = await club.query(
        "SELECT user_id, points FROM finishes JOIN members ON id = member_id ORDER BY seat"
    )
    assert rows == list(
        zip(
            [player.id for player in players],
            [table.state.match.totals[side] for side in table.state.sides],
            strict=False,
        )
    )
    results = [message for message in club.public() if "Review" in buttons(message)]
    assert len(results) == table.state.deals_done
    assert len(club.public()) == len(results) + 1, "old tables and alerts are cleared away"


MATCHES = [
    *[(count, {"target": 10 if count == 2 else 30}) for count in (2, 6, 3)],
    (2, {"game": "gin", "target": 10}),
    (2, {"game": "500", "deals": 2}),
    (8, {"game": "500", "deals": 1, "rules": "jokers=yes"}),
    (3, {"game": "contract", "deals": 1}),
    *[(count, {"game": "canasta", "deals": 1}) for count in (3, 4)],
    *[(count, {"game": "indian", "target": 40}) for count in (6, 2)],
]


@pytest.mark.parametrize(("count", "options"), MATCHES, ids=str)
async def test_a_whole_match_by_buttons(club, count, options):
    players = club.members(count)
    table = await club.start(players, **options)
    await club.play_out(players)
    await assert_finished_and_recorded(club, table, players)


def as_command(move):
    if isinstance(move, (Meld, LayOff)):
        options = {"cards": f"{spell_all(move.cards)} {move.ace or ''}"}
        return options | ({"meld": move.meld} if isinstance(move, LayOff) else {})
    if isinstance(move, (Melds, Take)) and move.melds:
        return {"cards": write_melds(move.melds)}
    if isinstance(move, Swap):
        return {"card": spell_all([move.card]), "meld": move.meld}
    if isinstance(move, (Discard, Knock, Declare)) and move.card is not None:
        return {"card": spell_all([move.card])}
    return {"count": move.count} if isinstance(move, Take) else {}


ONE_OF_EACH_GAME = {options.get("game"): (count, options) for count, options in MATCHES}


@pytest.mark.parametrize(("count", "options"), ONE_OF_EACH_GAME.values(), ids=str)
async def test_a_whole_match_by_commands(club, count, options):
    players = club.members(count)
    await players[0].slash("rummy new", **options)
    for player in players[1:]:
        await player.slash("rummy join")
    await players[0].slash("rummy start")
    table = club.table
    while (seat := table.state.awaited) is not None:
        for buyer in buying.buyers(table.state):
            await players[buyer].slash(
                "rummy buy" if wants_to_buy("normal", table.state.sight(buyer)) else "rummy pass"
            )
        for move in choose("normal", table.state.sight(seat), 0):
            await players[seat].slash(f"rummy {write_move(move).split()[0]}", **as_command(move))
            assert "⚠️" not in players[seat].panel.content
    await assert_finished_and_recorded(club, table, players)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
async def test_someone_alone_plays_a_match_against_computers(club, level):
    ann = club.member("Ann")
    table = await club.start([ann], computers=2, level=level, deals=1)
    await club.play_out([ann])
    await assert_finished_and_recorded(club, table, [ann])
