"""Weighs the decisions of Canasta: the pile or the stock, what to meld, what to throw, and going out."""

from collections.abc import Iterator
from functools import cache, cached_property

from bot.ai.games.canasta.danger import Danger
from bot.ai.games.canasta.ending import Ending
from bot.ai.games.canasta.evaluation import NATURALS, Evaluation, Holding, holdings
from bot.ai.games.canasta.turn import Turn, declining, takes, view_of
from bot.ai.judge import Judge, Moves
from bot.ai.turns import split_turn
from bot.engine.cards import Card, make, rank, rank_or_joker
from bot.engine.match import Sight
from bot.engine.melds import SHORTEST_SET
from bot.engine.moves import Pass, Take
from bot.engine.variants.canasta import melding
from bot.engine.variants.canasta.cards import TWO, is_wild, naturals_by_rank, wilds_of
from bot.engine.variants.canasta.emptying import empty_hand
from bot.engine.variants.canasta.melding import Play, Spot
from bot.engine.variants.canasta.state import pile_of, taken
from bot.engine.variants.canasta.terms import CANASTA_SIZE, LEAST_NATURALS, RED_THREE

_LEFT = 0.02  # of the pile's stake, what is lost by leaving it to be fought over
_DRAW = 1.8  # times what a draw adds to the hand: it also leaves the pile to grow, and shows nothing
_SECRET = 25.0  # for each card kept off the table, while nobody can go out
_HURRY, _HURRY_OUT = 40.0, 20.0  # against each card kept, with a foot: before it is picked up, and after
_CALM = 0.2  # the chance of the deal's end at which that is worth nothing
_TWO = make(TWO, 0)


def _discards(spot: Spot) -> list[Card]:
    """Return a card of each kind. One that an unfinished meld needs goes only to save a wild card."""
    kinds = {(rank_or_joker(card), spot.terms.value(card)): card for card in spot.hand}
    needed = {number for number, cards in spot.tabled().items() if len(cards) < CANASTA_SIZE}
    spare = [card for (number, _), card in kinds.items() if number not in needed]
    return list(kinds.values()) if all(map(is_wild, spare)) else spare


