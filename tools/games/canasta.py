"""Canasta's tricks, and the checks of its own reasons."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from bot.ai.arena import Entrant
from bot.ai.games.canasta.judge import CanastaJudge
from bot.ai.games.canasta.simple import all_melded
from bot.ai.games.canasta.turn import Turn, declining, takes, view_of
from bot.ai.judge import Moves
from bot.ai.turns import goes_out
from bot.engine import Discard, Draw, LayOff, Meld, Melds, Take
from bot.engine.cards import JOKER, Card, Cards, Seat, rank
from bot.engine.events import Covered, Dealt, Discarded, Drew
from bot.engine.match import Sight
from bot.engine.moves import cards_in, melds_in
from bot.engine.variants.canasta.cards import RED_THREES, is_wild
from bot.engine.variants.canasta.emptying import go_out
from bot.engine.variants.canasta.scoring import red_three_score
from bot.engine.variants.canasta.state import spot_of
from tools.games import facts, habits
from tools.games.facts import Claim, only_advised, only_other, tabled_by


def _finish(sight: Sight, turn: Turn) -> Moves:
    return habits.best_of(sight, [turn.ending(card) for card in set(turn.spot.hand)] or [turn.moves])


def table_at_once(sight: Sight) -> Moves | None:
    spot = spot_of(view_of(sight))
    return None if sight.view.phase != "play" or go_out(spot) else _finish(sight, all_melded(Turn(spot)))


def hold_back(sight: Sight) -> Moves | None:
    """Meld only to take the pile, until another side has a canasta or the stock is low."""
    view, spot = sight.view, spot_of(view_of(sight))
    others = (
        spot._replace(seat=seat) for seat, side in enumerate(spot.sides) if side != spot.sides[spot.seat]
    )
    if view.phase != "play" or view.stock < 10 or any(each.bonuses for each in others) or go_out(spot):
        return None
    return _finish(sight, Turn(spot))


def always_take(sight: Sight) -> Moves | None:
    ways = takes(view_of(sight)) if sight.view.phase != "play" else []
    return (ways[0],) if ways else None


def never_take(sight: Sight) -> Moves | None:
    return declining(view_of(sight), takes(view_of(sight))) if sight.view.phase != "play" else None


def go_out_at_once(sight: Sight) -> Moves | None:
    return go_out(spot_of(view_of(sight))) if sight.view.phase == "play" else None


def stay_in(sight: Sight) -> Moves | None:
    """Go out only when the stock is nearly gone."""
    if sight.view.phase != "play" or sight.view.stock < 6:
        return None
    judge = CanastaJudge(sight)
    return max(judge.staying, key=judge.points, default=None)


def always_freeze(sight: Sight) -> Moves | None:
    """Throw a wild card on any open pile of four or more."""
    view = view_of(sight)
    if view.phase != "play" or view.frozen or view.pile_size < 4 or go_out(spot_of(view)):
        return None
    judge = CanastaJudge(sight)
    freezes = (
        moves for moves in judge.staying if isinstance(last := moves[-1], Discard) and is_wild(last.card)
    )
    return max(freezes, key=judge.points, default=None)


TRICKS = {
    "hold back": Entrant("hard", hold_back),
    "table at once": Entrant("hard", table_at_once),
    "always take the pile": Entrant("hard", always_take),
    "never take the pile": Entrant("hard", never_take),
    "go out at once": Entrant("hard", go_out_at_once),
    "stay in": Entrant("hard", stay_in),
    "always freeze": Entrant("hard", always_freeze),
}


def _count(cards: Iterable[Card], number: int) -> int:
    return sum(not is_wild(card) and rank(card) == number for card in cards)


def _all_melds(claim: Claim, seat: Seat | None = None, moves: Moves = ()) -> list[list[Card]]:
    """Return a side's melds in the order that they were begun, after some of our own moves."""
    sides = claim.sight.sides
    table = [list(meld.cards) for meld in claim.view.melds]
    side = sides[claim.seat if seat is None else seat]
    own = [cards for cards, meld in zip(table, claim.view.melds, strict=True) if sides[meld.owner] == side]
    for move in moves:
        groups: Iterable[Cards] = melds_in(move) if isinstance(move, (Meld, Melds)) else ()
        if isinstance(move, LayOff):
            table[move.meld - 1] += move.cards
        elif isinstance(move, Take):
            groups = [(*claim.top, *(move.melds[0] if move.melds else ())), *move.melds[1:]]
        for cards in groups:
            if (there := _open(claim, own).get(rank(cards[0]))) is None:
                table.append(there := [])
                own.append(there)
            there += cards
    return own


def _open(claim: Claim, melds: list[list[Card]]) -> dict[int, list[Card]]:
    closes = claim.rules["closed"] == "yes"
    return {rank(cards[0]): cards for cards in melds if not (closes and len(cards) == 7)}


