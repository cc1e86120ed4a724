"""Cards as small integers, which may repeat.

0-51 are the clubs, diamonds, hearts and spades, each from ace to king; 52 is a joker. A wild card on the
table is `wild_as(card, face)`, which is above 52: it remembers both what it is and what it was declared to
be. These numbers are stored.
"""

from collections.abc import Iterable

Card = int
Cards = tuple[Card, ...]
Seat = int

CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = range(4)
ACE, JACK, QUEEN, KING = 1, 11, 12, 13
JOKER: Card = 52
_LAST_JOKER = JOKER + 52
RANK_NAMES = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_LETTERS = "cdhs"


def make(rank: int, suit: int) -> Card:
    """Return a natural card. Ranks past the king go round again, so 14 is an ace."""
    return suit * 13 + (rank - 1) % 13


def joker_as(natural: Card) -> Card:
    return JOKER + 1 + natural


def wild_as(wild: Card, natural: Card) -> Card:
    """Return a joker, or any other card that is wild, standing for a natural card."""
    return joker_as(natural) + (0 if wild == JOKER else 52 * (wild + 1))


def is_joker(card: Card) -> bool:
    return JOKER <= card <= _LAST_JOKER


def face(card: Card) -> Card:
    """Return the card this one plays as: itself, unless it is a declared wild card."""
    return (card - JOKER - 1) % 52 if card > JOKER else card


def held_as(card: Card) -> Card:
    """Return the card as it is in a hand, where a wild card stands for nothing yet."""
    if card <= JOKER:
        return card
    return JOKER if card <= _LAST_JOKER else (card - _LAST_JOKER - 1) // 52


def rank(card: Card) -> int:
    """Return 1 to 13. An undeclared joker has no rank, and must not be asked."""
    return face(card) % 13 + 1


def rank_or_joker(card: Card) -> int:
    """Return the rank, or 14 for any joker."""
    return 14 if card >= JOKER else rank(card)


def wild_rank_of(cut: Card) -> int:
    """Return the rank that a cut card makes wild."""
    return ACE if cut == JOKER else rank(cut)


def suit(card: Card) -> int:
    return face(card) // 13


def pips(card: Card) -> int:
    """Return a natural card's number, with 10 for a court card."""
    return min(card % 13 + 1, 10)


def packs(count: int = 1, jokers: int = 0) -> Cards:
    """Return whole packs in order, the jokers last."""
    return (*sorted(list(range(52)) * count), *[JOKER] * jokers)


def cards_of(mask: int) -> Cards:
    """Return the natural cards whose bits are set, in order."""
    cards = []
    while mask:
        cards.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return tuple(cards)


def spell(card: Card) -> str:
    """Return the card as records write it: `10h`, `joker`, `joker=9s`, `2h=9s`."""
    if card == JOKER:
        return "joker"
    natural = RANK_NAMES[rank(card)] + SUIT_LETTERS[suit(card)]
    return f"{spell(held_as(card))}={natural}" if card > JOKER else natural


def spell_all(cards: Iterable[Card]) -> str:
    return " ".join(map(spell, cards))
