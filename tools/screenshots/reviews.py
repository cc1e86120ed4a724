"""Each game's review, with a picture and in text mode."""

from bot.engine.variants import VARIANTS
from tests.support.club import Club
from tools.screenshots.camera import Camera


async def reviews(club: Club, camera: Camera) -> None:
    for game in VARIANTS:
        channel = club.guild.create_text_channel(game)
        ann, _ = players = [club.member(name, channel) for name in ("Ann", "Bo")]
        table = await club.start(players, game=game, deals=1)
        await club.play_out(players)
        closing = ann.panel
        await ann.tap("Review", closing)
        await camera.panel(f"review-{game}", ann)
        await ann.slash("history", match=table.id)
        await ann.taps_in_panel("Deal 1", "Turn by turn", *["Next"] * 5)
        await camera.shoot(f"history-turn-{game}", ann, ann.panel)
        await ann.slash("preferences", text_mode=True)
        await camera.shoot(f"review-{game}-text", ann, await ann.tap("Review", closing))
