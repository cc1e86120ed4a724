"""A Friday's tournament: eleven players, of whom one comes late and one leaves early."""

from tests.support.club import Club
from tests.support.tournaments import Night
from tools.screenshots.camera import Camera


async def tournament(club: Club, camera: Camera) -> None:
    night = await Night.sign_up(club, 10, name="Friday night")
    ann, bo = night.players[:2]
    await camera.shoot("tournament-sign-up", ann, night.message)
    await bo.slash("tournament new", game="gin", pace="slow", name="Winter league")
    newcomer = club.member("Lou")
    await camera.shoot("tournament-which", newcomer, await newcomer.slash("tournament join"))
    for organiser in (ann, bo):
        await organiser.tap("Cancel the tournament", await organiser.slash("tournament cancel"))

    night = await Night.start(club, night.players, name="Friday night")
    await camera.shoot("tournament-round-1", ann, night.message)
    await camera.shoot("tournament-call", ann, club.public()[-1])
    player, thread = night.seated(night.tables[0])[0], night.place_of(night.tables[0])
    await camera.shoot("tournament-table", player, club.public(thread)[-1])
    night.players.append(kit := club.member("Kit"))
    await kit.slash("tournament join")
    for table in night.tables:
        await night.play(table)
    await camera.shoot("tournament-match", player, club.public(thread)[-1])
    await camera.shoot("tournament-break", ann, night.message)

    await club.wait(60)
    await camera.shoot("tournament-leaving", bo, await bo.slash("tournament leave"))
    await night.play(night.tables[0])
    await camera.shoot("tournament-round-2", ann, night.message)
    await camera.shoot("tournament-standings", kit, await kit.slash("tournament standings"))
    for table in night.tables:
        await night.play(table)

    await club.wait(60)
    for table in night.tables:
        await night.play(table)
    await camera.shoot("tournament-podium", ann, night.message)
    champion = next(each for each in night.players if f"<@{each.id}>" in night.message.content)
    await camera.shoot("tournament-stats", champion, await champion.slash("stats"))


async def game_night(club: Club, camera: Camera) -> None:
    boss, night = club.member("Boss", manage_guild=True), Night(club, club.members(5))
    role = club.guild.create_role("Cards", mentionable=True)
    await boss.slash("rummy-admin settings", time_zone="London", ping_role=role)
    await boss.slash(
        "tournament new", at="20:00", repeat="weekly", name="Card night", game="gin", rounds=1, deals=1
    )
    for player in night.players:
        await player.tap("Join", night.message)
    await camera.shoot("night-sign-up", boss, night.message)
    await camera.shoot("night-unclear", boss, await boss.slash("tournament new", at="friday at 8"))
    await club.wait(night.state.night.at - 900 - club.env.now().timestamp())
    call = club.public()[-1]
    for player in night.players[:4]:
        await player.tap("Check in", call)
    await camera.shoot("night-check-in", boss, night.message)
    await camera.shoot("night-call", boss, call)
    await club.wait(900)
    for table in night.tables:
        await night.play(table)
    await camera.shoot("night-league", night.players[0], await night.players[0].slash("tournament league"))
