"""Cards as people type them: `10h`, `TH`, `♥10`, `ten of hearts`, `4-6h`, `♥ 4 5 6`, `9 9 9`, `K ×3`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.engine import vocabulary as english
from bot.engine.cards import JOKER, Card, Cards, make, wild_as
from bot.engine.keyboard import plain
from bot.engine.moves import End
from bot.engine.refusals import Reason, Refusal

COMMA = ","  # the word that stands for any comma, `and` or `+`


def any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


RANKS = {str(number): number for number in range(2, 11)} | english.RANK_LETTERS | english.RANK_WORDS
_NAMES = {number: name for name, number in RANKS.items()}
SUITS = {
    spelling: number
    for number, (words, signs) in enumerate(zip(english.SUIT_WORDS, english.SUIT_SIGNS, strict=True))
    for spelling in (*words, *signs)
}
JOKERS = (*english.JOKER_WORDS, english.JOKER_SIGN)
COUNTS = english.COUNTS | {str(count): count for count in english.COUNTS.values()}
_RANK, _SUIT, _JOKER, _PLURAL = map(any_of, (RANKS, SUITS, JOKERS, english.PLURAL_ENDINGS))
_SIGNS = "".join(english.SUIT_SIGNS) + english.JOKER_SIGN

_ATOM = re.compile(any_of([*RANKS, *SUITS, *JOKERS, "-", "="]))
_AND = rf"[+&]|\b(?:{any_of(english.AND)})\b"
PARTING = re.compile(rf"[,;]|{_AND}")
_WORD = re.compile(rf"(?:[^\W_]|[-={_SIGNS}])+|,")  # other punctuation and emojis only part words
# A pasted emoji of a suit or a card: `:suit_hearts:`, `<:ten_of_clubs4:123>`.
_CUSTOM_EMOJI = re.compile(r"<?:(?:([a-z]+)_of_|\w*_)?([a-z]+)\d?:(?:\d+>)?")
# A keyboard offers an emoji after its word: `hearts ♥`.
_WORD_AND_SIGN = re.compile(rf"\b({_SUIT}|{_JOKER})(?<=[a-z]{{3}})\s*([{_SIGNS}])(?!\s*\d)")
# Articles that are no aces: `and a joker`, `and a 2 of hearts`, `a pair`, `an eight`, `one king`.
_ARTICLE = re.compile(
    rf"(?:{_AND})\s*a\s+(?={_JOKER}|(?:{_RANK})(?:\s*(?:of\s+)?(?:{_SUIT}))?\W*?(?:$|[/,;]|{_AND}))"
)
_ONE = re.compile(
    rf"\b(?:a\s+(?=(?:pair|set|run|{any_of(english.SET_SIZES)})\b)|an\s+(?=ace|eight|8)"
    rf"|1\s+(?=(?:{any_of(english.RANK_WORDS)}|{_JOKER})\b)|{english.ONE}\b(?!\W+(?:two|2)\W+(?:three|3)))"
)
_JOKERS_COUNTED = re.compile(rf"\b({any_of(COUNTS)})\s+({_JOKER})(?:{_PLURAL})\b")
_CARD = rf"({_RANK})\s*(?:{english.OF}\s+)?({_SUIT})(?![a-z])"
# What a joker stands for: `joker as 7h`, `joker = seven of hearts`, and `Joker(7♥)` as the bot writes it.
_DECLARED = re.compile(rf"(?:{_JOKER})\s*(?:=|\(|{english.AS}\s)[\s,]*{_CARD}\)?")
# What a wild two stands for: `2h=9s`, and `2♥(9♠)`. After `as`, it could as well be the ace of spades.
_DECLARED_TWO = re.compile(rf"\b(?=2|two){_CARD}\s*(?:=\s*{_CARD}|\(\s*{_CARD}\s*\))")
_RANGE = re.compile(rf"\s*(?:-+|\.\.+(?=\s*[\w{_SIGNS}])|\b(?:{any_of(english.RANGE_WORDS)})\b)\s*")
_RANGE_END = re.compile(rf"(?<=-){_CARD}|\b{_CARD}(?=-)")
# Several of a rank, as the bot writes them or the other way round: `kings ×4`, `K x4`, `3 × K`.
_FACTOR = rf"(1[0-2]|[1-9]|{_RANK}|{_JOKER})({_PLURAL})?"
_TIMES = re.compile(rf"\b{_FACTOR}(\s*)[x×*](\s*){_FACTOR}\b")
_BRACKETED = re.compile(rf"\b((?:{_RANK}|{_JOKER})(?:{_PLURAL}))\s*\((\d+)\)")  # `kings (2)`
_END = re.compile(rf"\b({english.LOW}|{english.HIGH})\W*$", re.IGNORECASE)
_ONTO = any_of((*english.ON_MELD, english.RANGE_WORDS[0]))
_ON_RANK = re.compile(rf"\b(?:{_ONTO})\s+(?:(?:{any_of(english.FILLERS)})\s+)?({_RANK})(?:{_PLURAL})?\W*$")
_ON_MELD = re.compile(rf"(?:\b(?:{any_of(english.ON_MELD)})\s+#?|#)\s*(\d{{1,3}})\W*$", re.IGNORECASE)


class Typed(NamedTuple):
    """One card as typed: the card itself, or only a rank."""

    card: Card | None
    rank: int = 0


def _once(found: re.Match[str]) -> str:
    return found[1] if SUITS.get(found[1]) == SUITS.get(found[2]) else found[0]


def _one_word(found: re.Match[str]) -> str:
    number, suit = filter(None, found.groups())
    return number + english.SUIT_SIGNS[SUITS[suit]][0]


def _declared_two(found: re.Match[str]) -> str:
    wild, own, number, suit = filter(None, found.groups())
    return f" {wild}{english.SUIT_SIGNS[SUITS[own]][0]}={number}{english.SUIT_SIGNS[SUITS[suit]][0]} "


def _emoji_words(found: re.Match[str]) -> str:
    return f" {found[1]} {found[2]} " if found[1] else found[2]


def _multiplied(found: re.Match[str]) -> str:
    """Write `K x3` out. Of two numbers the second counts, unless the sign is on the first: `3x 9`."""
    name, plural, before, after, count, other_plural = found.groups()
    leans_left = after and not before and name.isdigit() and not plural
    if leans_left or other_plural or not count.isdigit() or name not in (*RANKS, *JOKERS):
        name, count = count, name
    return f" {name}{COMMA}" * int(count) if count.isdigit() else found[0]


def _unchained(word: str) -> list[str]:
    """Part a list such as `6-6-joker`, whose dashes mark no range."""
    parts = word.split("-")
    return parts if all(parts) and any(part.partition("=")[0] in JOKERS for part in parts) else [word]


def words_of(text: str) -> list[str]:
    """Return the words for cards, and the commas. A range or a declared wild card is one word."""
    text = _WORD_AND_SIGN.sub(_once, _CUSTOM_EMOJI.sub(_emoji_words, plain(text)))
    text = _TIMES.sub(_multiplied, _ARTICLE.sub(COMMA, _ONE.sub(COMMA, _BRACKETED.sub(r"\1 x\2", text))))
    text = _JOKERS_COUNTED.sub(lambda found: f"{found[2]} " * COUNTS[found[1]], text)
    text = _DECLARED.sub(lambda found: f"{JOKERS[0]}={_one_word(found)} ", text)
    text = _DECLARED_TWO.sub(_declared_two, text)
    text = _RANGE_END.sub(_one_word, _RANGE.sub("-", re.sub(r"\s*=\s*", "=", text)))
    words = _WORD.findall(PARTING.sub(COMMA, text))
    return [part for word in words if word not in english.FILLERS for part in _unchained(word)]


def _unreadable(text: str, word: str) -> Refusal:
    """Return the refusal of a word, which quotes it as it was typed."""
    typed = next((piece for piece in text.split() if word in words_of(piece)), text.strip())
    return Refusal(Reason.UNREADABLE_CARD, text=typed)


def _atoms(word: str) -> list[str]:
    """Split a word into ranks, suits and signs, writing ranges out. Raise `ValueError` if it is no card."""
    atoms = _ATOM.findall(word)
    plural = len(atoms) == 2 and atoms[0] in english.RANK_WORDS and atoms[1] in english.PLURAL_ENDINGS
    if plural or "".join(atoms) != word:
        raise ValueError
    ranks = [RANKS[atom] for atom in atoms if atom in RANKS]
    suits = {SUITS[atom]: atom for atom in atoms if atom in SUITS}
    if len(suits) == 1 and len(set(ranks)) > 1 and atoms[0] in RANKS and atoms[-1] in RANKS:
        atoms += suits.values()  # 4d-6 is all diamonds
    while "-" in atoms:
        at = atoms.index("-")
        before = [atom for atom in atoms[:at] if atom in RANKS]
        after = [atom for atom in atoms[at + 1 :] if atom in RANKS]
        if not before or not after:
            raise ValueError
        low, high = RANKS[before[-1]], RANKS[after[0]]
        if high == 1 and low >= 8:
            high = 14
        step = 1 if low <= high else -1
        # 4-5-6 and K-A-2 list their cards.
        between = [_NAMES[number] for number in range(low + step, high, step) if len(ranks) == 2]
        if between and len(suits) > 1:
            raise ValueError
        atoms[at : at + 1] = between
    return atoms


def _pair_up(atoms: list[str]) -> list[Typed]:
    """Give ranks their suits, which either all lead them or all follow them."""
    if any(atom not in RANKS and atom not in SUITS for atom in atoms):
        raise ValueError
    backwards = bool(atoms) and atoms[0] in SUITS
    found: list[Typed] = []
    ranks: list[int] = []
    last = 0
    for atom in reversed(atoms) if backwards else atoms:
        if atom in RANKS:
            ranks.append(last := RANKS[atom])
        elif not last:
            raise ValueError
        else:
            found += [Typed(make(number, SUITS[atom])) for number in ranks or [last]]
            ranks = []
    found += [Typed(None, number) for number in ranks]
    return found[::-1] if backwards else found


def _one_card(atoms: list[str]) -> Card:
    if len(atoms) == 1 and atoms[0] in JOKERS:
        return JOKER
    found = _pair_up(atoms)
    if len(found) != 1 or found[0].card is None:
        raise ValueError
    return found[0].card


def _wild(atoms: list[str]) -> Typed:
    """Return a joker, or any card with the one that it stands for."""
    if "=" not in atoms:
        return Typed(_one_card(atoms))
    at = atoms.index("=")
    if (declared := _one_card(atoms[at + 1 :])) == JOKER:
        raise ValueError
    return Typed(wild_as(_one_card(atoms[:at]), declared))


def listed(words: list[str], text: str) -> list[Typed]:
    """Return the cards that some words list one by one. `text` is what was typed, for quoting."""
    found: list[Typed] = []
    loose: list[str] = []  # ranks and suits that stand as words of their own
    for word in words:
        culprit = word
        try:
            atoms = _atoms(word)
            if all(atom in RANKS for atom in atoms) or all(atom in SUITS for atom in atoms):
                loose += atoms
                continue
            own = [_wild(atoms)] if atoms[0] in JOKERS or "=" in atoms else _pair_up(atoms)
            culprit = ""
            found += _pair_up(loose) + own
        except ValueError:
            raise _unreadable(text, culprit) from None
        loose = []
    try:
        return found + _pair_up(loose)
    except ValueError:
        raise _unreadable(text, "") from None


def read_typed(text: str) -> list[Typed]:
    """Return the cards that the text lists, some perhaps by rank alone."""
    return listed([word for word in words_of(text) if word != COMMA], text)


def split_end(text: str) -> tuple[str, End | None]:
    """Take a closing `low` or `high`, which places an ace, off some text."""
    if not (found := _END.search(text)):
        return text, None
    return text[: found.start()].rstrip(), "low" if found[1].lower() == english.LOW else "high"


def split_meld_number(text: str) -> tuple[str, int | None]:
    """Take a closing `on #2`, as the buttons word it, off some text."""
    found = _ON_MELD.search(text)
    return (text[: found.start()], int(found[1])) if found else (text, None)


def split_rank(text: str) -> tuple[str, int | None]:
    """Take a closing `to kings` or `on 8`, which names a meld by its rank, off some text."""
    found = _ON_RANK.search(text := plain(text))
    return (text[: found.start()], RANKS[found[1]]) if found else (text, None)


def swapped_card(text: str) -> str:
    """Take a closing `for the joker`, as the buttons word it, off some text."""
    return re.sub(rf"(?i)\b(?:{any_of(english.AFTER_A_SWAP)})\W*$", "", text)


def cards(text: str) -> Cards:
    """Return cards that are each named in full, such as `4h 5h 6h`."""
    typed = read_typed(text)
    if any(each.card is None for each in typed):
        raise _unreadable(text, "")
    return tuple(each.card for each in typed if each.card is not None)


def card(text: str) -> Card:
    found = cards(text)
    if len(found) != 1:
        raise Refusal(Reason.ONE_CARD)
    return found[0]
