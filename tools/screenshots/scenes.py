"""The scenes of ordinary play, and of every other page."""

from bot.engine.named_games import NAMED_GAMES
from tests.support.club import Club
from tests.support.scoring import first_deal, seed
from tests.support.staging import case
from tools.screenshots.camera import Camera


async def rummy(club: Club, camera: Camera) -> None:
    ann, bo, cy = club.members(3)
    club.deck.stack(case("going-rummy"))
    lobby = await ann.slash("rummy new", deals=1)
    for player in (bo, cy):
        await player.tap("Join", lobby)
    await camera.shoot("lobby", ann, lobby)
    await camera.shoot("setup", ann, await ann.tap("Rules", lobby))
    await ann.tap("Start", lobby)
    await camera.panel("first-turn", ann)
    await ann.taps_in_panel("Take 9♠", "K♠", "Discard K♠")
    await bo.tap("My hand")
    await bo.taps_in_panel("Take K♠", "Meld K♦ K♥ K♠", "Q♣", "Discard Q♣")
    await cy.tap("My hand")
    await cy.taps_in_panel("Draw", "Meld 10♠ J♠ Q♠", "8♥", "Discard 8♥")
    await camera.shoot("table", bo, club.table_message)
    await ann.taps_in_panel("Draw", "2♣")
    await camera.panel("panel", ann)
    await camera.shoot("refusal", ann, await ann.slash("rummy meld", cards="4h 5h 7h"))
    await ann.tap("Go out")
    await camera.shoot("end-of-deal", bo, next(m for m in club.public() if "went rummy" in m.content))
    await camera.shoot("end-of-match", bo, club.public()[-1])
    await camera.panel("closing-panel", bo)


async def six(club: Club, camera: Camera) -> None:
    players = club.members(6)
    await club.start(players, deals=9)
    await club.play_until(players, lambda state: len(state.match.sight(None).view.melds) >= 3)
    await camera.shoot("six-table", players[0], club.table_message)


async def gin(club: Club, camera: Camera) -> None:
    ann, bo = players = club.members(2)
    await club.start(players, case("gin-knock"), game="gin")
    await camera.panel("gin-offer", ann)
    await ann.tap("Pass", ann.panel)
    await bo.tap("Pass", bo.panel)
    await ann.tap("Draw", ann.panel)
    await camera.panel("gin-panel", ann)
    await ann.tap("Knock…", ann.panel)
    await camera.panel("gin-knock", ann)
    await ann.step(club.rng)
    await camera.shoot("gin-end-of-deal", ann, next(m for m in club.public() if "knocked" in m.content))


async def five_hundred(club: Club, camera: Camera) -> None:
    players = club.members(8)
    await club.start(players, game="500", rules="jokers=yes")
    await club.play_until(
        players,
        lambda state: (
            len(view.melds if (view := state.match.sight(None).view) else ()) >= 6 and view.phase == "draw"
        ),
    )
    mover = players[club.table.state.awaited]
    await camera.shoot("500-table", mover, club.table_message)
    await camera.panel("500-panel", mover)
    await club.play_until(players, lambda state: state.deals_done)
    await camera.shoot(
        "500-end-of-deal", mover, next(m for m in club.public() if "Everyone scores" in m.content)
    )


async def guides(club: Club, camera: Camera) -> None:
    ann = club.member("Ann")
    await camera.shoot("help", ann, await ann.slash("help"))
    await camera.shoot("rules", ann, await ann.slash("rules"))
    await camera.shoot("preferences", ann, await ann.slash("preferences", text_mode=True))
    await ann.tap("Play a practice game")
    await ann.tap("Draw", ann.panel)
    await camera.shoot("text-mode", ann, await ann.tap("Hint", ann.panel))


async def house_rules(club: Club, camera: Camera) -> None:
    ann = club.member("Ann", manage_guild=True)
    saved = await ann.slash("rummy-admin rules", game="romme", rules="minimum=30 twos=wild", name="Friday")
    await camera.shoot("saved-rules", ann, saved)
    await camera.shoot("admin-rules", ann, await ann.tap("Back"))
    await camera.shoot("named-lobby", ann, lobby := await ann.slash("rummy new", rules="Friday, 3 deals"))
    await camera.shoot("named-setup", ann, await ann.tap("Rules", lobby))
    await camera.shoot("rule-group", ann, await ann.choose("Change house rules", "Wild cards"))


async def rules_pages(club: Club, camera: Camera) -> None:
    ann = club.member("Ann")
    for game in NAMED_GAMES:
        await camera.shoot(f"rules-{game.key}", ann, await ann.slash("rules", game=game.key))


async def scores(club: Club, camera: Camera) -> None:
    players = club.members(7)
    await seed(club, *(club.rng.sample(players, club.rng.randint(2, 4)) for _ in range(16)))
    ann, admin = players[0], club.member("Admin", manage_guild=True)
    await camera.shoot("leaderboard", ann, await ann.slash("leaderboard"))
    await camera.shoot("stats", ann, await ann.slash("stats", member=players[1].actor))
    await camera.shoot("history", ann, await ann.slash("history"))
    await camera.shoot("admin", admin, await admin.slash("rummy-admin settings"))


async def between_deals(club: Club, camera: Camera) -> None:
    ann, bo, _ = players = club.members(3)
    await first_deal(club, players, deals=3)
    await camera.panel("between-deals", bo)
    await club.play_until(players, lambda state: state.match.deal.turns >= 7)
    await camera.shoot("log", ann, await ann.slash("rummy log"))
    await club.member("Di").slash("rummy new", game="gin", pace="slow", opponent=club.member("Ed").actor)
    await camera.shoot("invitation", ann, club.table_message)
    await camera.shoot("games", ann, await ann.slash("rummy games"))


async def finding_a_game(club: Club, camera: Camera) -> None:
    ann, bo, cy, di = club.members(4)
    lobby = await ann.slash("rummy new", game="gin", pace="slow")
    await camera.shoot("slow-lobby", bo, lobby)
    await club.wait(600)
    await bo.tap("Join", lobby)
    await camera.shoot("slow-begun", ann, next(each for each in club.public() if "has begun" in each.content))
    await camera.shoot("untimed-lobby", di, await cy.slash("rummy new", pace="untimed"))
    await camera.shoot("games-to-watch", di, await di.slash("rummy games"))
