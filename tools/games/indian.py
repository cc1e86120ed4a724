"""Indian Rummy's tricks, and the checks of its own reasons."""

from bot.ai.arena import Entrant
from bot.ai.games.indian.judge import IndianJudge
from bot.ai.games.indian.simple import baseline, view_of
from bot.ai.judge import Moves
from bot.engine import Declare, Drop
from bot.engine.cards import JOKER, Card, Cards, suit
from bot.engine.match import Sight
from bot.engine.variants.indian.arrangement import arrange
from bot.engine.variants.indian.rules import drop_price
from tests.support.indian_check import exhaustive, is_sequence, is_set, is_wild, pure_sequences
from tools.games import facts, habits
from tools.games.facts import Claim, less, only_other


def never_drop(sight: Sight) -> Moves | None:
    playing = [moves for moves in IndianJudge(sight).candidates() if moves != (Drop(),)]
    return playing[0] if len(playing) == 1 else habits.best_of(sight, playing)


def drop_bad_hands(sight: Sight) -> Moves | None:
    """Drop at once with neither a pure sequence nor a wild card, unless that would lose the match."""
    view = view_of(sight)
    if view.phase != "draw" or view.seat is None or view.seat in view.have_played:
        return None
    bad = not pure_sequences(view.hand) and not any(is_wild(card, view.wild) for card in view.hand)
    affordable = sight.totals[view.seat] + drop_price(view, view.seat) < view.rules.target
    return (Drop(),) if bad and affordable else None


def shed_points(sight: Sight) -> Moves | None:
    """Once the hand has both sequences, discard for the lowest count."""
    view = view_of(sight)
    safe = view.phase == "play" and arrange(view.hand, view.wild).lacks == "nothing"
    return baseline(sight, IndianJudge(sight).rng()) if safe else None


TRICKS = {
    "never drop": Entrant("hard", never_drop),
    "drop bad hands": Entrant("hard", drop_bad_hands),
    "shed points": Entrant("hard", shed_points),
    "never take": Entrant("hard", habits.never_take),
}


def _wild(claim: Claim, card: Card) -> bool:
    return is_wild(card, view_of(claim.sight).wild)


def _naturals(claim: Claim, cards: Cards | list[Card]) -> Cards:
    return tuple(sorted(card for card in cards if not _wild(claim, card)))


def _is_complete(claim: Claim, hand: list[Card]) -> bool:
    return bool(exhaustive(hand, view_of(claim.sight).wild)[1])


def _takes_to_declare(claim: Claim, card: Card) -> bool:
    kept = (less((*claim.hand, card), [each]) for each in set(claim.hand))
    return claim.takes(card) and any(_is_complete(claim, hand) for hand in kept)


def _lacks(claim: Claim, *more: Card) -> str:
    return arrange(tuple(sorted(claim.hand + more)), view_of(claim.sight).wild).lacks


def _no_gain(claim: Claim, card: Card) -> bool:
    loose = arrange(tuple(sorted((*claim.hand, card))), view_of(claim.sight).wild).loose
    return claim.declines(card) and len(_naturals(claim, loose)) > len(_naturals(claim, claim.loose))


def _is_meld(claim: Claim, cards: Cards) -> bool:
    naturals = _naturals(claim, cards)
    return bool(is_sequence(naturals, len(cards)) or is_set(naturals, len(cards)))


def _towards_pure(claim: Claim, card: Card, cards: Cards, seat: int) -> bool:
    def completes(new: Card) -> bool:
        return suit(new) == suit(card) and any(claim.is_meld((card, new, each)) for each in claim.hand)

    alone = claim.hand.count(card) == 1 and card != JOKER
    return (
        alone and not pure_sequences(claim.hand) and set(cards) <= claim.unseen and all(map(completes, cards))
    )


def _idle(claim: Claim) -> Cards:
    return _naturals(claim, facts.idle(claim))


def _is_costliest(claim: Claim, card: Card) -> bool:
    lone = [each for each in _idle(claim) if not claim.needs(each)]
    return card in lone and claim.value(card) == max(map(claim.value, lone))


def _is_weakest(claim: Claim, card: Card) -> bool:
    return all(len(claim.hopes(card)) < len(claim.hopes(each)) for each in less(_idle(claim), [card]))


def _declares(claim: Claim) -> bool:
    return isinstance(move := claim.moves[0], Declare) and _is_complete(claim, less(claim.hand, [move.card]))


def _stands(claim: Claim, cards: Cards) -> bool:
    """Say whether the rest of a meld is one by itself, or with other cards of the hand."""
    thrown = claim.thrown
    after = arrange(tuple(sorted(less(claim.hand, [thrown]))), view_of(claim.sight).wild)
    holders = (meld for meld in after.melds if not less(less(cards, [thrown]), meld))
    return cards == claim.group_of(thrown) and any(_is_meld(claim, meld) for meld in holders)


FACTS = facts.FACTS | {
    "declare": _declares,
    "drop": lambda c: c.moves == (Drop(),) and not pure_sequences(c.hand),
    "no_drop": lambda c, points: c.made == (Drop(),) and points == drop_price(view_of(c.sight), c.seat),
    "take_declare": _takes_to_declare,
    "take_wild": lambda c, card: c.takes(card) and _wild(c, card),
    "take_pure": lambda c, card: (
        c.takes(card) and not pure_sequences(c.hand) and pure_sequences((*c.hand, card))
    ),
    "take_second": lambda c, card: c.takes(card) and (_lacks(c), _lacks(c, card)) == ("second", "nothing"),
    "take_melds": lambda c, card, cards: (
        c.takes(card) and _is_meld(c, (card, *cards)) and not less(cards, c.hand)
    ),
    "draw_wild": lambda c, card: c.declines(card) and _wild(c, card) and c.view.turns,
    "draw_no_gain": _no_gain,
    "keep_wild": only_other(lambda c, card, seat: _wild(c, card)),
    "keep_pure": only_other(_towards_pure),
    "discard_forced": lambda c: not _idle(c),
    "discard_costliest": _is_costliest,
    "discard_weakest": _is_weakest,
    "meld_stands": _stands,
}