def _melds(claim: Claim, seat: Seat | None = None, moves: Moves = ()) -> dict[int, list[Card]]:
    """Return by rank those of a side's melds that can still grow."""
    return defaultdict(list, _open(claim, _all_melds(claim, seat, moves)))


def _bonus(meld: list[Card]) -> int:
    return (len(meld) > 6) * (300 if any(map(is_wild, meld)) else 500)


def _completes(claim: Claim, number: int, points: int) -> bool:
    whole = [at for at, cards in enumerate(_all_melds(claim)) if len(cards) > 6]
    after = enumerate(_all_melds(claim, moves=claim.moves))
    return any(at not in whole and (rank(cards[0]), _bonus(cards)) == (number, points) for at, cards in after)


def _mixes(claim: Claim) -> bool:
    melds = zip(_all_melds(claim), _all_melds(claim, moves=claim.moves), strict=False)
    return any(any(map(is_wild, after)) and not any(map(is_wild, before)) for before, after in melds)


def _taken(claim: Claim) -> int:
    most = claim.rules["pile"]
    return min(claim.view.pile_size, most) if isinstance(most, int) else claim.view.pile_size


def _before_foot(claim: Claim) -> bool:
    return claim.seat in view_of(claim.sight).unfooted


def _reaches_foot(claim: Claim) -> bool:
    """Say whether these moves are the first of some that empty the hand."""
    best = CanastaJudge(claim.sight).best
    return _before_foot(claim) and best[: len(claim.moves)] == claim.moves and goes_out(claim.sight, best)


def _minimum(claim: Claim) -> int:
    return view_of(claim.sight).minimums[claim.sight.sides[claim.seat]]


def _ways(claim: Claim) -> list[Take]:
    return [move for move in claim.sight.variant.options(claim.view) if isinstance(move, Take)]


def _barred(claim: Claim) -> bool:
    return claim.moves == (Draw(),) and not _ways(claim)


def _lacks_pair(claim: Claim, number: int) -> bool:
    return _barred(claim) and number == rank(claim.top[0]) and _count(claim.hand, number) < 2


def _most_with_top(claim: Claim) -> int:
    """Return the most that first melds with the pile's top card could be worth."""
    cards = [*claim.hand, *claim.top]
    wilds = sorted((claim.value(card) for card in cards if is_wild(card)), reverse=True)
    counts = Counter(rank(card) for card in cards if not is_wild(card) and rank(card) != 3)
    pairs = sorted((claim.value(number - 1) for number in counts if counts[number] == 2), reverse=True)
    longer = [claim.value(number - 1) * count for number, count in counts.items() if count > 2]
    pairs = pairs[: len(wilds)]
    terms, sizes = (
        spot_of(view_of(claim.sight)).terms,
        [n for n in counts.values() if n > 2] + [2] * len(pairs),
    )
    return sum(longer) + 2 * sum(pairs) + sum(wilds[: sum(max(0, terms.room(size, 0)) for size in sizes)])


def _may_end_match(claim: Claim, sign: int) -> bool:
    """Say whether going out could end the match, with us ahead (1) or behind (-1), whatever is in hand."""
    view, sides = view_of(claim.sight), claim.sight.sides
    moves = claim.moves if sign > 0 else claim.made
    bounds = []
    for side, total in enumerate(claim.sight.totals):
        own = side == sides[claim.seat]
        melds = _all_melds(claim, side, (moves or claim.sight.variant.go_out(view) or ()) if own else ())
        total += sum(claim.value(*meld) + _bonus(meld) for meld in melds)
        total += red_three_score(len(view.red_threes[side]), bool(melds), spot_of(view).terms) + 100 * own
        held = sum(
            size + view.rules.foot * (seat in view.unfooted)
            for seat, size in enumerate(view.hand_sizes)
            if sides[seat] == side and seat != view.seat
        )
        bounds.append((total - 50 * held, total - 5 * held))
    deals = claim.rules.deals
    last = (
        len(claim.sight.results) + 1 == deals
        if deals
        else max(most for _, most in bounds) >= claim.rules.target
    )
    least, most = bounds.pop(sides[claim.seat])
    return last and (
        most >= max(low for low, _ in bounds) if sign > 0 else least < max(high for _, high in bounds)
    )


def _passed_up(claim: Claim, seat: Seat, number: int) -> int:
    """Say whether the seat threw this rank, or drew while it was on top, in its last six turns."""
    top, seen = JOKER, []
    for event in claim.sight.log:
        if isinstance(event, (Dealt, Covered, Discarded)):
            top = event.upcard if isinstance(event, Dealt) else event.card
        if event.seat == seat and isinstance(event, (Drew, Discarded)):
            seen.append(top)
    return _count(seen[-12:], number)


def _rarer(claim: Claim, card: Card, other: Card, seat: Seat) -> bool:
    return _count(claim.unseen_copies, rank(card)) < _count(claim.unseen_copies, rank(other))


def _held(claim: Claim, card: Card) -> int:
    return 0 if is_wild(card) else _count(claim.hand, rank(card))


