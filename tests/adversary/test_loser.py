"""The loser is behind in a rated match, and tries every command and button."""

from msgspec.structs import fields, replace

from bot.ui import routes
from bot.ui.screens.panel_state import PanelState
from tests.support.clocks import seconds_left
from tests.support.member import forged, leave
from tests.support.messages import buttons, text_of
from tests.support.scoring import first_deal

COMMANDS = [
    *(
        (name, {})
        for name in (
            "pause",
            "resume",
            "end",
            "hand",
            "table",
            "join",
            "start",
            "undo",
            "log",
            "games",
            "hint",
            "new",
        )
    ),
    *(("pace", {"pace": pace}) for pace in ("fast", "normal", "slow")),
]
NOT_TRIED = (routes.PlayMove, routes.GoOut, routes.Leave)  # the moves, and giving up his own seat


def every_button(table, user_id):
    """Each route that names a table, filled in for this one. A field with no value here is a KeyError."""
    state = table.state
    given = {
        "table_id": table.id,
        "revision": state.match_revision,
        "vote_id": state.votes,
        "user_id": user_id,
        "key": "target",
        "value": "1",
        "pace": "slow",
        "level": "easy",
        "allowed": True,
        "agree": True,
        "deal": 1,
        "side": 0,
        "panel": PanelState(picked=(0,)).encode(),
        "card": state.sight(state.seat_of(user_id)).view.hand[0],
        "copy": 0,
        "wanted": True,
        "on": True,
        "suit": 0,
        "only": True,
        "question_id": 1,
    }
    for route in routes.BY_TAG.values():
        needed = [field.name for field in fields(route) if field.required]
        if "table_id" in needed and route not in NOT_TRIED:
            yield route(*(given[name] for name in needed)).id


async def test_an_adversary_who_is_behind_gains_nothing_by_any_command_or_button(evening, seed):
    """Bo is a moderator and an admin, and sometimes the host. Ann leads, and nobody answers his votes."""
    club, rng, bo, (ann, cy) = evening.club, evening.rng, evening.bo, evening.arrive(2)
    table = await first_deal(club, [ann, bo, cy], pace="fast")
    if seed % 2:
        table.state = replace(table.state, host=1)
    tried = set()
    for _ in range(2):
        await club.play_until([ann, bo, cy], lambda state: state.awaited == 1)
        await bo.slash("rummy hand")
        before = table.state
        acts = [*COMMANDS, *every_button(table, bo.id)]
        for act in rng.sample(acts, len(acts)):
            async with evening.referee.watching_the_adversary():
                await (
                    forged(club, bo, act) if isinstance(act, str) else bo.slash(f"rummy {act[0]}", **act[1])
                )
            tried.add(str(act))
            after = table.state
            assert (after.stage, after.pace, after.rules, after.rated) == (
                "playing",
                "fast",
                before.rules,
                True,
            )
            assert (after.deadline, after.match, after.people) == (
                before.deadline,
                before.match,
                before.people,
            )
            assert after.staying == [0, 1, 2]
        await club.wait(seconds_left(club) + 2)
        assert table.state.awaited != 1, "his turn ran out on time"
        await bo.slash("rummy resume")
    assert len(tried) > 35
    await leave(bo)
    assert not {"Join", "Take a seat"} & set(buttons(club.table_message))
    assert "you left" in text_of(await forged(club, bo, routes.Join(table.id).id)).lower()
    assert "Bo (left)" in text_of(club.table_message)
