"""Fills a sentence in with its facts, in one reader's language."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from string import Formatter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.cards import (
    ACE,
    JOKER,
    KING,
    RANK_NAMES,
    Card,
    Seat,
    face,
    held_as,
    rank,
    rank_or_joker,
    suit,
)
from bot.engine.contract_lists import RUN, Contract, contracts_in
from bot.engine.melds import SHORTEST_SET
from bot.engine.refusals import Refusal
from bot.wording import grammar
from bot.wording.catalogues import ENGLISH, catalogue
from bot.wording.escaping import escaped, tidy

SUIT_SIGNS = "♣♦♥♠"
_QUOTE_LENGTH = 40


def capitalised(text: str) -> str:
    """Return text with a capital first, and any others kept."""
    return text[:1].upper() + text[1:]


class Voice(Struct, frozen=True):
    """Says things to one reader, about one game and one table's seats."""

    game: str = ""
    names: tuple[str, ...] = ()  # by seat, and escaped already
    spelled: bool = False  # whether cards are named in words
    markup: bool = True  # whether the text will be read as markdown
    language: str = ENGLISH

    def __call__(self, key: str, /, **facts: Any) -> str:
        said, parts = _compiled(self.game, self.language, key)
        for name, show, following in parts:
            said += show(self, facts[name]) + following
        return said

    def about(self, game: str) -> "Voice":
        return replace(self, game=game)

    def spelling(self, spelled: bool = True) -> "Voice":
        return replace(self, spelled=spelled)

    def game_name(self, game: str) -> str:
        return self.about(game)("game.name")

    def knows(self, key: str) -> bool:
        return key in catalogue(self.game, self.language)

    def refusal(self, refusal: Refusal) -> str:
        return self(f"refusal.{refusal.reason.value}", **refusal.facts)

    def card(self, card: Card) -> str:
        return _card_name(self.language, self.spelled, card)

    def cards(self, cards: Sequence[Card]) -> str:
        names = [_card_name(self.language, self.spelled, card) for card in cards]
        return (", " if self.spelled else " ").join(names) or self("word.nothing")

    def the_card(self, card: Card) -> str:
        """Name a card within a sentence, where a name in words needs its article."""
        if not self.spelled or card >= JOKER:
            return self.card(card)
        return self("card.with_article", rank=rank(card), suit=suit(card))

    def the_cards(self, cards: Sequence[Card]) -> str:
        return self.join([*map(self.the_card, cards)]) if self.spelled and cards else self.cards(cards)

    def name(self, seat: Seat) -> str:
        return self.names[seat] if seat < len(self.names) else self("name.seat", number=seat + 1)

    def alike(self, cards: Sequence[Card]) -> str:
        """Name cards of one rank: `kings ×4`, or a lone card as itself."""
        if len(cards) == 1:
            return self.card(cards[0])
        return self("card.alike", rank=rank_or_joker(cards[0]), count=len(cards))

    def by_rank(self, cards: Sequence[Card], between: str = " + ") -> str:
        groups: dict[int, list[Card]] = {}
        for card in cards:
            groups.setdefault(rank_or_joker(card), []).append(card)
        return between.join(map(self.alike, groups.values())) or self("word.nothing")

    def number(self, value: float) -> str:
        return grammar.number(self.language, value)

    def join(self, words: Sequence[str]) -> str:
        return grammar.listed(self.language, words, "standard")

    def either(self, words: Sequence[str]) -> str:
        return grammar.listed(self.language, words, "or")


Show = Callable[[Voice, Any], str]
"""Puts one fact into words."""


@cache
def _card_name(language: str, spelled: bool, card: Card) -> str:
    voice = Voice(spelled=spelled, language=language)
    if card == JOKER:
        return voice("card.joker")
    if card > JOKER:
        if held_as(card) == JOKER:
            return voice("card.joker_as", card=face(card))
        if held_as(card) != face(card):
            return voice("card.wild_as", wild=held_as(card), card=face(card))
    if spelled:
        return voice("card.spelled", rank=rank(card), suit=suit(card))
    return RANK_NAMES[rank(card)] + SUIT_SIGNS[suit(card)]


def _as_it_is(voice: Voice, value: object) -> str:
    if type(value) is int:
        return str(value).replace("-", "−")
    return voice.number(value) if type(value) is float else str(value)


