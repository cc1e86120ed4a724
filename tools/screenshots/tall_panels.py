"""The panels most likely to outgrow a phone: those of newcomers with long names, at crowded tables."""

import random
from typing import Any

from msgspec.structs import replace

from bot.engine.cards import spell_all
from bot.engine.variants import VARIANTS
from bot.wording import Voice, say
from tests.support.club import Club
from tests.support.member import Member, mover
from tests.support.messages import CARD, buttons
from tests.support.positions import options, play, position
from tests.support.staging import stage
from tools.screenshots.camera import Camera

NAMES = ("Ann", "Bartholomew the Third", "Zoë ✨", "Екатерина", "李雷", "xX_card_shark_Xx", "Kit", "Kit")


async def _seat(club: Club, count: int, **chosen: Any) -> list[Member]:
    players = [club.member(name) for name in NAMES[:count]]
    lobby = await players[0].slash("rummy new", **chosen)
    await players[0].tap("Allow hints", await players[0].tap("Rules", lobby))
    for player in players[1:]:
        await player.tap("Join", lobby)
    await players[0].tap("Start", lobby)
    for player in players:
        await player.slash("rummy hand")
    return players


async def _turn(camera: Camera, name: str, player: Member, voice: Voice = say) -> None:
    """Photograph a drawn hand as it stands, with a hint, with a card picked, and after a play."""
    await player.slash("rummy hand")
    await camera.panel(f"{name}-drawn", player)
    await player.tap(voice("button.hint"), player.panel)
    await camera.panel(f"{name}-hint", player)
    await player.slash("rummy hand")
    plays = (label for label, id in buttons(player.panel).items() if id.startswith("rummy:move:"))
    if first := next(plays, None):
        await player.tap(first, player.panel)
    if card := next(filter(CARD.fullmatch, reversed(buttons(player.panel))), None):
        await player.tap(card, player.panel)
        await camera.panel(f"{name}-picked", player)


async def eleven_cards(club: Club, camera: Camera) -> None:
    """Four seats and eleven cards, with many plays on offer and then with a few."""
    ann, *_ = await _seat(club, 4, game="500")
    others, melds = ("Ac 2c", "Ad Kd 3s", "Qh Jc 4s"), ("9c 9h 9s", "10s Js Qs", "4c 5c 6c", "8c 8h 8s")
    for name, hand in (
        ("many", "2d 3d 4d 5d 6d 6h 6s 9d Ks 7c 8d"),
        ("few", "10h Jh 2d 3d 4d 5h 7d Ks 7c 2h As"),
    ):
        stage(club, position(hand, *others, game="500", pile="Qc 3h 7s 2s Kh", melds=melds, drawn=True))
        await _turn(camera, f"eleven-{name}", ann)


async def fifteen_cards(club: Club, camera: Camera) -> None:
    """Four seats and 15 cards, with twins and jokers, in each game that can hold so many."""
    hand, others = "10c 10c 10d 10h 10s 4d 5d 6d Qh Qs Kh 8s 9s joker joker", ("Ac 4c", "Ad Kd", "Qc Jc")
    for game, setting in (
        ("500", {"melds": ("9c 9h 9d", "6h 7h 8h"), "jokers": "yes"}),
        ("contract", {"melds": ("9c 9h 9d", "7h 7c 7d"), "state": {"down": (3,)}}),
        ("canasta", {"melds": ("9c 9h 9d",), "state": {"minimums": (50, 0)}}),
    ):
        club.channel = club.guild.create_text_channel(game)
        ann, *_ = await _seat(club, 4, game=game)
        held = hand.replace("10c 10c", "2c 3c").replace("9s", "Js") if game == "500" else hand
        stage(club, position(held, *others, game=game, pile="Ks", drawn=True, **setting))
        await _turn(camera, f"fifteen-{game}", ann)


