"""Judging melds, lay-offs and swaps, and choosing those to offer, where melds lie open on the table."""

from bot.engine import swaps
from bot.engine.cards import ACE, JOKER, Card, Cards, held_as, rank
from bot.engine.finding import (
    grouped,
    joker_lay_offs,
    joker_plays,
    jokers_in,
    lay_offs,
    new_melds,
    plainest,
    playable,
)
from bot.engine.first_melds import WAIVED_AT, first_melds
from bot.engine.melds import extend, lay, without
from bot.engine.moves import LayOff, Meld, Melds, Swap, TableMove, cards_in
from bot.engine.refusals import IllegalMove, Reason
from bot.engine.spot import Play, Spot
from bot.engine.wilds import with_jokers


def meets_duty(spot: Spot, move: TableMove) -> bool:
    return any(held_as(card) == spot.duty for card in cards_in(move))


def can_meet_duty(spot: Spot) -> bool:
    """Say whether one move could put the spot's duty on the table."""
    spot = with_jokers(spot)
    assert spot.duty is not None
    return first_melds(spot) is not None if spot.minimum else playable(spot, spot.duty)


def _need_meld(spot: Spot, move: LayOff | Swap) -> None:
    """Refuse a move on a meld that is not there, or is not open to the seat, whatever its cards."""
    if not spot.melds:
        raise IllegalMove(Reason.NO_MELDS)
    if not 1 <= move.meld <= len(spot.melds):
        raise IllegalMove(Reason.NO_SUCH_MELD, meld=move.meld, count=len(spot.melds))
    if not spot.may_lay_off:
        raise IllegalMove(Reason.MINIMUM_FIRST if spot.minimum else Reason.MELD_FIRST)


def after_play(spot: Spot, play: Play) -> tuple[Spot, Cards]:
    """Return the spot after a play and the cards as placed. `judge` checks the duty and the minimum."""
    if isinstance(play, LayOff):
        _need_meld(spot, play)
    elif spot.melds_left == 0:
        raise IllegalMove(Reason.ONE_MELD)
    if not play.cards:
        raise IllegalMove(Reason.NO_CARDS)
    hand = without(spot.hand, play.cards)
    if spot.duty is not None and meets_duty(spot, play):
        spot = spot._replace(duty=None, at_once=False)
    if isinstance(play, Meld):
        meld = lay(play.cards, play.ace, spot.meld_rules, spot.seat)
        return spot.after_meld(hand)._replace(melds=(*spot.melds, meld)), meld.cards
    meld, placed = extend(
        spot.melds[play.meld - 1], play.meld, play.cards, play.ace, spot.meld_rules, spot.seat
    )
    melds = (*spot.melds[: play.meld - 1], meld, *spot.melds[play.meld :])
    return spot._replace(hand=hand, melds=melds), placed


def after_plays(spot: Spot, move: Play | Melds) -> tuple[Spot, Cards]:
    """Like `after_play`, for several melds too. There an ace that fits both ends lies where it is written."""
    if not isinstance(move, Melds):
        return after_play(spot, move)
    if not move.melds:
        raise IllegalMove(Reason.NO_CARDS)
    placed: Cards = ()
    for cards in move.melds:
        is_low = any(card != JOKER and rank(card) == ACE for card in cards[:1])
        spot, laid = after_play(spot, Meld(cards, "low" if is_low else "high"))
        placed += laid
    return spot, placed


def worth_added(spot: Spot, after: Spot) -> int:
    """Return what the melds laid between two spots count towards the minimum."""
    return sum(spot.worth(meld.cards) for meld in after.melds[len(spot.melds) :])


def judge(spot: Spot, move: TableMove) -> tuple[Spot, Cards]:
    """Return the spot after a move and the cards as placed or, for a swap, the card won. Or refuse."""
    if isinstance(move, Swap):
        _need_meld(spot, move)
        after, won = swaps.swap(spot, move)
        return after, (won,)
    after, placed = after_plays(spot, move)
    if len(after.hand) < spot.keep:
        raise IllegalMove(Reason.KEEP_A_DISCARD, cards=cards_in(move))
    if after.duty is not None:
        if spot.at_once or spot.minimum:
            raise IllegalMove(Reason.PLAY_AT_ONCE, card=after.duty)
        if not can_meet_duty(after):
            raise IllegalMove(Reason.DUTY_STRANDED, cards=cards_in(move), card=after.duty)
    if spot.minimum and len(after.hand) > WAIVED_AT and (worth := worth_added(spot, after)) < spot.minimum:
        raise IllegalMove(Reason.BELOW_MINIMUM, least=spot.minimum, count=worth)
    return after, placed


def allows(spot: Spot, *moves: TableMove) -> bool:
    """Say whether these moves are legal, one after another."""
    try:
        for move in moves:
            spot = judge(spot, move)[0]
    except IllegalMove:
        return False
    return True


def ready_made(spot: Spot) -> list[TableMove]:
    """Return the legal moves worth offering at a spot whose wild cards are all jokers."""
    if spot.minimum:
        return [first] if (first := first_melds(spot)) else []
    return [*swaps.possible(spot), *_ready_plays(spot)]


def _ready_plays(spot: Spot) -> list[Play]:
    """Return the hand's groups, then each longest meld and each lay-off.

    Plays that meet a duty come before all others.
    """
    found: list[Play] = [] if spot.melds_left == 0 else [*new_melds(spot.hand, spot.meld_rules)]
    shown = grouped(spot.hand, spot.meld_rules) if len(found) > 1 else [play.cards for play in found]
    for number, meld in enumerate(spot.melds if spot.may_lay_off else (), 1):
        found += [play for play, last in lay_offs(spot.hand, number, meld, spot.meld_rules) if last < JOKER]
    if JOKER in spot.hand:
        found += joker_plays(spot) if spot.duty == JOKER else joker_lay_offs(spot)
    offered: list[Play] = []
    longest: dict[int, list[set[Card]]] = {}  # the melds offered, by how many jokers they use
    for play in sorted(dict.fromkeys(found), key=plainest):
        cards, rivals = set(play.cards), longest.setdefault(jokers_in(play.cards), [])
        if isinstance(play, Meld) and play.cards not in shown and any(map(cards.__lt__, rivals)):
            continue
        if len(play.cards) <= len(spot.hand) - spot.keep and _leaves_duty_playable(spot, play):
            offered.append(play)
            if isinstance(play, Meld):
                rivals.append(cards)
    if shown:
        places = {cards: at for at, cards in enumerate(dict.fromkeys(shown))}
        offered.sort(
            key=lambda play: places.get(play.cards, len(places)) if isinstance(play, Meld) else len(places)
        )
    return offered if spot.duty is None else sorted(offered, key=lambda play: not meets_duty(spot, play))


def _leaves_duty_playable(spot: Spot, play: Play) -> bool:
    if spot.duty is None or meets_duty(spot, play):
        return True
    if spot.at_once:
        return False
    # A new meld closes no way onto the table, so it is usually enough to look at the cards left.
    if isinstance(play, Meld) and playable(spot.after_meld(without(spot.hand, play.cards)), spot.duty):
        return True
    return allows(spot, play)