class CanastaJudge(Judge):
    least_cost = 40.0

    def __init__(self, sight: Sight) -> None:
        super().__init__(sight)
        self.view = view_of(sight)
        self._spots: dict[Moves, Spot] = {}
        self.standing, self._holdings = cache(self._standing), cache(lambda plays: holdings(self.spot(plays)))

    @cached_property
    def evaluation(self) -> Evaluation:
        return Evaluation(self.sight)

    @cached_property
    def danger(self) -> Danger:
        return Danger(self.evaluation)

    @cached_property
    def ending(self) -> Ending:
        return Ending(self.sight, self.evaluation)

    @cached_property
    def secrecy(self) -> float:
        """What a card gains by staying in hand, where the others cannot count it and it may be thrown."""
        if self.evaluation.terms.foot:
            return -(_HURRY if self.evaluation.spot.before_foot else _HURRY_OUT)
        return _SECRET * max(0.0, 1 - self.evaluation.ending / _CALM)

    @cached_property
    def takes(self) -> list[Take]:
        return takes(self.view)

    @cached_property
    def emptying(self) -> Moves | None:
        """The moves that go out or, before the foot, reach it."""
        return empty_hand(self.evaluation.spot)

    def candidates(self) -> list[Moves]:
        if self.view.phase != "play":
            return list(dict.fromkeys([declining(self.view, self.takes), *((way,) for way in self.takes)]))
        return [*([self.emptying] if self.emptying else []), *self.staying]

    @cached_property
    def staying(self) -> list[Moves]:
        """The decisions that do not end the deal."""
        start = Turn(self.evaluation.spot)
        opened, found = start.opened(), []
        turns = [start] if opened.spot.minimum else [start, opened, self._improved(opened)]
        if self.view.staged:  # first melds that are begun must be finished
            turns = turns[1:]
        for turn in {turn.moves: turn for turn in turns}.values():
            if len(turn.spot.hand) > 1 or turn.spot.before_foot:
                self._spots[turn.moves] = turn.spot
                found += [turn.ending(card) for card in _discards(turn.spot)] or [turn.moves]
        return found

    def _additions(self, number: int, now: Holding, wilds: int) -> Iterator[tuple[float, int, int]]:
        """Yield the gain of each sensible play of one rank, with its natural and wild cards."""
        evaluation, frozen = self.evaluation, self.view.frozen
        for count in {now.held, now.held - 1, now.held - 2, CANASTA_SIZE - now.size}:
            lacking = CANASTA_SIZE - now.size - count
            for wild in {0, max(0, lacking), int(now.size + count == LEAST_NATURALS)}:
                if (
                    0 <= count <= now.held
                    and count + wild
                    and wild <= wilds
                    and evaluation.terms.is_meld(now.tabled + count, now.wilds + wild)
                ):
                    after = Holding(now.held - count, now.tabled + count, now.wilds + wild)
                    gain = evaluation.worth(number, after, frozen) - evaluation.worth(number, now, frozen)
                    if now.size < CANASTA_SIZE <= after.size:
                        gain += evaluation.needed(bool(after.wilds))
                    yield gain - wild * evaluation.spare_wild - (count + wild) * self.secrecy, count, wild

    def _improved(self, turn: Turn) -> Turn:
        """Make the play of each rank that gains most, the greatest gains first."""
        found, wilds = holdings(turn.spot), wilds_of(turn.spot.hand)
        gains = [
            (gain, number, count, wild)
            for number in NATURALS
            if found[number].held > 1 or found[number].size
            for gain, count, wild in self._additions(number, found[number], len(wilds))
            if gain > 0
        ]
        held, played = naturals_by_rank(turn.spot.hand), set()
        for _, number, count, wild in sorted(gains, reverse=True):
            if number not in played and wild <= len(wilds):
                after = turn.adding(number, held.get(number, ())[:count] + wilds[:wild])
                if after is not turn and (len(after.spot.hand) > 1 or after.spot.before_foot):
                    turn, wilds = after, wilds[wild:]
                    played.add(number)
        if self.evaluation.spare_wild < 0:  # they are worth more on any meld than in hand
            for number, each in holdings(turn.spot).items():
                spoils = each.size >= CANASTA_SIZE - 1 and not each.wilds
                room = min(len(wilds), turn.spot.terms.room(each.tabled, each.wilds), len(turn.spot.hand) - 2)
                if each.size and room > 0 and not spoils:
                    turn, wilds = turn.adding(number, wilds[:room]), wilds[room:]
        return turn

    def spot(self, plays: Moves) -> Spot:
        if not plays:
            return self.evaluation.spot
        if plays not in self._spots:
            last = plays[-1]
            assert isinstance(last, Play)
            self._spots[plays] = Turn(self.spot(plays[:-1])).after(last).spot
        return self._spots[plays]

    def _standing(self, plays: Moves, frozen: bool) -> float:
        return self.evaluation.standing(self.spot(plays), frozen)

    def safety(self, card: Card) -> float:
        return -self.danger.of(card)

    def use(self, plays: Moves, card: Card) -> float:
        """Return what the side loses with a card that is thrown after these plays."""
        evaluation, frozen, spot = self.evaluation, self.view.frozen, self.spot(plays)
        if is_wild(card):
            return evaluation.wild(card) + self.standing(plays, frozen) - self.standing(plays, True)
        number, frozen = rank(card), frozen or bool(spot.minimum)
        now = self._holdings(plays)[number]
        after = Holding(now.held - 1, now.tabled, now.wilds)
        lost = evaluation.worth(number, now, frozen) - evaluation.worth(number, after, frozen)
        return lost - evaluation.burden(card)

    def race(self, plays: Moves, card: Card) -> float:
        """Return the worth of being as near to going out as this discard leaves the hand."""
        found, wilds = self._holdings(plays), len(wilds_of(self.spot(plays).hand))
        if is_wild(card):
            return self.ending.race(self.spot(plays), found, wilds - 1)
        held, tabled, wild = found[rank(card)]
        return self.ending.race(
            self.spot(plays), found | {rank(card): Holding(held - 1, tabled, wild)}, wilds
        )

    def points(self, moves: Moves) -> float:
        if self.view.phase != "play":
            move = moves[0]
            return self._taking(move) if isinstance(move, Take) else self._leaving(isinstance(move, Pass))
        plays, card = split_turn(moves)
        spot = self.spot(plays)
        if (card is None or len(spot.hand) == 1) and not spot.before_foot:
            return self.ending.going_out(spot)
        kept = self.standing(plays, self.view.frozen) + self.secrecy * (len(spot.hand) - len(self.view.hand))
        if card is None:
            return kept + self.ending.foot
        nearness = self.ending.foot if len(spot.hand) == 1 else self.race(plays, card)
        return kept - self.use(plays, card) + nearness + self.safety(card)

    # Before the draw

    def _at_best(self, spot: Spot, frozen: bool) -> float:
        """Return the worth of a hand once its natural cards have been played where that gains."""
        found = holdings(spot)
        total = self.evaluation.standing(spot, frozen) + self.ending.race(
            spot, found, len(wilds_of(spot.hand))
        )
        for number, now in found.items() if not spot.minimum else ():
            if number in NATURALS and now.held and now.size + now.held >= SHORTEST_SET:
                played = Holding(0, now.tabled + now.held, now.wilds)
                worths = [self.evaluation.worth(number, each, frozen) for each in (played, now)]
                total += max(0.0, worths[0] - worths[1])
        return total

    def _taking(self, move: Take) -> float:
        evaluation = self.evaluation
        spot = melding.take(evaluation.spot, pile_of(self.view), move)[0]
        pile = evaluation.memory.pile[-taken(self.view) :]
        gained = tuple(card for card in pile[:-1] if card not in spot.terms.bonus_cards)
        threes = RED_THREE * (len(pile) - 1 - len(gained))
        return threes + self._at_best(spot._replace(hand=spot.hand + gained, minimum=0), False)

    def _leaving(self, ends: bool) -> float:
        evaluation, spot = self.evaluation, self.evaluation.spot
        if ends:
            return evaluation.standing(spot, False) - spot.terms.worth(spot.hand)
        frozen = self.view.frozen or bool(spot.minimum)
        gain: float = evaluation.unseen_wilds * evaluation.wild(_TWO)
        gain += RED_THREE * sum(evaluation.memory.unseen[card] for card in spot.terms.bonus_cards)
        for number, now in holdings(spot).items():
            if number in NATURALS and evaluation.unseen[number]:
                worths = [evaluation.worth(number, now._replace(held=now.held + n), frozen) for n in (1, 0)]
                gain += evaluation.unseen[number] * (worths[0] - worths[1])
        drawn = _DRAW * evaluation.draws * gain / evaluation.hidden
        return self._at_best(spot, False) + drawn - _LEFT * evaluation.stake
