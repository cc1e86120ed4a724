"""The scenes of Indian Rummy."""

from tests.support.club import Club
from tests.support.staging import case
from tools.screenshots.camera import Camera


async def indian(club: Club, camera: Camera) -> None:
    ann, bo, cy, di = players = club.members(4)
    record = case("indian-declare").replace("10h 10h 2h", "10h 2h").partition("A draw")[0]
    await club.start(players, record, game="indian", target=70)
    await camera.shoot("indian-rules", ann, await ann.slash("rules", game="indian"))
    await ann.slash("rummy hand")
    await camera.panel("indian-first-turn", ann)
    await ann.taps_in_panel("Draw", "10♣", "Discard 10♣")
    await bo.tap("Drop for 20…", bo.panel)
    await camera.panel("indian-drop", bo)
    await bo.tap("Drop for 20", bo.panel)
    await camera.panel("indian-dropped", bo)
    await cy.taps_in_panel("Draw", "10♣")
    await camera.panel("indian-picked", cy)
    await cy.tap("Discard 10♣", cy.panel)
    await di.slash("preferences", text_mode=True)
    await camera.shoot("indian-text", di, await di.slash("rummy hand"))
    await di.slash("rummy draw")
    await di.slash("rummy discard", card="10h")
    await ann.tap("Draw", ann.panel)
    await camera.panel("indian-declare", ann)
    await ann.slash("rummy declare", card="4d")
    await camera.shoot("indian-end-of-deal", bo, club.deal_result)
    await camera.panel("indian-out", cy)
    await camera.shoot("indian-table", bo, club.table_message)
