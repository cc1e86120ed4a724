"""Cards as people type them: `10h`, `TH`, `♥10`, `ten of hearts`, `4-6h`, `♥ 4 5 6`, `9 9 9`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations, islice, product
from typing import NamedTuple

from bot.engine.cards import JOKER, RANK_NAMES, Card, Cards, joker_as, make, rank
from bot.engine.melds import without
from bot.engine.refusals import Reason, Refusal

MAX_TEXT = 300
_MAX_READINGS = 2000

_RANK_WORDS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_RANKS = {name.lower(): number for number, name in enumerate(RANK_NAMES) if name} | {"t": 10, "deuce": 2}
_RANKS |= {word: number for number, word in enumerate([*_RANK_WORDS, "jack", "queen", "king"], 1)}
_SUITS = {
    spelling: number
    for number, (word, signs) in enumerate(
        (("club", "♣♧"), ("diamond", "♦♢"), ("heart", "♥♡❤"), ("spade", "♠♤"))
    )
    for spelling in (word, word + "s", word[0], *signs)
}
_JOKERS = ("joker", "jkr", "jk", "wild", "🃏")
_ATOM = re.compile("|".join(sorted([*_RANKS, *_SUITS, *_JOKERS, "-", "="], key=len, reverse=True)))
_EMOJI = re.compile(r"<?:(?:\w*_)?([a-z]+)\d?:(?:\d+>)?")

_RANK, _SUIT = ("|".join(sorted(names, key=len, reverse=True)) for names in (_RANKS, _SUITS))
# What a joker stands for: `joker as 7h`, `joker = seven of hearts`, and `Joker(7♥)` as the bot writes it.
_DECLARED = re.compile(
    rf"(?:{'|'.join(_JOKERS)})\s*(?:=|\(|as\s)\s*({_RANK})\s*(?:of\s+)?({_SUIT})(?![a-z])\)?"
)

# A set named by its rank: `three kings`, `four 9s`, `999s`. The last s is no spade.
_COUNTED = re.compile(rf"\s*(three|four)\s+({_RANK})['’e]?s\s*")
_REPEATED = re.compile(rf"\s*(({_RANK})(?:\s*\2){{2,3}})['’]?s\s*")


class Typed(NamedTuple):
    """One card as typed: the card itself, or only a rank."""

    card: Card | None
    rank: int = 0


def _words(text: str) -> list[str]:
    if len(text) > MAX_TEXT:
        raise Refusal(Reason.TEXT_TOO_LONG, limit=MAX_TEXT)
    text = unicodedata.normalize("NFKC", text).lower()
    text = "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Mn", "Me"))  # emoji marks
    text = _DECLARED.sub(r"joker=\1\2 ", _EMOJI.sub(r"\1", text))
    if counted := _COUNTED.fullmatch(text):
        text = f"{counted[2]} " * _RANKS[counted[1]]
    elif repeated := _REPEATED.fullmatch(text):
        text = repeated[1]
    text = re.sub(r"\s*(?:[-‐‑–—−]|\.\.+|\bto\b)\s*", "-", re.sub(r"\s*=\s*", "=", text))
    return [word for word in re.split(r"[\s,;+&.()\[\]\"'`]+", text) if word not in ("", "of", "and", "the")]


def _atoms(word: str) -> list[str]:
    """Split a word into ranks, suits and signs, writing ranges out."""
    atoms = _ATOM.findall(word)
    plural = len(atoms) == 2 and atoms[0].isalpha() and len(atoms[0]) > 2 and atoms[1] == "s"  # not a spade
    if plural or "".join(atoms) != word:
        raise Refusal(Reason.UNREADABLE_CARD, text=word)
    while "-" in atoms:
        at = atoms.index("-")
        before = [atom for atom in atoms[:at] if atom in _RANKS]
        after = [atom for atom in atoms[at + 1 :] if atom in _RANKS]
        if not before or not after:
            raise Refusal(Reason.UNREADABLE_CARD, text=word)
        low, high = _RANKS[before[-1]], _RANKS[after[0]]
        if high == 1 and low >= 8:
            high = 14
        step = 1 if low <= high else -1
        between = [RANK_NAMES[number].lower() for number in range(low + step, high, step)]
        if sum(atom in _RANKS for atom in atoms) > 2:  # 4-5-6 and K-A-2 list their cards
            between = []
        if between and len({_SUITS[atom] for atom in atoms if atom in _SUITS}) > 1:
            raise Refusal(Reason.UNREADABLE_CARD, text=word)
        atoms[at : at + 1] = between
    return atoms


def _pair_up(atoms: list[str], text: str) -> list[Typed]:
    """Give ranks their suits, which either all lead them or all follow them."""
    if any(atom not in _RANKS and atom not in _SUITS for atom in atoms):
        raise Refusal(Reason.UNREADABLE_CARD, text=text)
    backwards = bool(atoms) and atoms[0] in _SUITS
    found: list[Typed] = []
    ranks: list[int] = []
    last = 0
    for atom in reversed(atoms) if backwards else atoms:
        if atom in _RANKS:
            ranks.append(last := _RANKS[atom])
        elif not last:
            raise Refusal(Reason.UNREADABLE_CARD, text=text)
        else:
            found += [Typed(make(number, _SUITS[atom])) for number in ranks or [last]]
            ranks = []
    found += [Typed(None, number) for number in ranks]
    return found[::-1] if backwards else found


def read_typed(text: str) -> list[Typed]:
    """Return the cards that the text names, some perhaps by rank alone."""
    found: list[Typed] = []
    loose: list[str] = []  # ranks and suits that stand as words of their own
    for word in _words(text):
        atoms = _atoms(word)
        if all(atom in _RANKS for atom in atoms) or all(atom in _SUITS for atom in atoms):
            loose += atoms
            continue
        found += _pair_up(loose, text)
        loose = []
        if atoms[0] not in _JOKERS:
            found += _pair_up(atoms, word)
        elif len(atoms) == 1:
            found.append(Typed(JOKER))
        else:
            declared = _pair_up(atoms[2:], word)
            if atoms[1] != "=" or len(declared) != 1 or declared[0].card is None:
                raise Refusal(Reason.UNREADABLE_CARD, text=word)
            found.append(Typed(joker_as(declared[0].card)))
    return found + _pair_up(loose, text)


def cards(text: str) -> Cards:
    """Return cards that are each named in full, such as `4h 5h 6h`."""
    typed = read_typed(text)
    for each in typed:
        if each.card is None:
            raise Refusal(Reason.UNREADABLE_CARD, text=RANK_NAMES[each.rank])
    return tuple(each.card for each in typed if each.card is not None)


def card(text: str) -> Card:
    found = cards(text)
    if len(found) != 1:
        raise Refusal(Reason.ONE_CARD)
    return found[0]


def _readings(typed: list[Typed], hand: Cards) -> Iterator[Cards]:
    named = tuple(each.card for each in typed if each.card is not None)
    left = without(hand, named)
    choices = []
    for number, count in Counter(each.rank for each in typed if each.card is None).items():
        held = sorted(each for each in left if each != JOKER and rank(each) == number)
        if len(held) < count:
            raise Refusal(Reason.NO_SUCH_RANK_HELD, text=RANK_NAMES[number], count=len(held), needed=count)
        choices.append(list(dict.fromkeys(combinations(held, count))))
    for chosen in product(*choices):
        yield (*(each for group in chosen for each in group), *named)


def from_hand(text: str, hand: Cards, fits: Callable[[Cards], bool] = lambda _: True) -> Cards:
    """Return the cards of a hand that the text means. When it could mean several that fit, ask."""
    typed = read_typed(text)
    if not typed:
        raise Refusal(Reason.NO_CARDS)
    ways = list(islice(_readings(typed, hand), _MAX_READINGS))
    if 1 < len(ways) < _MAX_READINGS:
        ways = [way for way in ways if fits(way)] or ways
    if len(ways) > 1:
        raise Refusal(Reason.WHICH_CARDS, ways=ways[:6])
    return ways[0]
