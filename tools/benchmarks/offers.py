"""How long a panel's offers take to find at the worst hands.

Each figure is the slowest of many seeded hands, with no cache. Those of Rummy and 500 Rum come from random
play; the others are made up, as large as the rules allow.
"""

import random
import time
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from msgspec.structs import replace

from bot.engine import DEALER, finding, first_melds, new_match
from bot.engine.cards import JOKER, Card
from bot.engine.house_rules import RuleValues, Value
from bot.engine.match import AnyMatch
from bot.engine.open_table import OpenTable
from bot.engine.variants import GAMES, VARIANTS
from bot.engine.variants.canasta import search as canasta_search
from bot.engine.variants.canasta import shares
from bot.engine.variants.canasta.cards import RED_THREES
from bot.engine.variants.contract import search as contract_search
from bot.engine.variants.contract.state import ContractState
from tests.support.positions import played, random_positions

HANDS = 400  # for each contract, and for each of Canasta's minimums
DEALS = 40  # of Rummy, and of 500 Rum with jokers and without
MOST_BUYS = 4  # in a named game
MOST_BOUGHT, BIG_HAND = 33, 60  # twelve cards, ten buys and the draw; most of two packs


def _milliseconds(match: AnyMatch) -> float:
    game, view, times = match.variant, match.sight(match.awaited[0]).view, []
    for _ in range(2):  # the better of two, as other work on the machine can stall one
        contract_search.nearest.cache_clear()
        first_melds._search.cache_clear()
        finding.grouped.cache_clear()
        canasta_search._thriftiest.cache_clear()
        shares._shares.cache_clear()
        start = time.process_time()
        for ask in (game.offers, game.go_out, game.groups, game.begun_melds, game.notes):
            ask(view)
        if game.ranks:
            game.ranks.arrange(view)
        times.append(time.process_time() - start)
    return 1000 * min(times)


def _holding(match: AnyMatch, cards: Iterable[Card], rng: random.Random, **fields: Any) -> AnyMatch:
    deal = match.deal
    assert deal
    hands = (*deal.hands[: deal.turn], tuple(cards), *deal.hands[deal.turn + 1 :])
    return replace(match, deal=replace(deal, hands=hands, phase=rng.choice(["draw", "play"]), **fields))


def _late(game: str, seats: int, rng: random.Random, rules: RuleValues | None = None) -> AnyMatch:
    """Return a position from the last turns of a deal, with its melds on the table."""
    steps = played(new_match(game, seats, rules), rng, tempers=["eager"] * seats)
    return [match for _, _, match in steps if match.awaited and match.deal.pile][-1]


