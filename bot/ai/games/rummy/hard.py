"""The strongest Rummy player: it races to go out, and lays its melds down when the race is going badly."""

from random import Random
from typing import NamedTuple, cast

from bot.ai.games.rummy.position import RummyPosition
from bot.ai.games.rummy.race import hazard, plans, without_card
from bot.ai.games.rummy.simple import going_out, start
from bot.ai.search.discarding import throwable
from bot.ai.search.masks import mask_of
from bot.ai.search.match_odds import MatchOdds
from bot.ai.search.memory import Memory
from bot.ai.search.reading import Reading
from bot.ai.search.sampling import HORIZONS, arrivals, by_horizon, by_turn
from bot.ai.search.tabling import Laying, MeldSpots
from bot.ai.strategy import Moves
from bot.engine.cards import JOKER, Card, Seat, cards_of
from bot.engine.match import Sight
from bot.engine.moves import Discard, Meld
from bot.engine.variants.rummy import RummyView

_TOSSED = 0.7  # the chance that a seat throws a card it has drawn and cannot meld
_TAKE_MARGIN = 1.35  # a blind draw is a chance too, so the pile's top must be this much better than nothing
_TAKES_A_TURN = 0.17  # how often a seat takes from the pile
_FED = 1.0  # a card that melds for a seat speeds it up by this share
_OPENING = 0.15  # and each place to lay off that our melds give it, by this
_SWING, _PACE = 70.0, 70.0  # see `MatchOdds`
_CARD = 6.6  # the points in an unknown card
_NEARLY_OUT, _CHEAP, _DEAR = 3, 2, 7  # against so few cards, so cheap a card is taken to throw so dear a one
_HOPE = 0.02  # the least chance of going out on a distant turn, by ways not foreseen


class _Stakes(NamedTuple):
    """The chance of winning the match after going out, and after another seat does."""

    won: float
    lost: float


class _Race:
    def __init__(self, at: RummyPosition) -> None:
        self.at, self.view = at, cast(RummyView, at.view)
        self.memory = Memory(at.sight)
        self.reading = Reading(at.view, self.memory, at.shapes)
        self.odds = MatchOdds(at.sight, _SWING, _PACE)
        rates = self.reading.rates(_TOSSED, at.table.wanted)
        if self.view.stock < 2 * len(self.view.hand_sizes) and self.view.rules.stock != "block":
            for card in cards_of(mask_of(self.memory.pile)):  # about to be the stock
                rates[card] = 1 / (len(self.memory.pile) + 3 * self.view.stock)
        self.arrive = arrivals(rates)
        self.hazards = {seat: self._hazards(seat) for seat in self.memory.others}
        self.threat = max(self.hazards, key=lambda seat: self.hazards[seat][0])
        self._threatens_rummy = self.threat not in self.view.opened and at.rules.melds == "any"

    def _hazards(self, seat: Seat) -> list[float]:
        view = self.view
        turn, taken = len(self.memory.thrown[seat]) + 1, len(self.memory.held[seat])
        return [
            hazard(turn + ahead, view.hand_sizes[seat], taken + ahead * _TAKES_A_TURN, seat in view.opened)
            for ahead in range(HORIZONS[-1])
        ]

    def _with_bonus(self, points: float, rummy: bool) -> float:
        bonus = self.view.rules.rummy_bonus if rummy else "none"
        return 2 * points if bonus == "double" else points + (bonus if isinstance(bonus, int) else 0)

    def stakes(self, held: int, rummy: bool) -> _Stakes:
        """Return what is at stake when holding this many points, with or without going rummy open."""
        if self.view.rules.lowest_wins:
            return self._penalties(held, rummy)
        sizes, others = self.view.hand_sizes, self.memory.others
        theirs = _CARD * sum(sizes[seat] for seat in others)
        caught = theirs - _CARD * sizes[self.threat] + held
        won, lost = (
            self._with_bonus(theirs, rummy),
            self._with_bonus(caught, self._threatens_rummy),
        )
        chance = self.odds.chance
        return _Stakes(
            sum(chance(won * share) for share in (0.75, 1, 1.2)) / 3,
            sum(chance(0, lost * share, self.threat) for share in (0.85, 1, 1.1)) / 3,
        )

    def _penalties(self, held: int, rummy: bool) -> _Stakes:
        def chance(out: Seat, bonus: bool) -> float:
            hands = [_CARD * size for size in self.view.hand_sizes]
            total = 0.0
            for share in (0.6, 1, 1.3):
                points = [self._with_bonus(each * share, bonus) for each in hands]
                points[self.memory.seat], points[out] = self._with_bonus(held, bonus), 0
                total += self.odds.chance_after(points)
            return total / 3

        return _Stakes(chance(self.memory.seat, rummy), chance(self.threat, self._threatens_rummy))

    def danger(self, card: Card, table: MeldSpots) -> list[float]:
        """Return, turn by turn, the chance that another seat goes out once this card is thrown."""
        after = self.memory.others[0]
        fed = 1.0 if table.wanted >> card & 1 else self.reading.melds_for(after, card)
        safe = [1.0] * HORIZONS[-1]
        for seat, hazards in self.hazards.items():
            speed = 1 + _FED * fed * (seat == after)
            safe = [so_far * (1 - min(0.9, each * speed)) for so_far, each in zip(safe, hazards, strict=True)]
        return [1 - each for each in safe]


