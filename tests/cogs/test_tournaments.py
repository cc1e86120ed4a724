"""A tournament from its sign-up to its champion."""

import re

from msgspec.structs import replace

from bot.engine.state import DealResult, Shown, Sum
from tests.support.club import deny
from tests.support.member import mover
from tests.support.messages import alt_of, buttons, text_of
from tests.support.tournaments import Night


def calls(club):
    """The messages that call players to a table."""
    return [each for each in club.public() if re.match(r"\*\*Round \d+\*\*", each.content)]


def refusal(reply):
    assert reply.ephemeral
    return reply.content


async def test_a_friday_with_one_late_and_one_leaving_early(club):
    night = await Night.start(club, 10, name="Friday *night*")
    ann, bo = night.players[:2]
    assert sorted(len(each.state.chairs) for each in night.tables) == [3, 3, 4]
    for table in night.tables:
        (call,) = (each for each in calls(club) if f"<#{table.posts.thread}>" in each.content)
        assert {each.id for each in call.mentions} == {each.id for each in table.state.people}
        assert not any(each.mentions for each in club.public(night.place_of(table)))
        assert f"/{table.posts.thread})" in night.text

    night.players.append(kit := club.member("Kit"))
    assert "/tournament join" in refusal(await kit.slash("rummy join"))
    assert "round 2" in (await kit.tap("Join", night.message)).content
    first, *others = night.tables
    await night.play(first)
    assert sum(night.points.values()) == 6 * len(first.state.chairs)
    assert list(buttons(club.public(night.place_of(first))[-1])) == ["Standings"]
    for table in others:
        await night.concede(table, night.seated(table)[0])
    assert "Round 1 of 3 is over. **The next starts" in night.text
    assert night.message == club.public()[-1]

    await club.wait(60)
    assert sorted(len(each.state.chairs) for each in night.tables) == [3, 4, 4]
    leaving = await bo.slash("tournament leave")
    assert "Leave the match too…" in buttons(leaving)
    for table in night.tables:
        stayers = [each for each in night.seated(table) if each.id != bo.id]
        await night.concede(table, max(stayers, key=lambda each: night.points[each.actor.user.name]), [bo])
    before = night.points
    assert "Bo (left)" in night.text

    await club.wait(60)
    assert bo.id not in [who.id for table in night.tables for who in table.state.people]
    assert "last round" in refusal(await bo.slash("tournament join"))
    for table in night.tables:
        await night.concede(table, max(night.seated(table), key=lambda each: before[each.actor.user.name]))
    (name, points), *_ = night.points.items()
    champion = next(each for each in night.players if each.actor.user.name == name)
    assert points == before[name] + 12 and night.points["Bo"] == before["Bo"]
    assert night.message.content.startswith(f"🏆 <@{champion.id}> is the champion")
    assert ("tie-break" in night.message.content) == (list(night.points.values())[1] == points)
    assert alt_of(night.message).startswith(f"A podium. Place 1: {name}, with {points:.0f} points.")
    assert r"titles: **1**, last at Friday \*night\*" in text_of(await champion.slash("stats"))
    assert await club.query("SELECT count(*) FROM matches") == [(len(calls(club)),)] == [(9,)]
    assert "of 11" in text_of(await ann.slash("leaderboard"))
    assert "Kit" in text_of(await kit.slash("tournament standings"))
    assert not club.bot.services.tournaments.tournaments
    assert len(club.public()) == len(calls(club)) + 1


async def test_whoever_misses_a_whole_round_scores_nothing_and_is_dropped_until_they_join(club):
    night = await Night.start(club, 3, game="500")
    ann, bo, cy = night.players
    await night.play(night.tables[0], absent=[cy])
    assert night.points["Cy"] == 0 and sum(night.points.values()) == 18
    assert "Cy (dropped)" in night.text
    await club.wait(60)
    assert {who.id for who in night.tables[0].state.people} == {ann.id, bo.id}
    await cy.tap("Join", night.message)
    await night.concede(night.tables[0], ann)
    await club.wait(60)
    assert len(night.tables[0].state.chairs) == 3


async def test_without_threads_the_tables_play_in_the_channel_beyond_its_limit(club):
    busy = [club.member(f"Busy {number}") for number in range(5)]
    for member in busy:
        await member.slash("rummy new")
    await deny(club, create_public_threads=False)
    night = await Night.start(club, [*busy[:2], *club.members(3)], game="gin")
    assert not club.channel.threads and len(night.tables) == len(calls(club)) == 2
    assert "has a bye this round" in night.text
    for table in night.tables:
        (call,) = (each for each in calls(club) if f"/{table.posts.message})" in each.content)
        assert {each.id for each in call.mentions} == {each.id for each in table.state.people}
    player = night.seated(table)[0]
    assert "Your hand" in alt_of(await player.slash("rummy hand"))
    await player.slash("rummy table")
    assert f"/{table.posts.message})" in night.text


