"""Reading a table's clock, and letting turns and days go by."""

import re

DAY = 24 * 3600


def seconds_left(club):
    """Read the deadline as a player does, from the public table."""
    return round(int(re.search(r"<t:(\d+):R>", club.table_message.content)[1]) - club.env.now().timestamp())


def alerts(club):
    return [message for message in club.public() if "your turn" in message.content]


async def play_a_turn(club, player):
    turn = club.table.state.clock_epoch
    await player.slash("rummy draw")
    hand = await player.actor.autocomplete(player.channel, "rummy discard", "card", "")
    await player.slash("rummy discard", card=hand[-1]["value"])
    assert club.table.state.clock_epoch > turn


async def miss_two_turns(club, others):
    for _ in range(2):
        await club.wait(181)
        for player in others:
            await play_a_turn(club, player)