def _worth(
    futures: int, danger: list[float], now: _Stakes, laid: _Stakes, opening: float, holding: bool
) -> float:
    """Return the match chances of a hand, which, if `holding`, may still be laid down on a later turn."""
    home = by_turn(futures, len(danger))
    held, down = (now.won + now.lost) / 2, (laid.won + laid.lost) / 2
    for turn in range(len(danger), 0, -1):
        out = max(_HOPE * (turn > 2), (home[turn] - home[turn - 1]) / max(0.01, 1 - home[turn - 1]))
        risk = danger[turn - 1]
        held = risk * now.lost + (1 - risk) * (out * now.won + (1 - out) * max(held, down))
        risk = min(0.95, risk * opening)
        down = risk * laid.lost + (1 - risk) * (out * laid.won + (1 - out) * down)
    return held if holding else down


def _takes(race: _Race) -> bool:
    at, top = race.at, race.view.pile[-1]
    hand = (*at.view.hand, top)
    loose = at.loose(hand)
    if top == JOKER or (len(loose) <= 1 and top not in loose):
        return True
    if at.sheds_first:
        dearest = max((at.values[card] for card in at.loose()), default=0)
        return at.fits(top) or (at.shortest <= _NEARLY_OUT and at.values[top] <= _CHEAP and dearest >= _DEAR)
    if top in at.view.hand or (not at.view.stock and race.view.rules.stock == "block"):
        return at.fits(top)
    found = plans(hand, len(at.view.hand), at.table, race.arrive, at.spot.keep)

    def promise(card: Card) -> float:
        return sum(by_horizon(without_card(found, hand, card))[1:4])

    best = max(map(promise, at.view.hand))
    return best > _TAKE_MARGIN * promise(top) if best else at.fits(top)


def hard(sight: Sight, rng: Random) -> Moves:
    at = RummyPosition(sight)
    if at.view.phase != "play":
        return start(at, at.view.phase == "draw" and _takes(_Race(at)))
    if moves := going_out(at):
        return moves
    laying = Laying(at.spot).everything(at.fewest, at.jokers_keep)
    if not laying.spot.hand:
        return tuple(laying.plays)
    if at.nearly_blocked:
        return (*laying.plays, Discard(max(at.throwable(laying), key=at.values.__getitem__)))
    race, left = _Race(at), laying.spot.hand
    table = MeldSpots(laying.spot.melds, at.spot.meld_rules)
    opening = 1 + _OPENING * max(0, table.wanted.bit_count() - at.table.wanted.bit_count())
    choices: list[tuple[float, Moves]] = []
    may_hold = at.rules.melds == "any" or not any(isinstance(play, Meld) for play in laying.plays)
    for holding in (True,) if not laying.plays else (True, False) if may_hold else (False,):
        hand, places = (at.view.hand, at.table) if holding else (left, table)
        found = plans(hand, len(hand) - 1, places, race.arrive, at.spot.keep)
        for card in throwable(hand, at.view.barred):
            laid = race.stakes(at.total(left) - at.values[card] * (card in left), rummy=False)
            now = race.stakes(at.total(hand) - at.values[card], at.may_go_rummy) if holding else laid
            worth = _worth(
                without_card(found, hand, card), race.danger(card, places), now, laid, opening, holding
            )
            worth += 1e-5 * (at.values[card] + 20 * (card in left))
            choices.append((worth, (*(() if holding else laying.plays), Discard(card))))
    return max(choices, key=lambda choice: choice[0])[1]
