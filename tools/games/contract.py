"""Contract Rummy's tricks, and the checks of its own reasons."""

from collections.abc import Iterable

from bot.ai.arena import Entrant
from bot.ai.games.contract.simple import brings_nearer, gone_down
from bot.ai.games.contract.turn import Turn, fitting, start, view_of
from bot.ai.judge import Moves
from bot.engine.cards import Card, Cards, Seat, held_as, rank, suit
from bot.engine.contract_lists import Contract
from bot.engine.match import Sight
from bot.engine.variants.contract.search import nearest
from bot.engine.variants.contract.state import contract_of
from tools.games import facts, habits
from tools.games.facts import Claim, less


def _finish(sight: Sight, turn: Turn) -> Moves:
    return habits.best_of(sight, [turn.ending(card) for card in turn.throwable()] or [turn.moves])


def table_at_once(sight: Sight) -> Moves | None:
    if sight.view.phase != "play" or sight.variant.go_out(sight.view):
        return None
    return _finish(sight, gone_down(view_of(sight)).swapped().laid_off(jokers=True))


def hold_back(sight: Sight) -> Moves | None:
    """Put nothing down, short of going out, while every other hand has more than two cards."""
    view = view_of(sight)
    if sight.view.phase != "play" or sight.variant.go_out(view):
        return None
    if min(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat) <= 2:
        return None
    return _finish(sight, Turn.of(view)) if view.seat in view.down or not view.down else None


def never_take(sight: Sight) -> Moves | None:
    return start(view_of(sight), take=False) if sight.view.phase == "draw" else None


def take_what_fits(sight: Sight) -> Moves | None:
    view = view_of(sight)
    if view.phase != "draw":
        return None
    return start(
        view, view.pile[-1] in fitting(view.melds) if view.seat in view.down else brings_nearer(view)
    )


def always_buy(sight: Sight) -> bool:
    return True


def never_buy(sight: Sight) -> bool:
    return False


TRICKS = {
    "hold back": Entrant("hard", hold_back),
    "table at once": Entrant("hard", table_at_once),
    "take only what fits": Entrant("hard", take_what_fits),
    "never take": Entrant("hard", never_take),
    "always buy": Entrant("hard", buys=always_buy),
    "never buy": Entrant("hard", buys=never_buy),
}


def _contract(claim: Claim) -> Contract:
    return contract_of(view_of(claim.sight))


def _short(claim: Claim, hand: Iterable[Card], drawn: bool = True) -> int:
    """Return what a panel would say that the hand lacks."""
    return nearest(tuple(sorted(hand)), _contract(claim), (), drawn).short


def _nearer(claim: Claim, card: Card) -> bool:
    return _short(claim, (*claim.hand, card)) < _short(claim, claim.hand, drawn=False)


def _staged(claim: Claim) -> Cards:
    melds = claim.view.melds[len(claim.view.melds) - claim.view.staged :]
    return tuple(held_as(card) for meld in melds for card in meld.cards)


def _partners(claim: Claim, card: Card, among: Iterable[Card]) -> list[Card]:
    contract = _contract(claim)
    return [
        each
        for each in among
        if claim.near(card, each) and (contract.sets if rank(each) == rank(card) else contract.runs)
    ]


def _own_partners(claim: Claim, card: Card) -> list[Card]:
    return _partners(claim, card, less(claim.hand, [card]))


def _lone(claim: Claim, card: Card) -> bool:
    lone = [each for each in facts.idle(claim) if not _own_partners(claim, each)]
    return card in lone and claim.value(card) == max(map(claim.value, lone))


def _rarer(claim: Claim, card: Card, other: Card, seat: Seat) -> bool:
    unseen = list(claim.unseen_copies)
    return len(_partners(claim, card, unseen)) < len(_partners(claim, other, unseen))


def _is_close(claim: Claim, card: Card) -> bool:
    runs = (meld.cards for meld in claim.view.melds if meld.low and suit(meld.cards[0]) == suit(card))
    return any(runs) and not claim.lays_off(card)


FACTS = facts.FACTS | {
    "discard_lone": _lone,
    "discard_costliest": _lone,
    "keep_unseen": _rarer,
    "safer_unseen": _rarer,
    "safer_took": facts.only_other(lambda c, card, seat, seen: seen in _partners(c, card, c.held_by(seat))),
    "safer_threw": facts.only_advised(
        lambda c, card, seat, seen: c.was_thrown(seat, seen) and _partners(c, card, [seen])
    ),
    "contract_take_completes": lambda c, card: c.takes(card) and not _short(c, (*c.hand, card)),
    "contract_take_nearer": lambda c, card, count: (
        c.takes(card) and _nearer(c, card) and count == _short(c, (*c.hand, card))
    ),
    "contract_take_later": lambda c, card: c.takes(card) and c.fits(card) and not c.may_lay_off(c.seat),
    "contract_take_extends": lambda c, card, cards: c.takes(card) and not less(cards, c.hand),
    "contract_draw": lambda c, card: c.declines(card) and not _nearer(c, card),
    "contract_draw_set": lambda c, card: (
        c.declines(card) and not _nearer(c, card) and sum(each % 13 == card % 13 for each in c.hand) > 1
    ),
    "contract_draw_down": lambda c, card: c.declines(card) and not c.lays_off(card),
    "contract_go_down": lambda c, points: c.tables(points) and not _short(c, c.hand + _staged(c)),
    "contract_discard_stuck": lambda c, card: c.value(card) == max(map(c.value, facts.idle(c))),
    "contract_discard_spare": lambda c, card: card in c.loose,
    "contract_keep": facts.FACTS["keep_meld"],
    "contract_keep_close": lambda c, card, other, **_: _is_close(c, other),
    "contract_keep_partners": facts.only_other(lambda c, card, **_: _own_partners(c, card)),
}