def _contract_hands(rng: random.Random) -> Iterator[AnyMatch]:
    for number in range(1, 8):
        match = new_match("contract", 8, {"first": number})
        fresh = match.play(DEALER, match.shuffled_deal(rng.shuffle))[0]
        late = _late("contract", 8, rng, {"first": min(number, 6)})
        assert isinstance(late.deal, ContractState)
        late = replace(late, deal=replace(late.deal, down=tuple(range(8)), just_down=False))
        for at in range(HANDS):
            suits = rng.sample(range(4), rng.randint(1, 4))
            pack = [card for card in range(JOKER) if card // 13 in suits] * 3
            jokers, size = rng.randint(0, 7), rng.randint(13, MOST_BOUGHT)
            yield _holding(
                late if at % 4 == 0 else fresh, rng.sample(pack, size - jokers) + [JOKER] * jokers, rng
            )


def _named_hands(game: str, rng: random.Random) -> Iterator[AnyMatch]:
    """Yield hands of a few suits and many jokers, at every contract, before and after the first melds."""
    chosen = GAMES[game]
    seats, rules = chosen.seats[-1], chosen.rules()
    starts: list[RuleValues] = [{"first": number + 1} for number in range(rules.deal_count)] or [{}] * 4
    for start in starts:
        match = new_match(game, seats, start)
        fresh = match.play(DEALER, match.shuffled_deal(rng.shuffle))[0]
        late, whole = _late(game, seats, rng, start), chosen.pack(seats, rules)
        most = match.hand_size + 1 + 2 * (MOST_BUYS if chosen.buying else 0)
        for at in range(HANDS // 2):
            suits = rng.sample(range(4), rng.randint(1, 4))
            pack = [card for card in whole if card // 13 in suits]
            jokers, size = rng.randint(0, whole.count(JOKER)), rng.randint(match.hand_size, most)
            hand = rng.sample(pack, size - jokers) + [JOKER] * jokers
            yield _holding(late if at % 4 == 0 else fresh, hand, rng)


def _canasta_hands(rng: random.Random) -> Iterator[AnyMatch]:
    match = new_match("canasta", 2)
    fresh = match.play(DEALER, match.shuffled_deal(rng.shuffle))[0]
    pack = [card for card in VARIANTS["canasta"].pack(2, match.house_rules) if card not in RED_THREES]
    for minimum in (0, 50, 90, 120):
        match = fresh if minimum else _late("canasta", 2, rng)
        for _ in range(HANDS):
            cheap = [card for card in pack if 1 <= card % 13 <= 6] if rng.random() < 0.3 else pack
            top, *hand = rng.sample(cheap, min(len(cheap), rng.randint(12, BIG_HAND)))
            yield _holding(match, hand, rng, pile=(top,), minimums=(minimum, minimum))


def _hand_and_foot_hands(rng: random.Random) -> Iterator[AnyMatch]:
    """Hand and Foot, as it is and with books that close, before and after the foot."""
    for seats, closed, minimum in product((2, 6), ("no", "yes"), (0, 50, 150)):
        rules = {"closed": closed}
        match = new_match("handfoot", seats, rules)
        pack = [card for card in GAMES["handfoot"].pack(seats, match.house_rules) if card not in RED_THREES]
        if minimum:
            match = match.play(DEALER, match.shuffled_deal(rng.shuffle))[0]
        else:
            match = _late("handfoot", seats, rng, rules)
        for _ in range(HANDS // 4):
            ranks = [1, *rng.sample([0, *range(2, 13)], rng.randint(2, 12))]
            some = [card for card in pack if card == JOKER or card % 13 in ranks]
            top, *hand = rng.sample(some, min(len(some), rng.randint(12, BIG_HAND)))
            feet = tuple((top,) * rng.randint(0, 1) for _ in range(seats))
            yield _holding(match, hand, rng, pile=(top,), minimums=(minimum, minimum), feet=feet)


def _played_hands(game: str, **rules: Value) -> Iterator[AnyMatch]:
    """Yield every position of some random deals, in which hands and piles grow as they do in play."""
    for seed in range(DEALS):
        yield from (match for match in random_positions(game, seed, **rules) if match.awaited)


def measure() -> dict[str, float]:
    rng = random.Random(0)
    worst = {
        "rummy_ms": round(max(map(_milliseconds, _played_hands("rummy"))), 1),
        "500_ms": round(max(map(_milliseconds, _played_hands("500", jokers="no"))), 1),
        "500_jokers_ms": round(max(map(_milliseconds, _played_hands("500", jokers="yes"))), 1),
        "contract_ms": round(max(map(_milliseconds, _contract_hands(rng))), 1),
        "canasta_ms": round(max(map(_milliseconds, _canasta_hands(rng))), 1),
        "handfoot_ms": round(max(map(_milliseconds, _hand_and_foot_hands(rng))), 1),
    }
    for game in GAMES.values():
        if game.key != game.base and isinstance(game, OpenTable):
            worst[f"{game.key}_ms"] = round(max(map(_milliseconds, _named_hands(game.key, rng))), 1)
    return {"offers_worst_ms": max(worst.values()), **worst}
