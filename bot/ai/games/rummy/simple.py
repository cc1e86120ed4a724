"""The Rummy players that go by rules of thumb."""

from random import Random
from typing import cast

from bot.ai.games.open_table import Position
from bot.ai.search.discarding import chances
from bot.ai.search.masks import mask_of
from bot.ai.search.memory import Memory
from bot.ai.search.tabling import Laying
from bot.ai.strategy import Moves
from bot.engine.match import Sight
from bot.engine.variant import DRAW, PASS, TAKE
from bot.engine.variants.rummy import TURN_LIMIT, RummyRules, RummyView

SHORT_HAND = 4  # an opponent with this few cards may go out at any moment


def rules_of(at: Position) -> RummyRules:
    return cast(RummyView, at.view).rules


def start(at: Position, take: bool) -> Moves:
    """Return the move that takes the pile's top, or the one that declines it, as far as the rules allow."""
    view = at.view
    if take and view.phase == "draw":
        return (TAKE,)
    return (DRAW,) if view.stock or rules_of(at).stock != "block" else (PASS,)


def going_out(at: Position) -> Moves | None:
    return at.sight.variant.go_out(at.view) if len(at.loose()) <= 1 else None


def may_go_rummy(at: Position) -> bool:
    """Say whether the seat has put nothing down, and that can still earn it a bonus."""
    seat = at.spot.seat
    untouched = seat not in cast(RummyView, at.view).opened and all(
        seat not in m.played_by for m in at.view.melds
    )
    return untouched and rules_of(at).rummy_bonus != "none"


def nearly_blocked(at: Position) -> bool:
    """Say whether this may be the seat's last turn before the deal is blocked."""
    view, seats = at.view, len(at.view.hand_sizes)
    return view.turns + seats >= TURN_LIMIT or (rules_of(at).stock == "block" and view.stock < seats)


def easy(sight: Sight, rng: Random) -> Moves:
    """Melds at once, overlooks the odd useful discard, and throws high cards."""
    at = Position(sight)
    if at.view.phase != "play":
        return start(at, at.fits(at.view.pile[-1]) and rng.random() < 0.85)
    if moves := going_out(at):
        return moves
    return at.beginners_turn(rng)


def normal(sight: Sight, rng: Random) -> Moves:
    """Holds its melds back for going rummy while that looks safe, and keeps the cards likeliest to meld."""
    at = Position(sight)
    if at.view.phase != "play":
        return start(at, at.fits(at.view.pile[-1]))
    if moves := going_out(at):
        return moves
    laying = Laying(at.spot)
    if not may_go_rummy(at) or at.shortest <= SHORT_HAND or nearly_blocked(at):
        laying.everything(at.fewest)
    loose, live = mask_of(at.loose(laying.spot.hand)), at.in_sight()
    wanted = at.table.wanted

    def use(card: int) -> float:
        return chances(card, loose, live, at.shapes) + 2 * (wanted >> card & 1) - at.values[card] / 20

    return laying.then_discard(lambda: min(at.throwable(laying), key=use))


def baseline(sight: Sight, rng: Random) -> Moves:
    """The arena's yardstick, as docs/computers.md describes it. Changing it voids every figure there."""
    at = Position(sight)
    if at.view.phase != "play":
        return start(at, at.fits(at.view.pile[-1]))
    if moves := going_out(at):
        return moves
    laying = Laying(at.spot)
    if at.shortest <= SHORT_HAND:
        laying.everything(at.fewest)
    live = at.in_sight() & ~mask_of(Memory(sight).pile)
    return at.baseline_turn(laying, live)