async def test_the_sign_up_says_how_long_and_refuses_privately_what_may_not_be(club):
    ann, bo = club.members(2)
    assert "no tournament here" in refusal(await ann.slash("tournament join"))
    assert "can seat 2 players" in refusal(await ann.slash("tournament new", game="gin", seats=3))
    assert "Aces in runs" in refusal(await ann.slash("tournament new", rules="ace=sideways"))
    night = await Night.sign_up(club, [ann], rules="ace=high")
    assert re.search(r"About \d\d minutes.*\n3 rounds at tables of up to 4\n", night.text)
    before = night.text
    assert "at least 2 players" in refusal(await ann.tap("Start", night.message))
    assert "already joined" in refusal(await ann.tap("Join", night.message))
    assert "same sign-up" in refusal(await ann.slash("tournament new", rules="ace=high"))
    assert "not in this tournament" in refusal(await bo.tap("Leave", night.message))
    for command in ("start", "cancel"):
        assert "organiser" in refusal(await bo.slash(f"tournament {command}"))
    assert night.text == before

    for member in (bo, club.member("Cy")):
        await member.slash("tournament join")
    await ann.tap("Leave", night.message)
    assert "2 players:** Bo and Cy" in night.text
    await club.member("Admin", manage_guild=True).slash("tournament start")
    assert night.tables[0].state.rules["ace"] == "high"
    assert "already started" in refusal(await ann.slash("tournament start"))


async def test_a_sign_up_that_is_cancelled_or_lapses_leaves_nothing_stored(club):
    night = await Night.sign_up(club, 2, pace="slow")
    ann = night.players[0]
    assert "turns** for each player" in night.text
    await ann.tap("Cancel the tournament", await ann.slash("tournament cancel"))
    assert "cancelled by its organiser" in text_of(club.public()[-1])
    await ann.slash("tournament new")
    await club.wait(7 * 24 * 3600)
    assert "closed before anyone started it" in text_of(club.public()[-1])
    assert await club.query("SELECT id FROM tournaments UNION SELECT id FROM members") == []


async def test_players_cannot_pause_slow_or_end_a_table_and_nobody_takes_over_a_seat(club):
    mod = club.member("Mod", manage_guild=True, manage_messages=True)
    night = await Night.start(club, [mod, *club.members(5)], seats=3)
    table = next(each for each in night.tables if each.state.seat_of(mod.id) is None)
    player, leaver, _ = night.seated(table)
    for command, options in (("pause", {}), ("pace", {"pace": "slow"}), ("end", {})):
        assert "cannot be paused" in refusal(await player.slash(f"rummy {command}", **options))
    assert not {"Pause", "End the match…"} & set(
        buttons(await player.tap("More", await player.slash("rummy hand")))
    )
    await leaver.tap("Leave the match", await leaver.slash("rummy leave"))
    assert "Take a seat" not in buttons(club.public(night.place_of(table))[-1])
    assert "an admin who is not" in refusal(await mod.within(night.place_of(table)).slash("rummy end"))
    listing = await mod.slash("rummy-admin tables")
    assert "an admin who is not" in refusal(await mod.tap(f"End {table.id}…", listing))

    outsider = club.member("Admin", manage_guild=True)
    await outsider.tap(
        "End it", await outsider.tap(f"End {table.id}…", await outsider.slash("rummy-admin tables"))
    )
    assert len(night.tables) == 1 and sorted(night.points.values())[-3:] == [0, 9, 9]


async def test_a_leader_cannot_win_by_going_home(club):
    night = await Night.start(club, 2)
    await night.play(night.tables[0])
    ann = next(each for each in night.players if each.actor.name == next(iter(night.points)))
    await ann.slash("tournament leave")
    assert "too few players are left" in night.text
    await club.wait(60)
    assert night.points[ann.actor.name] == 12 and [*night.points.values()] == [24, 12]


async def test_a_latecomer_who_finds_everyone_gone_is_not_champion(club):
    night = await Night.start(club, 2)
    ann = night.players[0]
    await night.concede(night.tables[0], ann, not_back=night.players)
    await ann.slash("tournament leave")
    await club.member("Zed").slash("tournament join")
    await club.wait(60)
    assert f"<@{ann.id}> is the champion" in night.text


async def test_join_shows_a_seated_player_to_their_match_and_excuses_no_absence(club):
    night = await Night.start(club, 2, game="gin")
    bo = night.players[1]
    assert "Go to your match" in (await bo.tap("Join", night.message)).content
    await night.play(night.tables[0], absent=[bo])
    assert "Bo (dropped)" in night.text


async def test_a_player_who_goes_silent_after_one_move_is_placed_by_score_and_dropped(club):
    night = await Night.start(club, 2, game="gin")
    (table,) = night.tables
    silent = mover(table, night.seated(table))
    await silent.slash("rummy pass")
    await night.play(table, absent=[silent])
    assert f"{silent.actor.name} (dropped)" in night.text
    assert not any(each.forfeit for each in night.state.rounds[0].seatings[0].finishes)


