"""A practice game is private: it posts nothing, holds no place, and is there for its player alone."""

from bot.ui import routes
from tests.support.club import deny
from tests.support.member import forged
from tests.support.messages import buttons, hand_of, text_of


async def practise(member):
    await member.tap("Play a practice game", await member.slash("help"))
    return member.club.table


async def test_practice_posts_nothing_and_neither_does_its_rematch(club):
    await deny(club, send_messages=False)
    ann, before = club.member("Ann"), len(club.env.http_requests)
    await practise(ann)
    await club.play_out([ann])
    await ann.tap("Rematch", ann.panel)
    assert club.table.state.practice and "Your turn" in ann.panel.content
    assert not [each for each in club.env.http_requests[before:] if each.path.startswith("/channels")]
    assert not club.public()


async def test_practice_is_played_from_a_lobby_and_follows_its_player(club):
    ann, other = club.member("Ann"), club.guild.create_text_channel("other")
    await ann.slash("rummy new")
    table, hand = await practise(ann), hand_of(ann.panel)
    assert await practise(ann.within(other)) is table
    await club.restart()
    assert hand_of(await ann.within(other).slash("rummy hand")) == hand
    await practise(ann)
    await ann.slash("rummy draw")
    assert club.table.id == table.id and club.table.state.has_drawn


async def test_nobody_else_can_find_join_or_end_a_practice_game(club):
    boss = club.member("Boss", manage_guild=True, manage_messages=True)
    table = await practise(club.member("Ann"))
    for command in ("rummy log", "rummy table", "rummy join", "rummy end", "rummy-admin tables"):
        answer = await boss.slash(command)
        assert "Ann" not in text_of(answer) and not buttons(answer), command
    for route in (routes.Log, routes.Join, routes.End, routes.AdminEnd, routes.AdminAskToEnd):
        await forged(club, boss, route(table.id).id)
        assert "That table is closed" in boss.panel.content
    assert table.state.stage == "playing" and not club.public()


async def test_practice_shows_its_fingerprint_while_it_is_played(club):
    club.deck = None
    await club.restart()
    ann = club.member("Ann")
    fingerprint = (await practise(ann)).state.fingerprint
    assert fingerprint in text_of(await ann.tap("More"))
