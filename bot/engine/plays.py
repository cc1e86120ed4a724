"""Judging and finding melds and lay-offs, for games whose melds lie open on the table."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from bot.engine.cards import ACE, JOKER, SUITS, Card, Cards, Seat, held_as, joker_as, make, pips, rank, suit
from bot.engine.melds import Style, TableMeld, extend, lay, open_suits, run_fits, without
from bot.engine.moves import Discard, End, LayOff, Meld, Move
from bot.engine.refusals import IllegalMove, Reason

Play = Meld | LayOff

_GO_OUT_BUDGET = 3000  # positions; only a huge hand with jokers comes near, and can still go out by hand
_EXACT_GROUPING = 13  # cards in melds; past this, grouping a hand for display is greedy


class Spot(NamedTuple):
    """All that decides what a seat can put on the table."""

    seat: Seat
    hand: Cards
    melds: tuple[TableMeld, ...]
    style: Style
    keep: int = 0  # cards that must stay in hand for the discard
    duty: Card | None = None  # a card that must reach the table this turn
    may_lay_off: bool = True


def _meets_duty(spot: Spot, play: Play) -> bool:
    return any(held_as(card) == spot.duty for card in play.cards)


def _place(spot: Spot, play: Play) -> tuple[Spot, Cards]:
    if not play.cards:
        raise IllegalMove(Reason.NO_CARDS)
    hand = without(spot.hand, play.cards)
    duty = None if _meets_duty(spot, play) else spot.duty
    if isinstance(play, Meld):
        meld = lay(play.cards, play.ace, spot.style, spot.seat)
        return spot._replace(hand=hand, melds=(*spot.melds, meld), duty=duty, may_lay_off=True), meld.cards
    if not spot.melds:
        raise IllegalMove(Reason.NO_MELDS)
    if not 1 <= play.meld <= len(spot.melds):
        raise IllegalMove(Reason.NO_SUCH_MELD, meld=play.meld, count=len(spot.melds))
    if not spot.may_lay_off:
        raise IllegalMove(Reason.MELD_FIRST)
    meld, placed = extend(spot.melds[play.meld - 1], play.meld, play.cards, play.ace, spot.style, spot.seat)
    melds = (*spot.melds[: play.meld - 1], meld, *spot.melds[play.meld :])
    return spot._replace(hand=hand, melds=melds, duty=duty), placed


def judge(spot: Spot, play: Play) -> tuple[Spot, Cards]:
    """Return the spot after a play and the cards as placed, or refuse."""
    after, placed = _place(spot, play)
    if len(after.hand) < spot.keep:
        raise IllegalMove(Reason.KEEP_A_DISCARD, cards=play.cards)
    if after.duty is not None and not playable(after, after.duty):
        raise IllegalMove(Reason.DUTY_STRANDED, cards=play.cards, card=after.duty)
    return after, placed


def allows(spot: Spot, play: Play) -> bool:
    try:
        judge(spot, play)
    except IllegalMove:
        return False
    return True


def playable(spot: Spot, card: Card) -> bool:
    """Say whether one play could put this card of the hand on the table."""
    return any(len(play.cards) <= len(spot.hand) - spot.keep for play in plays_with(spot, card))


def plays_with(spot: Spot, card: Card) -> Iterator[Play]:
    """Yield the plays that hold this card of the hand. A joker fills only places the hand cannot."""
    if card == JOKER:
        yield from _joker_plays(spot)
        return
    yield from melds_with(spot.hand, card, spot.style)
    if spot.may_lay_off:
        for number, meld in enumerate(spot.melds, 1):
            yield from _lay_offs_with(spot, card, number, meld)


def _from_hand(hand: Cards, wanted: Iterable[Card]) -> Cards | None:
    left, cards = list(hand), []
    for want in wanted:
        used = want if want in left else JOKER
        if used not in left:
            return None
        left.remove(used)
        cards.append(want if used == want else joker_as(want))
    return tuple(cards)


def melds_with(hand: Cards, card: Card, style: Style) -> Iterator[Meld]:
    """Yield the new melds that hold this natural card."""
    number, own = rank(card), suit(card)
    for size in (3, 2):
        for others in combinations([each for each in SUITS if each != own], size):
            if cards := _from_hand(hand, [make(number, each) for each in sorted((own, *others))]):
                yield Meld(cards)
    for place in (1, 14) if number == ACE and style.ace == "high" else (number,):
        for low in range(place, place - 14, -1):
            for high in range(place, low + 14):
                if not run_fits(low, high - low + 1, style):
                    break
                if not (cards := _from_hand(hand, [make(each, own) for each in range(low, high + 1)])):
                    break
                if len(cards) >= 3:
                    yield Meld(cards, _end(style, len(cards), low))
            if high == place:  # nothing reaches down to `low`, so nothing reaches lower
                break


def _end(style: Style, length: int, low: int) -> End | None:
    """Name the ace's end for a run of thirteen, the only length at which it could lie at either."""
    return None if length != 13 or not style.ends_matter else "low" if low == 1 else "high"


