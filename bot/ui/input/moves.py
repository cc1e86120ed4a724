"""Turns the cards that someone picked or typed into the moves they could mean."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from bot.engine import typed, typed_counts, typed_hand
from bot.engine.cards import Card, Cards, held_as, rank, rank_or_joker
from bot.engine.keyboard import plain
from bot.engine.match import Sight
from bot.engine.melds import SHORTEST_SET, without
from bot.engine.moves import Discard, End, LayOff, Meld, Melds, Move, Swap, Take, meld_move
from bot.engine.refusals import IllegalMove, Reason, Refusal
from bot.engine.spot import Play
from bot.engine.state import View
from bot.engine.variants import AnyVariant
from bot.engine.wilds import wild_for

_DOES_NOT_FIT = (
    Reason.NOT_THAT_RUN,
    Reason.NOT_THAT_SET,
    Reason.NOT_THAT_RANK,
    Reason.NOT_YOUR_MELD,
    Reason.MELD_CLOSED,
)


def _settled(game: AnyVariant, view: View, play: Play) -> Iterator[Play]:
    """Yield the play if it is legal, or each legal way to settle its jokers and its ace."""
    try:
        game.check(view, play)
    except IllegalMove as refusal:
        if refusal.reason is Reason.WHICH_JOKER:
            for way in refusal.facts["ways"]:
                yield from _settled(game, view, replace(play, cards=way))
        elif refusal.reason is Reason.WHICH_END:
            yield from _settled(game, view, replace(play, ace="low"))
            yield from _settled(game, view, replace(play, ace="high"))
    else:
        yield play


def plays_of(game: AnyVariant, view: View, cards: Cards) -> list[Play]:
    """Return every legal meld and lay-off of exactly these cards."""
    tries: list[Play] = [Meld(cards), *(LayOff(cards, n + 1) for n in range(len(view.melds)))]
    return [play for each in tries for play in _settled(game, view, each)]


def _check_turn(sight: Sight, kind: type) -> None:
    view = sight.view
    if view.awaited and kind not in sight.variant.moves_under(view.rules):
        raise IllegalMove(Reason.NO_SUCH_MOVE)
    sight.variant.check_turn(kind, view.seat, view)


def _check_play(sight: Sight, empty: Play) -> None:
    """Refuse a play that no cards could make now, which teaches more than a complaint about the cards."""
    _check_turn(sight, type(empty))
    try:
        sight.variant.check(sight.view, empty)
    except IllegalMove as refusal:
        if refusal.reason is not Reason.NO_CARDS:
            raise


def _lays_several(sight: Sight) -> bool:
    return Melds in sight.variant.moves_under(sight.view.rules)


def _wild_rank(sight: Sight) -> int:
    return sight.variant.meld_rules(sight.view.rules).wild_rank or 0


def _with_wilds(sight: Sight, text: str, hand: Cards) -> str:
    return typed_hand.with_wilds(text, hand, wild_rank) if (wild_rank := _wild_rank(sight)) else text


def _from_hand(sight: Sight, text: str, hand: Cards, fits: Callable[[Cards], bool], least: int = 1) -> Cards:
    text = _with_wilds(sight, text, hand)
    return typed_hand.from_hand(text, hand, fits, least, suits_matter=not sight.variant.ranks)


def _meanings(sight: Sight, text: str, least: int = 1) -> list[list[typed.Typed]]:
    hand = sight.view.hand
    return typed_counts.meanings(_with_wilds(sight, typed.split_end(text)[0], hand), hand, least)


def typed_card(sight: Sight, text: str, kind: type = Discard) -> Card:
    """Return the card that the text means for a move of this kind, which ends the turn."""
    _check_turn(sight, kind)
    if all(len(meaning) > 1 for meaning in _meanings(sight, text)):
        raise Refusal(Reason.ONE_CARD)
    hand = typed_hand.of_colour(text, sight.view.hand)
    if ranks := sight.variant.ranks:  # a rank alone means the card that its button throws
        hand = tuple(sorted(hand, key=[*chain(*ranks.arrange(sight.view).hand)].index))
    card, *more = _from_hand(sight, text, hand, lambda cards: len(cards) == 1)
    if more:
        raise Refusal(Reason.ONE_CARD)
    return held_as(card)


def _fits_alone(sight: Sight, cards: Cards, ace: End | None = None) -> bool:
    return any(_settled(sight.variant, sight.view, Meld(cards, ace)))


def _least(sight: Sight, text: str) -> int:
    """Return the fewest cards to meld. `kings` may be two that join a meld, but `9s` is still nines."""
    return 1 if sight.variant.ranks and not text.strip()[:1].isdigit() else SHORTEST_SET


def _one_meld(sight: Sight, text: str, hand: Cards) -> Meld:
    text, ace = typed.split_end(text)
    cards = _from_hand(sight, text, hand, lambda way: _fits_alone(sight, way, ace), _least(sight, text))
    return Meld(cards, ace)


def _smallest(sight: Sight, parts: list[str]) -> int:
    """Return the size of the smallest part. `4s, 6s` may be two sets, but `4s, 5s, 6s` is three spades."""
    return min(
        max(map(len, _meanings(sight, part, _least(sight, part) if len(parts) == 2 else 1))) for part in parts
    )


def _parted(sight: Sight, parts: list[str]) -> list[Meld]:
    """Return a meld for each part. Those that name every suit get first pick of the hand."""
    hand, found = sight.view.hand, {}
    vague = [any(each.card is None for each in _meanings(sight, part)[0]) for part in parts]
    for at in sorted(range(len(parts)), key=vague.__getitem__):
        found[at] = _one_meld(sight, parts[at], hand)
        hand = without(hand, found[at].cards)
    return [found[at] for at in range(len(parts))]


def _parts(sight: Sight, text: str) -> list[str]:
    """Part text at its slashes or, with none, at the commas or the words that part whole groups of cards."""
    if "/" in plain(text):
        return [part for part in plain(text).split("/") if part.strip()]
    ways = [
        *typed_hand.partings(_with_wilds(sight, text, sight.view.hand), sight.view.hand, _wild_rank(sight))
    ]
    for least in (SHORTEST_SET, 2) if _lays_several(sight) else (SHORTEST_SET,):
        for parts in ways:
            with suppress(Refusal):
                if _smallest(sight, parts) >= least:
                    return parts
    return [text]


def typed_melds(sight: Sight, text: str) -> list[Meld | Melds]:
    """Return the moves for one meld, or for several."""
    _check_play(sight, Meld(()))
    hand, parts, together = sight.view.hand, _parts(sight, text), _lays_several(sight)
    short = len(parts) < 2 or _smallest(sight, parts) < SHORTEST_SET  # as in 4h/5h/6h
    if len(parts) < 2 or (short and not together):
        return [_one_meld(sight, text, hand)]
    if short or "/" not in plain(text):
        with suppress(Refusal):
            if _fits_alone(sight, (whole := _one_meld(sight, text, hand)).cards):
                return [whole]
    melds = _parted(sight, parts)
    return [meld_move([meld.cards for meld in melds])] if together else [*melds]


def typed_take(sight: Sight, count: int, text: str) -> Move:
    """Return the take meant. Where it needs cards and none is named, a natural pair goes without saying."""
    _check_turn(sight, Take)
    if text.strip():
        melds = [meld.cards for meld in _parted(sight, _parts(sight, text))] or [()]
        top = {rank_or_joker(card) for card in sight.view.pile[-1:]}
        return Take(count, tuple(sorted(melds, key=lambda cards: top.isdisjoint(map(rank_or_joker, cards)))))
    offers = [offer for offer in sight.variant.offers(sight.view) if isinstance(offer.move, Take)]
    if count != 1 or not offers or not isinstance(move := offers[0].move, Take) or not move.melds:
        return Take(count)
    if offers[0].question:
        raise Refusal(Reason.TAKE_NEEDS_CARDS, ways=move.melds)
    return move


def _which_meld(sight: Sight, cards: Cards, numbers: list[int]) -> Refusal:
    ways = [sight.view.melds[number - 1].cards for number in numbers]
    return Refusal(Reason.WHICH_MELD, cards=cards, melds=numbers, ways=ways)


def typed_swap(sight: Sight, text: str, meld: int | None) -> Swap:
    """Return the swap meant. The meld's number is needed only when several have that joker."""
    _check_turn(sight, Swap)
    _check_play(sight, LayOff((), 1))
    text, named = typed.split_meld_number(text)
    meld = named if meld is None else meld

    def holding(cards: Cards) -> list[int]:
        meld_rules = sight.variant.meld_rules(sight.view.rules)
        numbers = [n for n, each in enumerate(sight.view.melds, 1) if wild_for(cards[0], each, meld_rules)]
        offered = sight.variant.options(sight.view)
        return [n for n in numbers if Swap(cards[0], n) in offered] or numbers[:1]

    card, *more = _from_hand(
        sight, typed.swapped_card(text), sight.view.hand, lambda cards: bool(holding(cards))
    )
    if more:
        raise Refusal(Reason.ONE_CARD)
    numbers = holding((card,)) if meld is None else [meld]
    if not numbers:
        raise Refusal(Reason.NOTHING_TO_SWAP, card=card)
    if len(numbers) > 1:
        raise _which_meld(sight, (card,), numbers)
    return Swap(card, numbers[0])


