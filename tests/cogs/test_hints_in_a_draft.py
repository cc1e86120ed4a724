"""A hint in the middle of a contract or a first meld, whose pieces are staged."""

import pytest

from tests.support.messages import buttons
from tests.support.positions import position
from tests.support.staging import stage

OTHER = "Ac Ad 4d 4h 6d 7s 8h 10h Qd Qc"


@pytest.mark.parametrize(
    ("game", "hand", "button", "reason", "melds"),
    [
        ("contract", "9c 9d 9h 5h 5s 5d Kh 2c", "Go down", "shed 15 points", [3, 3]),
        ("canasta", "9c 9d 9h Jc Jd Js 4h 5h", "Meld jacks ×3", "minimum of 50", [3, 3]),
        ("canasta", "9c 9d 9h 2c 4h 5h", "Add 2♣ to nines", "minimum of 50", [4]),
    ],
)
async def test_a_hint_finishes_what_is_staged(club, game, hand, button, reason, melds):
    ann = club.member("Ann")
    await club.start([ann], game=game, computers=1, level="easy")
    while "Hint" not in buttons(ann.panel):  # there may be a chance to buy first
        await ann.tap("No thanks", ann.panel)
    stage(club, position(hand, OTHER, game=game, drawn=True))
    await ann.slash("rummy meld", cards="9c 9d 9h")
    assert club.table.state.sight(0).view.staged
    assert reason in (await ann.tap("Hint", ann.panel)).content
    await ann.tap(button, ann.panel)
    assert not club.table.state.sight(0).view.staged
    await ann.slash("rummy hint")
    (discard,) = (label for label in buttons(ann.panel) if label.startswith("Discard"))
    await ann.tap(discard, ann.panel)
    assert [len(meld.cards) for meld in club.table.state.match.deal.melds if meld.owner == 0] == melds