async def test_an_organiser_who_plays_cannot_cancel_in_the_last_round(club):
    night = await Night.start(club, 2, game="gin", rounds=1)
    ann, admin = night.players[0], club.member("Admin", manage_guild=True)
    assert "Hints are off in tournaments" in refusal(await ann.slash("rummy hint"))
    assert "under way" in refusal(await ann.slash("tournament cancel"))
    await admin.tap("Cancel the tournament", await admin.slash("tournament cancel"))
    assert "cancelled by an admin" in night.text


async def test_an_organiser_who_walks_out_cannot_deny_the_last_player_their_title(club):
    night = await Night.start(club, 2)
    ann, bo = night.players
    await night.concede(night.tables[0], bo, not_back=[ann])
    assert "under way" in refusal(await ann.slash("tournament cancel"))


async def test_an_organiser_who_plays_cannot_cancel_once_anything_is_scored(club):
    night = await Night.start(club, 2, game="gin", rounds=2, deals=3)
    (table,), (ann, bo) = night.tables, night.players
    asked = await ann.slash("tournament cancel")
    knocked = DealResult("knock", 0, 1, (Shown((), 0), Shown((), 20)), (Sum(),) * 2)
    table.state = replace(table.state, match=replace(table.state.match, results=(knocked,)))
    assert "under way" in text_of(await ann.tap("Cancel the tournament", asked))
    table.state = replace(table.state, match=replace(table.state.match, results=()))
    await night.concede(table, bo)
    assert "under way" in refusal(await ann.slash("tournament cancel"))
    assert night.state.stage == "break"


async def test_a_slow_tournament_plays_one_deal_a_round(club):
    night = await Night.sign_up(club, 4, pace="slow")
    assert "Each round: 1 deal" in night.text


async def test_cancelling_in_play_escapes_no_match(club):
    night = await Night.start(club, 2)
    (table,), ann = night.tables, night.players[0]
    await ann.tap("Cancel the tournament", await ann.slash("tournament cancel"))
    assert "go on as ordinary ones" in night.text
    await ann.slash("rummy pause")
    assert table.state.stage == "paused"
    assert not (await ann.slash("tournament new")).ephemeral


async def test_a_crash_or_a_full_disk_neither_loses_a_result_nor_pairs_a_round_twice(club):
    night = await Night.start(club, 4, game="gin", rounds=2)
    await club.restart()
    await night.concede(night.tables[0], night.seated(night.tables[0])[0])
    (before,) = await club.query("SELECT snapshot FROM tournaments")
    await night.concede(night.tables[0], night.seated(night.tables[0])[0], not_back=night.players)
    # As if killed once the match was saved, but before the tournament had counted it.
    await club.database.write(lambda db: db.execute("UPDATE tournaments SET snapshot = ?", before).close())
    for _ in range(2):
        await club.restart(after=3600)
        assert sum(night.points.values()) == 24 and "The next starts" in night.text

    await club.database._writer.execute("PRAGMA query_only=ON")
    await club.wait(61)
    assert not night.tables and len(calls(club)) == 2
    await club.database._writer.execute("PRAGMA query_only=OFF")
    await club.wait(30)
    await club.restart()
    assert await club.query("SELECT round, count(*) FROM tournament_tables GROUP BY 1") == [(1, 2), (2, 1)]
    assert len(calls(club)) == 3 and "Round 2 of 2" in night.text


async def test_a_table_that_cannot_be_read_is_a_draw_and_holds_up_nobody(club):
    night = await Night.start(club, 2)
    await club.database.write(lambda db: db.execute("UPDATE tables SET snapshot = '{}'").close())
    await club.restart()
    assert night.points == {"Ann": 6, "Bo": 6} and "The next starts" in night.text


async def test_a_table_goes_on_where_the_bot_may_no_longer_post(club):
    night = await Night.start(club, 2, game="gin", rounds=1)
    await deny(club, send_messages_in_threads=False)
    await night.seated(night.tables[0])[0].slash("rummy table")
    await club.wait(1000)
    assert "is over" in night.text


async def test_a_deleted_message_comes_back_and_a_deleted_channel_ends_the_tournament(club):
    night = await Night.start(club, 2)
    gone = night.message
    await club.member("Mod", manage_messages=True).actor.delete(gone)
    assert night.message.id != gone.id
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert (
        await club.query("SELECT status FROM tournaments UNION ALL SELECT status FROM tables")
        == [("done",)] * 2
    )


async def test_a_table_whose_thread_is_refused_plays_where_its_players_were_called(club):
    club.env.inject_error("POST", "*/threads", status=400, code=160006)
    night = await Night.start(club, 2)
    (table,) = night.tables
    assert not club.channel.threads and len(club.public()) == 2 + bool(table.posts.alert)
    assert f"/{table.posts.message})" in night.text and "My hand" in buttons(club.table_message)
