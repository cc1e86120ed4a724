"""The daily deal, from the morning's post to the day's board."""

from tests.support.club import Club
from tests.support.daily import finish
from tools.screenshots.camera import Camera


async def daily(club: Club, camera: Camera) -> None:
    ann, bo, cy = club.members(3)
    for member, level in ((bo, "normal"), (cy, "easy")):
        await member.slash("daily")
        await finish(member, level)
    await ann.slash("daily")
    await camera.panel("daily-opening", ann)
    await finish(ann, "normal")
    await camera.panel("daily-result", ann)
    await camera.shoot("daily-shared", ann, await ann.tap("Share", ann.panel))
    await camera.shoot("daily-board", ann, await ann.slash("daily"))
    await club.wait(24 * 3600)
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("rummy-admin settings", daily_channel=club.channel)
    await camera.shoot("daily-post", ann, club.public()[-1])
    await ann.slash("daily")
    await camera.shoot("daily-games", ann, await ann.slash("rummy games"))
    await camera.shoot("daily-help", ann, await ann.slash("help"))
    await bo.slash("daily")
    await bo.taps_in_panel("More", "Leave…")
    await camera.shoot("daily-giving-up", bo, bo.panel)
    await bo.tap("Give it up", bo.panel)
    await club.wait(1)
    await camera.shoot("daily-given-up", bo, bo.find("Day's board"))
    await camera.shoot("daily-given-up-board", bo, await bo.tap("Day's board"))
