"""The scenes of Contract Rummy."""

from tests.support.club import Club
from tests.support.positions import position
from tests.support.staging import case, stage
from tools.screenshots.camera import Camera


async def contract(club: Club, camera: Camera) -> None:
    ann, bo, cy = players = club.members(3)
    await club.start(players, case("contract-buy"), game="contract", deals=1)
    await camera.shoot("contract-rules", ann, await ann.slash("rules", game="contract"))
    await ann.slash("rummy hand")
    await camera.panel("contract-offer", cy)
    await cy.tap("Auto-buy: off", cy.panel)
    await camera.panel("contract-auto-buy", cy)
    await cy.tap("Auto-buy: on", cy.panel)
    await ann.tap("Draw", ann.panel)
    await camera.panel("contract-waiting", ann)
    await camera.panel("contract-last-call", bo)
    await cy.tap("Buy 10♥", cy.panel)
    await bo.tap("No thanks", bo.panel)
    await camera.panel("contract-bought", cy)
    await camera.panel("contract-ready", ann)
    await ann.slash("rummy meld", cards="7c 7d joker")
    await camera.panel("contract-staged", ann)
    await ann.taps_in_panel("Go down", "9♦", "Discard 9♦")
    await camera.shoot("contract-table", bo, club.table_message)
    melds = (
        "1: 5c 5d joker",
        "1: Kc Kh Ks",
        "1: 4s 5s joker=6s 7s",
        "0: 9c 9d 9d",
        "0: Qc Qd Qh",
        "0: Ah 2h 3h 4h",
    )
    hands = ("6s 8s 9h 2c 2d Jh", "3c 4d", "Ac 3d 3s 4c 6c 6d 7h 8c 8h 10d 10s Jc Js Kd 2s 7c")
    for name, order, down in (("down", hands, (0, 1)), ("long", hands[::-1], (1, 2))):
        state = {"contract": 5, "down": down}
        stage(club, position(*order, game="contract", pile="10c", melds=melds, drawn=True, state=state))
        await ann.slash("rummy hand")
        await camera.panel(f"contract-{name}", ann)
