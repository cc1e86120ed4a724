"""Several tournaments in one channel, and the limits on them."""

from bot.ui import routes
from tests.support.member import forged
from tests.support.messages import buttons, text_of
from tests.support.tournaments import Night


async def test_an_empty_sign_up_blocks_nobody_and_a_command_that_could_mean_two_asks(club):
    idler, ann, bo = club.member("Idler"), *club.members(2)
    await idler.slash("tournament new", name="Some day")
    night = await Night.sign_up(club, [ann], game="gin")
    assert "Ann" in night.text
    question = await bo.slash("tournament join")
    assert question.ephemeral
    assert list(buttons(question)) == [
        "1. Some day · Rummy",
        "2. Gin Rummy tournament",
    ]
    await bo.tap("2. Gin Rummy tournament", question)
    await ann.slash("tournament start")
    assert {who.id for who in night.tables[0].state.people} == {ann.id, bo.id}
    assert "Go to your match" in (await bo.slash("tournament standings")).content
    assert "Go to your match" in (await bo.within(club.thread()).slash("tournament join")).content

    admin = club.member("Admin", manage_guild=True)
    asked = await admin.tap("1. Some day · Rummy", await admin.slash("tournament cancel"))
    await admin.tap("Cancel the tournament", asked)
    assert [each.state.terms.game for each in club.bot.services.tournaments.running()] == ["gin"]


async def test_two_members_cannot_fill_a_channel_and_an_empty_sign_up_gives_way_in_a_full_one(club):
    ann, bo, cy = club.members(3)
    for organiser, friend, names in ((ann, bo, "abc"), (bo, ann, "def")):
        for name in names:
            await friend.tap("Join", await organiser.slash("tournament new", name=name))
    assert "3 tournaments" in (await ann.slash("tournament new", name="g")).content
    empty, last = [await cy.slash("tournament new", name=name) for name in "hi"]
    assert [each.state.terms.name for each in club.bot.services.tournaments.running()] == list("abcdefi")
    assert "to make room" in empty.content
    await ann.tap("Join", last)
    assert "7 tournaments" in (await cy.slash("tournament new", name="j")).content


async def test_an_organiser_cannot_hold_more_nights_by_erasing_their_data(club):
    ann, bo = club.members(2)
    for hours in range(2, 9):
        await ann.slash("tournament new", at=f"in {hours} hours")
        if hours in (4, 7):
            await forged(club, ann, routes.Erase().id)
    assert "Join" in buttons(await bo.slash("tournament new", at="in 9 hours"))
    assert len(club.bot.services.tournaments.running()) == 7


async def test_after_an_erasure_only_the_owner_can_end_a_table_or_cancel_the_last_round(club):
    admin, owner = (club.member(name, manage_guild=True) for name in ("Admin", "Owner"))
    club.env.backend.get_guild(club.guild.id).owner_id = owner.id
    await club.restart()
    night = await Night.start(club, 6, rounds=1, seats=3, deals=3)
    table = night.tables[0]
    await forged(club, night.seated(table)[0], routes.Erase().id)
    assert "has erased their data" in text_of(await forged(club, admin, routes.AdminEnd(table.id).id))
    assert "has erased their data" in text_of(await admin.slash("tournament cancel"))
    await forged(club, owner, routes.AdminEnd(table.id).id)
    assert table.state.ending == "ended"
    assert "Cancel the tournament?" in text_of(await owner.slash("tournament cancel"))
    assert "cancelled" in text_of(await forged(club, owner, routes.CancelTournament(1).id))
