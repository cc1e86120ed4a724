"""The Contract Rummy players that follow one plan: `baseline`, `easy` and `normal`."""

from collections.abc import Callable
from random import Random

from bot.ai.games.contract.turn import Turn, fitting, start, view_of
from bot.ai.judge import Moves
from bot.engine.cards import JOKER, Card, Cards, rank, suit
from bot.engine.match import Sight
from bot.engine.melds import without
from bot.engine.variants.contract.going_down import opening_of, plan_of
from bot.engine.variants.contract.search import nearest
from bot.engine.variants.contract.state import ContractView, contract_of

_OVERLOOKS = 0.25  # of the discards that `easy` could use


def brings_nearer(view: ContractView) -> bool:
    """Say whether the top discard would leave the hand fewer cards short of its contract."""
    hand = tuple(sorted((*view.hand, view.pile[-1])))
    return nearest(hand, contract_of(view), (), True).short < plan_of(view).short


def _is_useful(view: ContractView) -> bool:
    if view.phase != "draw":
        return False
    if view.seat in view.down:
        return view.pile[-1] == JOKER or view.pile[-1] in fitting(view.melds)
    return brings_nearer(view)


def spare_cards(turn: Turn) -> Cards:
    """Return the cards that may be thrown and are outside the nearest contract, or else any but a joker."""
    planned = (
        () if turn.down else [card for meld in plan_of(turn.view).melds for card in meld if card < JOKER]
    )
    allowed = [card for card in turn.throwable() if card != JOKER]
    spare = without(turn.spot.hand, planned)
    return tuple([card for card in allowed if card in spare] or allowed or turn.throwable())


def gone_down(view: ContractView) -> Turn:
    turn = Turn.of(view).duty_met()
    return turn if turn.down or not (opening := opening_of(view)) else turn.after(opening)


def _finish(turn: Turn, unwanted: Callable[[Card], float]) -> Moves:
    return turn.ending(max(spare_cards(turn), key=unwanted)) if turn.spot.hand else turn.moves


def baseline(sight: Sight, rng: Random) -> Moves:
    view = view_of(sight)
    if view.phase != "play":
        return start(view, _is_useful(view))
    return _finish(gone_down(view).laid_off(jokers=True), view.rules.value)


def easy(sight: Sight, rng: Random) -> Moves:
    view = view_of(sight)
    if view.phase != "play":
        return start(view, rng.random() > _OVERLOOKS and _is_useful(view))
    return _finish(
        gone_down(view).laid_off(jokers=True), lambda card: view.rules.value(card) + 4 * rng.random()
    )


def _partners(view: ContractView, card: Card) -> int:
    """Count the other cards of the hand that could share a meld of the contract with this one."""
    contract, others = contract_of(view), [each for each in view.hand if each != JOKER]
    alike = sum(rank(each) == rank(card) for each in others) - 1
    near = sum(suit(each) == suit(card) and 0 < abs(each - card) <= 2 for each in set(others))
    return alike * bool(contract.sets) + near * bool(contract.runs)


def normal(sight: Sight, rng: Random) -> Moves:
    view = view_of(sight)
    if view.phase != "play":
        return start(view, _is_useful(view))
    turn = gone_down(view).swapped().laid_off(jokers=True)
    fits = fitting(turn.spot.melds)
    return _finish(
        turn,
        lambda card: (
            view.rules.value(card) - 10 * (card in fits) - (0 if turn.down else 3 * _partners(view, card))
        ),
    )