def _in_run_order(cards: Sequence[Card]) -> Sequence[Card]:
    """Return cards of one suit with the ace after the king, if they hold both, and any others as they are."""
    if JOKER in cards or len(set(map(suit, cards))) > 1:
        return cards
    gaps = set(range(ACE, KING + 1)) - set(map(rank, cards))
    if not gaps or gaps & {ACE, KING}:
        return cards
    return sorted(cards, key=lambda card: (rank(card) - min(gaps)) % KING)


def _brief(voice: Voice, cards: Sequence[Card]) -> str:
    cards = _in_run_order(cards)
    return voice("move.span", first=cards[0], last=cards[-1]) if len(cards) > 4 else voice.cards(cards)


def _contract(voice: Voice, contract: Contract) -> str:
    """Name a contract's melds, with their size where it is not the usual one."""
    parts = []
    for kind, sizes, usual in (("sets", contract.set_sizes, SHORTEST_SET), ("runs", contract.run_sizes, RUN)):
        for size, count in Counter(sizes).items():
            melds = voice(f"contract.{kind}.{count}")
            parts.append(melds if size == usual else voice("contract.sized", melds=melds, size=size))
    return voice("contract.whole_hand", melds=voice.join(parts)) if contract.whole_hand else voice.join(parts)


def _contracts(voice: Voice, listed: str) -> str:
    numbered = enumerate(contracts_in(listed), 1)
    return " · ".join(voice("contract.numbered", number=number, contract=each) for number, each in numbered)


def _quote(voice: Voice, text: str) -> str:
    return voice("word.quoted", text=(escaped if voice.markup else tidy)(text, _QUOTE_LENGTH))


_SHOWS: dict[str, Show] = {
    "": _as_it_is,
    ",": lambda voice, value: voice.number(value) if isinstance(value, int) else format(value, ","),
    "signed": lambda voice, value: ("+" if value >= 0 else "") + voice.number(value),
    "hundredths": lambda voice, value: grammar.number(voice.language, value, "0.00"),
    "percent": lambda voice, share: grammar.percent(voice.language, share),
    "day": lambda voice, ordinal: grammar.day(voice.language, ordinal),
    "card": Voice.card,
    "cards": Voice.cards,
    "the_card": Voice.the_card,
    "the_cards": Voice.the_cards,
    "brief": _brief,
    "melds": lambda voice, melds: " / ".join(map(voice.cards, melds)),
    "by_rank": Voice.by_rank,
    "ranks_held": lambda voice, cards: voice.by_rank(sorted(cards, key=rank_or_joker), ", "),
    "ranked_melds": lambda voice, melds: " / ".join(map(voice.by_rank, melds)),
    "any_card": lambda voice, cards: (
        voice.either([*map(voice.card, dict.fromkeys(cards))]) or voice.cards(())
    ),
    "ways": lambda voice, ways: voice.either([*map(voice.cards, ways)]),
    "contract": _contract,
    "contracts": _contracts,
    "name": Voice.name,
    "names": lambda voice, seats: voice.join([*map(voice.name, seats)]),
    "game": Voice.game_name,
    "quote": _quote,
    "list": lambda voice, values: voice.either([*map(str, values)]),
    "when": lambda _, moment: f"<t:{int(moment)}:R>",
    "date": lambda _, moment: f"<t:{int(moment)}:F>",
    "channels": lambda voice, ids: voice.either([f"<#{each}>" for each in ids]),
}


def _show(spec: str) -> Show:
    """Return what shows a fact that is written `{fact:spec}`."""
    forms = spec[1:].split("|")

    def entry(voice: Voice, value: object) -> str:
        return voice.join(
            [voice(f"{spec[1:]}.{each}") for each in (value if isinstance(value, list) else [value])]
        )

    def counted(voice: Voice, value: Any) -> str:
        count = value if isinstance(value, int | float) else len(value)
        form = grammar.plural(voice.language, count, forms)
        return f"{voice.number(count)} {form}" if spec[0] == "#" else form

    by_sign: dict[str, Show] = {"@": entry, "#": counted, "~": counted}
    return _SHOWS.get(spec) or by_sign.get(spec[0]) or (lambda _, value: format(value, spec))


@cache
def _compiled(game: str, language: str, key: str) -> tuple[str, tuple[tuple[str, Show, str], ...]]:
    """Return a sentence's first words, and then each fact's name, how it is shown, and what follows it."""
    texts, facts = [""], []
    for text, name, spec, _ in Formatter().parse(catalogue(game, language)[key]):
        texts[-1] += text
        if name is not None:
            facts.append((name, _show(spec or "")))
            texts.append("")
    return texts[0], tuple((*fact, text) for fact, text in zip(facts, texts[1:], strict=True))