async def long_story(club: Club, camera: Camera) -> None:
    """A turn that follows a round in which everyone else went down, at four seats and at eight."""
    for seats in (4, 8):
        club.channel = club.guild.create_text_channel(f"story-{seats}")
        ann, *_ = await _seat(club, seats, game="contract")
        pairs = ("2 3", "4 5", "6 7", "8 9", "10 J", "Q K", "2 4")[: seats - 1]
        hands = [" ".join(rank + suit for rank in pair.split() for suit in "cdh") for pair in pairs]
        spares = [f"{rank}s" for rank in range(2, seats + 1)]
        others = (f"{hand} {spare}" for hand, spare in zip(hands, spares, strict=True))
        match = position("Ac Ad As 9s Js Qs Ks", *others, game="contract", pile="10s", drawn=True)
        match = play(match, "discard 9s")
        for spare in spares:
            match = play(match, "draw")
            match = match.play(match.awaited[0], options(match)[0])[0]
            match = play(match, f"discard {spare}")
        club.table.state = replace(club.table.state, match=match)
        await ann.slash("rummy hand")
        await camera.panel(f"story-{seats}", ann)
        await ann.tap("Hint", ann.panel)
        await camera.panel(f"story-{seats}-hint", ann)


async def worst(club: Club, camera: Camera) -> None:
    """Eight at 500 Rum, with a hand of 30 and a pile of 50, and then with a hand of 15."""
    ann, *_ = await _seat(club, 8, game="500", rules="jokers=yes")
    pack = list(VARIANTS["500"].pack(8, club.table.state.rules))
    random.Random(1).shuffle(pack)
    for size, drawn in ((30, False), (30, True), (15, True)):
        hands = map(spell_all, [pack[:size], *([card] for card in pack[30:37])])
        stage(club, position(*hands, game="500", pile=spell_all(pack[37:87]), jokers="yes", drawn=drawn))
        if drawn:
            await _turn(camera, f"worst-{size}", ann)
        else:
            await ann.slash("rummy hand")
            await camera.panel("worst-draw", ann)


async def played(club: Club, camera: Camera) -> None:
    """Each game late in a deal and between deals, at four seats or its fewest, and at its most."""
    for game in VARIANTS.values():
        for seats in sorted({min(4, game.seats[-1]), game.seats[-1]}):
            club.channel, name = club.guild.create_text_channel(f"{game.key}-{seats}"), f"{game.key}-{seats}"
            players = await _seat(club, seats, game=game.key, deals=5)
            await club.play_until(
                players, lambda state: state.match.deal.turns >= 9 and state.match.deal.phase == "draw"
            )
            player = mover(club.table, players)
            await player.slash("rummy hand")
            await camera.panel(f"{name}-draw", player)
            await camera.panel(f"{name}-waiting", next(each for each in players if each is not player))
            await player.slash("rummy draw")
            await club.wait(10)  # for buyers
            await _turn(camera, name, player)
            await club.play_until(players, lambda state: state.deals_done)
            await camera.panel(f"{name}-between", mover(club.table, players))


async def german(club: Club, camera: Camera) -> None:
    """Each game at four seats or its most, in the language with the longest words."""
    for game in VARIANTS.values():
        club.channel, name = club.guild.create_text_channel(game.key), f"german-{game.key}"
        players = await _seat(club, min(4, game.seats[-1]), game=game.key, deals=5)
        await club.play_until(
            players, lambda state: state.match.deal.turns >= 9 and state.match.deal.phase == "draw"
        )
        player = mover(club.table, players)
        waiting = next(each for each in players if each is not player)
        await club.member("Admin", manage_guild=True).slash("rummy-admin settings", language="de")
        await camera.shoot(f"{name}-table", player, club.table_message)
        for each, stage_name in ((waiting, "waiting"), (player, "draw")):
            await each.slash("preferences", language="de")
            await each.slash("rummy hand")
            await camera.panel(f"{name}-{stage_name}", each)
        await player.slash("rummy draw")
        await club.wait(10)  # for any buyers
        await _turn(camera, name, player, Voice(game.key, language="de"))
        await club.member("Admin", manage_guild=True).slash("rummy-admin settings", language="en")