def _stops(card: Card) -> bool:
    return is_wild(card) or rank(card) == 3


def _idle(claim: Claim) -> list[Card]:
    return [card for card in claim.hand if not _stops(card) and rank(card) not in _melds(claim)]


def feeds(claim: Claim, card: Card, **_: object) -> bool:
    """Say whether the next seat's melds let it take the pile with this card on top."""
    too_few = claim.view.hand_sizes[claim.next_seat] == 1 and not claim.view.pile_size
    open_pile = not (_stops(card) or view_of(claim.sight).frozen or too_few)
    return open_pile and rank(card) in _melds(claim, claim.next_seat)


def _holds(claim: Claim, card: Card, seat: Seat, rank: int) -> int:
    return _count([card], rank) and _count(claim.held_by(seat), rank)


def _builds(claim: Claim, rank: int, count: int) -> bool:
    return len(_melds(claim)[rank]) < len(_melds(claim, moves=claim.moves)[rank]) == 7 - count


FACTS = facts.FACTS | {
    "draw": lambda c, card: _lacks_pair(c, rank(card)) and rank(card) not in _melds(c),
    "out_wins": lambda c: c.empties_hand() and _may_end_match(c, 1),
    "stay_in": lambda c: c.stays_in() and _may_end_match(c, -1),
    "discard_only": lambda c, card: all(each == JOKER or rank(each) == rank(card) for each in c.hand),
    "discard_forced": lambda c: not _idle(c),
    "keep_wild": only_other(lambda c, card, seat: is_wild(card)),
    "keep_unseen": _rarer,
    "hold_wild": lambda c: any(map(is_wild, c.put_off())) and (c.made or not is_wild(c.thrown)),
    "safer_unseen": _rarer,
    "safer_freeze": only_advised(lambda c, card, seat: is_wild(card) and not c.view.frozen),
    "safer_stop": only_advised(lambda c, card, seat: _stops(card)),
    "safer_tabled": only_other(feeds),
    "safer_holds": only_other(_holds),
    "safer_spurned": only_advised(
        lambda c, card, seat, rank: _count([card], rank) and _passed_up(c, seat, rank)
    ),
    "risk_tabled": feeds,
    "risk_small": lambda c, card, **_: feeds(c, card) and c.view.pile_size < 5,
    "risk_holds": _holds,
    "canasta_take_pile": lambda c, card, count: c.takes(card) and count == _taken(c) - 1,
    "canasta_take_top": lambda c, card, count: c.takes(card),
    "canasta_draw_blocked": lambda c, card: _barred(c) and c.declines(card) and _stops(card),
    "canasta_draw_frozen": lambda c, rank: _lacks_pair(c, rank) and c.view.frozen,
    "canasta_draw_unopened": lambda c, rank: _lacks_pair(c, rank) and not _all_melds(c),
    "canasta_draw_minimum": lambda c, least: _barred(c) and _most_with_top(c) < least == _minimum(c),
    "canasta_draw_too_few": lambda c: _barred(c) and (len(c.hand) + c.view.pile_gain < 4 or _minimum(c)),
    "canasta_draw_wild": lambda c: any(is_wild(card) for way in c.made or _ways(c) for card in cards_in(way)),
    "canasta_draw_small": lambda c: c.declines() and _ways(c) and _taken(c) < 6,
    "canasta_draw_caught": lambda c, count: c.declines() and _ways(c) and count == _taken(c),
    "canasta_open": lambda c, least: tabled_by(c.moves) and least == _minimum(c),
    "canasta_complete": lambda c, rank, points: _completes(c, rank, points),
    "canasta_draw_full": lambda c, rank: (
        _barred(c) and c.rules["closed"] == "yes" and len(_melds(c)[rank]) > 4
    ),
    "canasta_foot": _reaches_foot,
    "canasta_foot_later": lambda c: _before_foot(c) and not c.empties_hand(),
    "canasta_red_three": lambda c, points: c.thrown in RED_THREES and points == c.rules["red_threes"],
    "canasta_mixes": lambda c, points: points == 200 and _mixes(c),
    "canasta_build": _builds,
    "canasta_discard_lone": lambda c, card: card in _idle(c) and _held(c, card) == 1,
    "canasta_discard_fewest": lambda c, card: all(
        _held(c, card) < _held(c, each) for each in _idle(c) if rank(each) != rank(card)
    ),
    "canasta_keep_three": only_other(lambda c, card, seat: _count([card], 3)),
    "canasta_keep_meld": only_other(lambda c, card, **_: not is_wild(card) and rank(card) in _melds(c)),
    "canasta_keep_more": lambda c, card, other, count, **_: (
        _held(c, other) == count > _held(c, card) or _stops(card)
    ),
    "canasta_hold_pair": lambda c: c.put_off() and (c.made or _held(c, c.thrown) < 2),
    "canasta_hold_hidden": Claim.put_off,
}
