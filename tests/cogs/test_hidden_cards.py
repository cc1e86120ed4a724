"""Everything the bot sends or logs during whole matches is searched for cards its audience may not see."""

import json
import logging
import re
from base64 import b64encode

import pytest

from bot.engine.cards import JOKER, face, spell
from bot.ui import routes
from bot.wording import Voice
from tests.support.member import forged
from tests.support.wire.players import plain

SPELLINGS = {
    name: card
    for card in range(JOKER)
    for name in (spell(card), Voice().card(card), Voice(spelled=True).card(card))
}
ANY_CARD = re.compile(rf"(?<![\w.])(?:{'|'.join(SPELLINGS)})(?!\w)")


def cards_in(payload):
    text = plain(json.dumps(payload, ensure_ascii=False)).replace("\\n", " ")
    return {SPELLINGS[name] for name in ANY_CARD.findall(text)}


def known_to(match, seat):
    """The cards that a seat, or with None anyone, has seen this deal: worked out from the true state."""
    seen = set(() if seat is None else match.deal.hands[seat])
    for event in match.log:
        seen.update(getattr(event, "cards", ()))
        seen.update(getattr(event, field) for field in ("card", "upcard") if hasattr(event, field))
    return seen | faces(seen)


def faces(cards):
    return {face(card) for card in cards if card > JOKER}


def shown_in(result):
    cards = {
        card for each in result.shown for group in (*each.melds, each.laid_off, each.loose) for card in group
    }
    return cards | faces(cards)


def audience(club, request):
    """The one member who gets this request's content, or None if it is public."""
    backend, parts = club.env.backend, request.path.split("/")
    if parts[1] not in ("interactions", "webhooks"):
        return None
    interaction = backend.interactions[backend.interaction_tokens[parts[3]]]
    body = request.json or {}
    if body.get("type") == 8 or (body.get("data") or body).get("flags", 0) & 64:
        return interaction.user_id
    if body.get("type") == 4 or (request.method == "POST" and parts[1] == "webhooks"):
        return None
    edited = backend.messages[interaction.channel_id].get(
        interaction.message_id or interaction.source_message_id
    )
    return interaction.user_id if edited is None or edited.flags & 64 else None


class Watch:
    def __init__(self, club, table):
        self.club, self.table, self.read, self.before, self.cards_seen = (
            club,
            table,
            0,
            table.state.match,
            0,
        )

    def __call__(self):
        requests, state = self.club.env.http_requests, self.table.state
        for request in requests[self.read :]:
            if (
                "/channels/" in request.path
                or "/interactions/" in request.path
                or "/webhooks/" in request.path
            ):
                self.check(request, state.seat_of(audience(self.club, request)), state.match)
        self.read, self.before = len(requests), state.match

    def check(self, request, seat, match):
        allowed = known_to(match, seat) | known_to(self.before, seat)
        if re.search("End of deal|Last deal", str(request.json)):
            allowed |= shown_in(match.results[-1])
        found = cards_in(request.json)
        self.cards_seen += len(found)
        assert found <= allowed, (seat, [spell(card) for card in found - allowed], request)


@pytest.mark.parametrize(
    ("count", "options"),
    [
        (3, {"deals": 2}),
        (2, {"game": "gin", "deals": 1}),
        (3, {"game": "500", "deals": 1}),
        (3, {"game": "contract", "deals": 1}),
        (4, {"game": "canasta", "deals": 1}),
        (2, {"game": "handfoot", "deals": 1}),
        (3, {"game": "indian", "deals": 1}),
    ],
    ids=str,
)
async def test_no_hidden_card_reaches_anyone_else(club, caplog, count, options):
    caplog.set_level(logging.DEBUG, "bot")
    players, onlooker = club.members(count), club.member("Onlooker")
    await players[1].slash("preferences", text_mode=True)
    table = await club.start(players, **options)
    watch, drafts = Watch(club, table), 0
    while (seat := table.state.awaited) is not None:
        drafts += bool(table.state.draft)
        if club.rng.random() < (0.4 if table.state.draft else 0.07):
            for nosy in (onlooker, players[seat - 1]):
                await nosy.slash(club.rng.choice(["rummy draw", "rummy undo"]))
                await nosy.slash("rummy log")
                await nosy.actor.autocomplete(nosy.channel, "rummy discard", "card", "")
                await nosy.tap("My hand", club.table_message)
            await club.wait(21)  # the alert, and the redraw in mid-turn
        await club.step(table, players)
        watch()
    assert watch.cards_seen > 500
    assert drafts or table.state.game in ("gin", "indian")
    assert not cards_in([record.getMessage() for record in caplog.records if record.name.startswith("bot")])


async def test_a_daily_deal_shows_nobody_else_a_card_and_nobody_its_seed(club, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    ann, boss = club.member("Ann"), club.member("Boss", manage_guild=True)
    await boss.slash("rummy-admin settings", game="contract", daily_channel=club.channel)
    await ann.slash("daily")
    table = club.table
    watch, day = Watch(club, table), table.state.daily.day
    reviews = (routes.Review(table.id, 1), routes.MatchDeal(table.id, 1, 0), routes.MatchRecord(table.id))
    at_table = (routes.Log, routes.MyHand, routes.OpenMatch, routes.Join, routes.Rematch)

    async def pry():
        before = len(club.env.http_requests)
        for command in ("rummy log", "rummy table", "history", "rummy-admin tables", "rummy-admin export"):
            await boss.slash(command)
        for route in (*reviews, *(each(table.id) for each in at_table), routes.DailyBoard(day)):
            assert not (await forged(club, boss, route.id)).attachments
        assert not cards_in([each.json for each in club.env.http_requests[before:]])

    await pry()
    await club.play_out([ann], watch)
    await ann.tap("Share", ann.panel)
    watch()
    await pry()
    await club.wait(24 * 3600 + 5)
    assert "Ann" in club.public()[-1].content
    assert watch.cards_seen > 100 and not cards_in([each.content for each in club.public()])
    held = await club.bot.services.store.privacy.held_on(ann.id)
    logged = [record.getMessage() for record in caplog.records if record.name.startswith("bot")]
    assert held[0]["daily_deals"] and not cards_in([held, logged])
    assert await club.query("SELECT * FROM matches") == []
    seed, sent = table.state.chance.seed, str([held, logged, [each.json for each in club.env.http_requests]])
    assert seed.hex() not in sent and b64encode(seed).decode() not in sent


@pytest.mark.parametrize("card", ["the king of hearts", "<:king_of_hearts:123>"])
async def test_the_watch_catches_a_hand_posted_in_public(club, trio, card):
    watch = Watch(club, club.table)
    watch()
    with club.env.time_context():
        await club.bot.get_partial_messageable(club.channel.id).send(f"Bo holds {card}")
    with pytest.raises(AssertionError, match="Kh"):
        watch()