def open_melds(sight: Sight) -> list[int]:
    """Return the numbers of the melds that the seat may play on."""
    if ranks := sight.variant.ranks:
        return sorted(ranks.arrange(sight.view).sides[sight.sides[sight.view.seat or 0]].melds)
    return list(range(1, len(sight.view.melds) + 1))


def _split_meld(sight: Sight, text: str) -> tuple[str, int | None]:
    """Take the closing words that name a meld off some text, and return that meld's number."""
    if sight.variant.ranks and (found := typed.split_rank(text))[1]:
        for number in reversed(open_melds(sight)):  # any earlier one of that rank is closed
            if rank(sight.view.melds[number - 1].cards[0]) == found[1]:
                return found[0], number
        raise Refusal(Reason.NO_MELD_OF_RANK, rank=found[1])
    return typed.split_meld_number(text)


def typed_lay_off(sight: Sight, text: str, meld: int | None) -> LayOff:
    """Return the lay-off meant. The meld's number is needed only when several fit."""
    text, ace = typed.split_end(text)
    text, named = _split_meld(sight, text)
    meld = named if meld is None else meld
    numbers = open_melds(sight) if meld is None else [meld]
    _check_play(sight, LayOff((), numbers[0] if numbers else 1))

    def fitting(cards: Cards) -> list[int]:
        return [
            number
            for number in numbers
            if any(_settled(sight.variant, sight.view, LayOff(cards, number, ace)))
        ]

    cards = _from_hand(sight, text, sight.view.hand, lambda way: bool(fitting(way)))
    if len(numbers) == 1:
        return LayOff(cards, numbers[0], ace)
    fits = fitting(cards)
    if len(fits) > 1:
        raise _which_meld(sight, cards, fits)
    if fits:
        return LayOff(cards, fits[0], ace)
    for number in numbers:  # a house rule in the way teaches more than "it fits nothing"
        try:
            sight.variant.check(sight.view, LayOff(cards, number, ace))
        except IllegalMove as refusal:
            if refusal.reason not in _DOES_NOT_FIT:
                raise
    raise Refusal(Reason.FITS_NO_MELD, cards=cards)