def _lay_offs_with(spot: Spot, card: Card, number: int, meld: TableMeld) -> Iterator[LayOff]:
    if not meld.low:
        if card in open_suits(meld):
            yield LayOff((card,), number)
        return
    own, size = suit(card), len(meld.cards)
    if own != suit(meld.cards[0]):
        return
    below, above = (meld.low - rank(card)) % 13, (rank(card) - (meld.low + size - 1)) % 13
    for low, start, count in (
        (meld.low - below, meld.low - below, below),
        (meld.low, meld.low + size, above),
    ):
        if (
            count
            and run_fits(low, size + count, spot.style)
            and (cards := _from_hand(spot.hand, [make(start + i, own) for i in range(count)]))
        ):
            yield LayOff(cards, number, _end(spot.style, size + count, low))


def _joker_plays(spot: Spot) -> Iterator[Play]:
    """Yield plays of one joker, as each card it could be that the rest of the hand supports."""
    rest = without(spot.hand, (JOKER,))
    for natural in range(52):
        for play in plays_with(spot._replace(hand=(*rest, natural)), natural):
            cards = list(play.cards)
            cards[cards.index(natural)] = joker_as(natural)
            if isinstance(play, Meld):
                yield Meld(tuple(cards), play.ace)
            else:
                yield LayOff(tuple(cards), play.meld, play.ace)


def ready_made(spot: Spot) -> list[Play]:
    """Return the legal plays worth offering: each lay-off, and each meld at its longest."""
    found = dict.fromkeys(play for card in set(spot.hand) - {JOKER} for play in plays_with(spot, card))
    if JOKER in spot.hand:
        shortest = 3 if spot.duty == JOKER else 1
        found |= dict.fromkeys(play for play in _joker_plays(spot) if len(play.cards) <= shortest)
    offered: list[Play] = []
    melds: list[tuple[int, set[Card]]] = []
    for play in sorted(found, key=lambda play: (_jokers(play), -len(play.cards), play.cards)):
        jokers, cards = _jokers(play), set(play.cards)
        if isinstance(play, Meld) and any(used == jokers and cards < longer for used, longer in melds):
            continue
        if allows(spot, play):
            offered.append(play)
            if isinstance(play, Meld):
                melds.append((jokers, cards))
    return sorted(offered, key=lambda play: not _meets_duty(spot, play))


def _jokers(play: Play) -> int:
    return sum(card > JOKER for card in play.cards)


def go_out(spot: Spot, value: Callable[[Card], int] = pips) -> tuple[Move, ...] | None:
    """Return moves that empty the hand this turn, discarding only if need be, and then the cheapest card."""
    free = spot._replace(hand=tuple(sorted(spot.hand)), may_lay_off=True)
    stuck = [card for card in free.hand if not any(plays_with(free, card))]
    if len(stuck) > 1:
        return None
    discards: list[Card | None] = [*stuck] or [None, *sorted(set(free.hand), key=value)]
    failed: set[tuple[Cards, tuple[TableMeld, ...], bool]] = set()

    def cover(now: Spot, melded: bool) -> list[Play] | None:
        if not now.hand:
            return [] if melded else None
        if (now.hand, now.melds, melded) in failed or len(failed) > _GO_OUT_BUDGET:
            return None
        for play in sorted(plays_with(now, now.hand[0]), key=lambda play: -len(play.cards)):
            rest = cover(_place(now, play)[0], melded or isinstance(play, Meld))
            if rest is not None:
                return [play, *rest]
        failed.add((now.hand, now.melds, melded))
        return None

    for discard in discards:
        hand = free.hand if discard is None else without(free.hand, (discard,))
        if (discard is None and spot.keep) or (spot.duty is not None and spot.duty not in hand):
            continue
        plan = cover(free._replace(hand=hand), spot.may_lay_off or not hand)
        if plan is not None:
            plan.sort(key=lambda play: isinstance(play, LayOff))
            return (*plan, *(() if discard is None else (Discard(discard),)))
    return None


@lru_cache(maxsize=2048)
def grouped(hand: Cards, style: Style) -> tuple[Cards, ...]:
    """Return separate natural melds that cover the most of a sorted hand."""
    naturals = tuple(card for card in hand if card != JOKER)
    melds = [meld.cards for card in dict.fromkeys(naturals) for meld in melds_with(naturals, card, style)]
    if not melds:
        return ()
    live = tuple(card for card in naturals if any(card in meld for meld in melds))
    if len(live) > _EXACT_GROUPING:
        longest = max(melds, key=len)
        return (longest, *grouped(without(live, longest), style))
    ways = [(meld, *grouped(without(live, meld), style)) for meld in dict.fromkeys(melds) if live[0] in meld]
    ways.append(grouped(live[1:], style))
    return max(ways, key=lambda way: (sum(100 + pips(card) for meld in way for card in meld), -len(way)))
