"""What a day's match is, and what `hard` makes of it from the player's seat."""

from bot.ai import Level, SearchPool
from bot.ai.players import wants_to_buy
from bot.engine.match import new_match
from bot.engine.moves import BUY, DEALER, DRAW
from bot.engine.variants import DEFAULT_GAME, variant
from bot.store.daily_deals import DailyCards
from bot.store.settings import ServerSettings
from bot.tables import length, playable, records
from bot.tables.chance import Chance

LEVEL: Level = "hard"
PLAYER = 0  # the seat
DEALS = 3
_LONG_DEAL = 25  # turns, from which one deal takes long enough


def choose(settings: ServerSettings, seed: bytes) -> DailyCards:
    """Return a short match of a server's default game under its house rules, or refuse those rules."""
    game = variant(settings.game or DEFAULT_GAME)
    rules = game.rules(settings.rules.get(game.key)).with_fixed_dealers()
    is_long = length.turns_in_a_deal(game, rules, playable.fewest_seats(game, rules)) >= _LONG_DEAL
    rules = rules.with_values({"deals": 1 if is_long else DEALS})
    playable.check(game, rules)
    return DailyCards(game.key, rules.by_key(), seed)


async def par(search_pool: SearchPool, cards: DailyCards) -> int:
    """Play the match with `hard` in every seat, and return the margin of the player's seat."""
    game, chance = variant(cards.game), Chance(cards.seed)
    match = new_match(game.key, playable.fewest_seats(game, game.rules(cards.rules)), cards.rules)
    while not match.outcome:
        if not match.awaited:
            match, _ = match.play(DEALER, match.shuffled_deal(chance.shuffler(match)))
        seat = match.awaited[0]
        sight = match.sight(seat)
        moves = await search_pool.choose_patiently(LEVEL, sight, chance.for_computer(match))
        for buyer in sight.buyers if moves[0] == DRAW else ():
            if wants_to_buy(LEVEL, match.sight(buyer)):
                match, _ = match.play(buyer, BUY)
                break
        match, _, _ = match.play_all(seat, moves, chance.shuffler(match))
    return records.margin(match, PLAYER)
