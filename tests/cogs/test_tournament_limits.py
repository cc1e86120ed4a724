"""Several tournaments in one channel, and the limits on them."""

from bot.ui import routes
from tests.support.messages import buttons
from tests.support.scoring import forged, said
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


async def test_a_member_holds_three_and_an_empty_one_gives_way_in_a_full_channel(club):
    ann, bo, cy = club.members(3)
    sign_ups = [await ann.slash("tournament new", name=name) for name in "abc"]
    assert "3 tournaments" in (await ann.slash("tournament new", name="d")).content
    sign_ups += [await bo.slash("tournament new", name=name) for name in "de"]
    await cy.tap("Join", sign_ups[0])
    last = await cy.slash("tournament new", name="f")
    assert [each.state.terms.name for each in club.bot.services.tournaments.running()] == list("acdef")
    assert "to make room" in sign_ups[1].content
    for each in sign_ups[2:]:
        await cy.tap("Join", each)
    await ann.tap("Join", last)
    assert "5 tournaments" in (await cy.slash("tournament new", name="g")).content


async def test_after_an_erasure_only_the_owner_can_end_a_table_or_cancel_the_last_round(club):
    admin, owner = (club.member(name, manage_guild=True) for name in ("Admin", "Owner"))
    club.env.backend.get_guild(club.guild.id).owner_id = owner.id
    await club.restart()
    night = await Night.start(club, 6, rounds=1, seats=3, deals=3)
    table = night.tables[0]
    await forged(club, night.seated(table)[0], routes.Erase().id)
    assert "has erased their data" in said(await forged(club, admin, routes.AdminEnd(table.id).id))
    assert "has erased their data" in said(await admin.slash("tournament cancel"))
    await forged(club, owner, routes.AdminEnd(table.id).id)
    assert table.state.ending == "ended"
    assert "Cancel the tournament?" in said(await owner.slash("tournament cancel"))
    assert "cancelled" in said(await forged(club, owner, routes.CancelTournament(1).id))
