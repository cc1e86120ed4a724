"""The plain-text record of a match, described in docs/records.md."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import seeds, typed
from bot.engine.cards import Card, Cards, Seat, spell, spell_all
from bot.engine.events import Events
from bot.engine.house_rules import RuleValues, Value
from bot.engine.match import AnyMatch, new_match
from bot.engine.moves import DEALER, Deal, Melds, Move, Shuffle, Step
from bot.engine.notation import VERBS, read_cards, read_move, write_move
from bot.engine.refusals import Reason, Refusal
from bot.engine.variants import variant

MAX_LINE = 2000


class Replay(NamedTuple):
    """A record that was played through without fault."""

    names: tuple[str, ...]
    match: AnyMatch
    steps: tuple[Step, ...]
    logs: tuple[Events, ...]  # one for each deal
    seed: bytes | None = None  # if it has one, which every deal and restock was checked against


class RecordError(Exception):
    """The first line of a record that is malformed or against the rules."""

    def __init__(self, line: int, refusal: Refusal, game: str, names: tuple[str, ...]) -> None:
        super().__init__(f"line {line}: {refusal}")
        self.line, self.refusal, self.game, self.names = line, refusal, game, names


class _PendingDeal:
    """A deal while its lines are being read."""

    def __init__(self, match: AnyMatch, dealer: Seat) -> None:
        match.check_dealer(dealer)
        self.match, self.dealer = match, dealer
        self.left = Counter(match.variant.pack(match.seats, match.house_rules))
        self.hands: dict[Seat, Cards] = dict.fromkeys(match.seats_out, ())
        self.cut: Card | None = None
        self.feet: dict[Seat, Cards] = {}
        self.upcard: Cards = ()
        self.stock: Cards = ()

    def use(self, cards: Cards) -> Cards:
        for card in cards:
            if not self.left[card]:
                raise Refusal(Reason.CARD_USED_UP, card=card)
            self.left[card] -= 1
        return cards

    def add_hand(self, seat: Seat, name: str, cards: Cards) -> None:
        if seat in self.match.seats_out:
            raise Refusal(Reason.SEAT_IS_OUT, seat=seat)
        if seat in self.hands:
            raise Refusal(Reason.REPEATED, text=f"hand {name}")
        if len(cards) != self.match.hand_size:
            raise Refusal(Reason.WRONG_HAND_SIZE, count=self.match.hand_size)
        self.hands[seat] = self.use(cards)

    def add_foot(self, seat: Seat, name: str, cards: Cards) -> None:
        if seat in self.feet:
            raise Refusal(Reason.REPEATED, text=f"foot {name}")
        if len(cards) != self.match.foot_size:
            raise Refusal(Reason.WRONG_FOOT_SIZE, count=self.match.foot_size)
        self.feet[seat] = self.use(cards)

    def add_cut(self, card: Card) -> None:
        if self.cut is not None:
            raise Refusal(Reason.REPEATED, text="wild")
        (self.cut,) = self.use((card,))

    def deal(self) -> Deal:
        if len(self.hands) < self.match.seats or not self.upcard:
            raise Refusal(Reason.DEAL_NOT_SET_OUT)
        if self.match.variant.cuts and self.cut is None:
            raise Refusal(Reason.EXPECTED_LINE, text="wild")
        hands = tuple(self.hands[seat] for seat in range(self.match.seats))
        feet = tuple(cards for _, cards in sorted(self.feet.items()))
        stock = (*self.stock, *sorted(self.left.elements()))
        return Deal(self.dealer, hands, self.upcard[0], stock, feet, self.cut)


def _seeded(deal: Deal, named: int, match: AnyMatch, seed: bytes) -> Deal:
    """Return the seed's deal, if that is the one written. Only so many of its stock's cards were named."""

    def as_written(each: Deal) -> Deal:
        return replace(
            each, hands=tuple(tuple(sorted(hand)) for hand in each.hands), stock=each.stock[:named]
        )

    true = match.shuffled_deal(seeds.shuffler(seed, match))
    if as_written(deal) != as_written(true):
        raise Refusal(Reason.NOT_THE_SEEDS_DEAL, count=len(match.results) + 1)
    return true


class _Reader:
    def __init__(self) -> None:
        self.game = ""
        self.names: tuple[str, ...] = ()
        self.seats: dict[str, Seat] = {}
        self.given: dict[str, Value] = {}
        self.match: AnyMatch | None = None
        self.pending: _PendingDeal | None = None
        self.seed: bytes | None = None
        self.steps: list[Step] = []
        self.logs: list[Events] = []

    def read(self, line: str) -> None:
        first, *words = line.split()
        first, rest = first.casefold(), " ".join(words)
        if not self.game:
            self._expect("game", first)
            self.game = variant(rest.lower()).key
        elif first == "rules" and not self.steps and not self.pending:
            self._rules(rest)
        elif first == "seed" and first not in self.seats and not self.steps and not self.pending:
            self._seed(rest)
        elif self.match is None:
            self._expect("seats", first)
            self._seats(words)
        elif first in self.seats and words and words[0].lower() in VERBS:
            several = Melds in self.match.variant.moves_under(self.match.house_rules)
            self._play(self.seats[first], read_move(rest, several))
        elif first == "deal":
            self.match.variant.check_rules(self.match.house_rules, self.match.seats)
            self.pending = _PendingDeal(self._set_out(), self._seat(rest))
        elif first in ("hand", "foot", "upcard", "stock") or (first == "wild" and self.match.variant.cuts):
            self._deal_line(first, words)
        elif first == "shuffle":
            self._restock(read_cards(rest))
        elif words and words[0].lower() in VERBS:
            self._seat(line.split()[0])
        else:
            raise Refusal(Reason.UNREADABLE_LINE, text=line)

    def finish(self) -> Replay:
        if self.match is None:
            raise Refusal(Reason.EXPECTED_LINE, text="seats" if self.game else "game")
        match = self._set_out()
        if not self.steps:
            raise Refusal(Reason.EXPECTED_LINE, text="deal")
        return Replay(self.names, match, tuple(self.steps), tuple(self.logs), self.seed)

    def _expect(self, wanted: str, found: str) -> None:
        if found != wanted:
            raise Refusal(Reason.EXPECTED_LINE, text=wanted)

    def _seat(self, name: str) -> Seat:
        if name.casefold() not in self.seats:
            raise Refusal(Reason.UNKNOWN_SEAT, text=name, allowed=list(self.names))
        return self.seats[name.casefold()]

    def _seats(self, names: list[str]) -> None:
        rules = variant(self.game).rules(self.given).by_key()  # checked together once all have been read
        self.match = replace(new_match(self.game, len(names)), rules=rules)
        for seat, name in enumerate(names):
            if self.seats.setdefault(name.casefold(), seat) != seat:
                raise Refusal(Reason.REPEATED, text=name)
        self.names = tuple(names)

    def _rules(self, text: str) -> None:
        for setting in re.sub(r" ?= ?", "=", text).split():
            name, _, value = setting.partition("=")
            key = name.lower()
            if key in self.given:
                raise Refusal(Reason.REPEATED, text=key)
            self.given[key] = value
        rules = variant(self.game).rules(self.given).by_key()
        self.match = self.match and replace(self.match, rules=rules)

    def _seed(self, text: str) -> None:
        if self.seed:
            raise Refusal(Reason.REPEATED, text="seed")
        if not re.fullmatch(f"[0-9a-fA-F]{{{2 * seeds.SEED_BYTES}}}", text):
            raise Refusal(Reason.BAD_SEED, count=2 * seeds.SEED_BYTES)
        self.seed = bytes.fromhex(text)

    def _restock(self, stock: Cards) -> None:
        before = self._set_out()
        self._play(DEALER, Shuffle(stock))
        if self.seed:
            seeds.shuffler(self.seed, before)(true := list(stock))
            if tuple(true) != stock:
                raise Refusal(Reason.NOT_THE_SEEDS_SHUFFLE)

    def _deal_line(self, kind: str, words: list[str]) -> None:
        pending = self.pending
        if pending is None:
            raise Refusal(Reason.EXPECTED_LINE, text="deal")
        if kind in ("hand", "foot"):
            name = words[0] if words else ""
            add = pending.add_hand if kind == "hand" else pending.add_foot
            add(self._seat(name), name, read_cards(" ".join(words[1:])))
        elif kind == "wild":
            pending.add_cut(typed.card(" ".join(words)))
        elif kind == "stock":
            pending.stock += pending.use(read_cards(" ".join(words)))
        elif pending.upcard:
            raise Refusal(Reason.REPEATED, text=kind)
        else:
            pending.upcard = pending.use((typed.card(" ".join(words)),))

    def _set_out(self) -> AnyMatch:
        """Start the deal whose lines have been read, if there is one."""
        if self.pending:
            pending, deal, self.pending = self.pending, self.pending.deal(), None
            if self.seed:
                deal = _seeded(deal, len(pending.stock), pending.match, self.seed)
            self.logs.append(())
            self._play(DEALER, deal)
        assert self.match
        return self.match

    def _play(self, seat: Seat, move: Move) -> None:
        match = self._set_out()
        if not self.logs:
            raise Refusal(Reason.EXPECTED_LINE, text="deal")
        self.match = match.play(seat, move)[0]
        self.steps.append((seat, move))
        self.logs[-1] = self.match.log


def read_record(text: str) -> Replay:
    """Play a record through, or raise `RecordError`."""
    reader, last, dealt_at = _Reader(), 1, 1
    try:
        for number, raw in enumerate(re.split(r"\r{0,2}\n|\r", text.lstrip("\ufeff")), 1):
            if line := raw.partition("#")[0]:
                if len(line := line.strip()) > MAX_LINE:
                    last = number
                    raise Refusal(Reason.TEXT_TOO_LONG, limit=MAX_LINE)
                if line := unicodedata.normalize("NFC", re.sub("[\u200b\u2060\ufeff\x1a]", "", line)).strip():
                    last = number
                    pending = reader.pending
                    reader.read(line)
                    dealt_at = number if reader.pending and reader.pending is not pending else dealt_at
        return reader.finish()
    except Refusal as refusal:
        last = dealt_at if refusal.reason is Reason.NOT_THE_SEEDS_DEAL else last
        raise RecordError(last, refusal, reader.game, reader.names) from None


def write_record(
    game: str, rules: RuleValues, names: Sequence[str], steps: Iterable[Step], seed: bytes | None = None
) -> str:
    """Return a record with seats P1, P2, … and the names in comments. It shows every card dealt."""
    seats = [f"P{seat + 1}" for seat in range(len(names))]
    lines = [f"# {seat}: {_one_line(name)}" for seat, name in zip(seats, names, strict=True)]
    lines += [f"game {game}", f"seats {' '.join(seats)}"]
    lines.append("rules " + " ".join(f"{key}={value}" for key, value in rules.items()))
    lines += [f"seed {seed.hex()}"] if seed else []
    for seat, move in steps:
        if isinstance(move, Deal):
            lines += ["", f"deal {seats[move.dealer]}"]
            lines += [f"hand {seats[at]} {spell_all(hand)}" for at, hand in enumerate(move.hands) if hand]
            lines += [f"foot {seats[at]} {spell_all(foot)}" for at, foot in enumerate(move.feet)]
            lines += [] if move.cut is None else [f"wild {spell(move.cut)}"]
            lines += [f"upcard {spell(move.upcard)}", f"stock {spell_all(move.stock)}", ""]
        elif isinstance(move, Shuffle):
            lines.append(f"shuffle {spell_all(move.stock)}")
        else:
            lines.append(f"{seats[seat]} {write_move(move)}".rstrip())
    return "\n".join(lines) + "\n"


def _one_line(name: str) -> str:
    return "".join(" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in name)
