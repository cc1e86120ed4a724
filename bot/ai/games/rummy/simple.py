"""The Rummy players that go by rules of thumb."""

from random import Random

from bot.ai.games.rummy.position import RummyPosition
from bot.ai.judge import Moves
from bot.ai.search.discarding import chances
from bot.ai.search.masks import mask_of
from bot.ai.search.memory import Memory
from bot.ai.search.tabling import Laying
from bot.engine.match import Sight
from bot.engine.moves import DRAW, PASS, TAKE

SHORT_HAND = 4  # an opponent with this few cards may go out at any moment
# The points in hand that one more way to meld is worth. Under penalties it is divided by the seats.
_A_WAY, _A_WAY_WITH_PENALTIES = 20, 10


def start(at: RummyPosition, take: bool) -> Moves:
    """Return the move that takes the pile's top, or the one that declines it, as far as the rules allow."""
    view = at.view
    if take and at.may_take_top:
        return (TAKE,)
    return (DRAW,) if view.stock or at.rules.stock != "block" else (PASS,)


def going_out(at: RummyPosition) -> Moves | None:
    hand = at.view.hand
    plain = at.hand.bit_count() == len(hand)  # with jokers or twins, `loose` can overlook a way
    return None if plain and len(at.loose()) > 1 else at.sight.variant.go_out(at.view)


def easy(sight: Sight, rng: Random) -> Moves:
    """Melds at once, overlooks the odd useful discard, and throws high cards."""
    at = RummyPosition(sight)
    if at.view.phase != "play":
        return start(at, at.fits(at.view.pile[-1]) and rng.random() < 0.85)
    return going_out(at) or at.beginners_turn(rng)


def normal(sight: Sight, rng: Random) -> Moves:
    """Holds its melds back for going rummy while that looks safe, and keeps the cards likeliest to meld."""
    at = RummyPosition(sight)
    if at.view.phase != "play":
        return start(at, at.fits(at.view.pile[-1]))
    if moves := going_out(at):
        return moves
    laying = Laying(at.spot)
    if at.owes_a_play or not at.rummy_pays or at.shortest <= SHORT_HAND or at.nearly_blocked:
        laying.everything(at.fewest, keep_jokers=at.jokers_keep)
    cards, live, wanted = at.loose(laying.spot.hand), at.in_sight(), at.table.wanted
    loose = mask_of(cards)
    a_way = _A_WAY_WITH_PENALTIES / len(at.view.hand_sizes) if at.rules.lowest_wins else _A_WAY

    def use(card: int) -> float:
        ways = chances(card, loose, live, at.shapes) if cards.count(card) < 2 else 0
        return ways + 2 * (wanted >> card & 1) - at.values[card] / a_way

    return laying.then_discard(lambda: min(at.throwable(laying), key=use))


def baseline(sight: Sight, rng: Random) -> Moves:
    """The arena's yardstick, as docs/computers.md describes it. Changing it voids every figure there."""
    at = RummyPosition(sight)
    if at.view.phase != "play":
        return start(at, at.fits(at.view.pile[-1]))
    if moves := going_out(at):
        return moves
    laying = Laying(at.spot)
    if at.owes_a_play or at.shortest <= SHORT_HAND:
        laying.everything(at.fewest)
    live = at.in_sight() & ~mask_of(Memory(sight).pile)
    return at.baseline_turn(laying, live)
