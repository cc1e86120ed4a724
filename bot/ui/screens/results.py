"""The end of a deal, with every hand and the arithmetic, and the end of a match."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.engine.cards import wild_rank_of
from bot.engine.state import DealResult, Side, Sum, seats_of
from bot.engine.variants import GAMES
from bot.tables.state import TableState
from bot.tournaments.rounds import seating_at
from bot.tournaments.standings import points_shown, table_points
from bot.tournaments.state import Seating
from bot.ui import routes
from bot.ui.screen import (
    GOLD,
    GREY,
    Button,
    Embed,
    MenuItem,
    Row,
    Screen,
    lines,
    menu,
    paragraphs,
)
from bot.ui.screens.seats import seat_tag, voice_at
from bot.ui.screens.shuffles import with_proof
from bot.ui.screens.table_picture import showdown
from bot.wording import Voice
from bot.wording.escaping import escaped


def arithmetic(score: Sum) -> str:
    """Return a sum as a person would write it: (17 + 18) × 2 = 70."""
    terms = [term for at, term in enumerate(score.terms) if term or not at] or [0]
    text = " + ".join(map(str, terms))
    if score.times != 1:
        text = f"({text}) × {score.times}" if len(terms) > 1 else f"{text} × {score.times}"
    if score.bonus:
        text += f" + {score.bonus}"
    if text != str(score.points):
        text += f" = {score.points}"
    return text.replace("+ -", "− ").replace("-", "−")


def _score(voice: Voice, seats: Sequence[int], score: Sum, brief: bool) -> str:
    """Give a side's score as a sum or, in a game that names the terms, item by item."""
    if not voice.knows("deal.terms.0"):
        return voice("deal.scores", seats=seats, sum=arithmetic(score))
    terms = [voice(f"deal.terms.{at}", points=term) for at, term in enumerate(score.terms) if term]
    if brief or not terms:
        return voice("deal.scores", seats=seats, sum=voice.number(score.points))
    return voice("deal.itemised", seats=seats, points=score.points, terms=", ".join(terms))


def summary(
    voice: Voice,
    sides: Sequence[Side],
    result: DealResult,
    most: int | None = None,
    by_stand_in: bool = False,
) -> str:
    """Say how a deal ended and who scored what; given `most`, briefly, and not for more sides than that."""
    scores = [
        _score(voice, seats_of(sides, side), score, brief=most is not None)
        for side, score in enumerate(result.sums)
        if score.terms
    ]
    if by_stand_in:
        tag = voice("seat.tag", tag=voice("seat.stand_in"))
        tagged = tuple(name + tag * (at == result.by) for at, name in enumerate(voice.names))
        voice = replace(voice, names=tagged)
    return lines(
        voice(f"ending.{result.ending}", seat=result.by), *(() if most and len(scores) > most else scores)
    )


def deal_summary(voice: Voice, state: TableState, number: int, most: int | None = None) -> str:
    """Return the `summary` of one of a table's deals, counted from 1."""
    result = state.sight(None).results[number - 1]
    return summary(voice, state.sides, result, most, number in state.ended_by_stand_ins)


def hands(voice: Voice, result: DealResult, melds: bool = True) -> str:
    """Tell every hand. Beside a picture, what was melded can go unsaid."""
    told = [] if result.cut is None else [voice("deal.cut", rank=wild_rank_of(result.cut))]
    for seat, shown in enumerate(result.shown):
        parts = []
        if melds and shown.melds:
            parts.append(voice("deal.melded", melds=shown.melds))
        if shown.laid_off:
            parts.append(voice("deal.laid_off", cards=shown.laid_off))
        if shown.loose:
            parts.append(voice("deal.held", cards=shown.loose, count=shown.count))
        else:
            parts.append(voice(f"deal.unseen.{shown.unseen}") if shown.unseen else voice("deal.empty"))
        if shown.remark:
            parts.append(voice(f"deal.remark.{shown.remark}"))
        told.append(voice("deal.hand", number=seat + 1, seat=seat, parts="; ".join(parts)))
    return lines(*told)


def totals_after(voice: Voice, state: TableState, number: int) -> str:
    results = state.sight(None).results[:number]
    totals = [
        voice(
            "deal.total", seats=seats_of(state.sides, side), total=sum(each.points[side] for each in results)
        )
        for side in dict.fromkeys(state.sides)
    ]
    return voice("deal.totals", totals=" · ".join(totals))


def review_button(voice: Voice, table_id: int, number: int) -> Button:
    return Button(voice("button.review"), routes.Review(table_id, number))


def deal_screen(voice: Voice, table_id: int, state: TableState, number: int) -> Screen:
    """Return the message for a finished deal, counted from 1."""
    voice, result = voice_at(voice, state), state.sight(None).results[number - 1]
    totals = totals_after(voice, state, number)
    text = paragraphs(hands(voice, result, melds=False), totals)
    picture = replace(showdown(voice, state, result), instead=paragraphs(hands(voice, result), totals))
    embed = Embed(
        voice("deal.title", game=voice("game.name"), deal=number),
        text,
        GOLD,
        voice("table.number", number=table_id),
    )
    rows = ((review_button(voice, table_id, number),),)
    return Screen(deal_summary(voice, state, number), embed, picture, rows)


def verdict(voice: Voice, state: TableState) -> str:
    game = voice("game.name")
    if state.ended_by:
        proposer, *others = state.ended_by
        return voice(
            "match.ended_by_vote" if others else "match.ended_by", game=game, seat=proposer, seats=others
        )
    if state.moderator is not None:
        return voice(
            "match.ended_by_moderator" if state.moderator else "match.ended_by_a_moderator",
            game=game,
            name=escaped(state.moderator),
        )
    cut_short = state.ending in ("time_up", "deserted")
    ending = ("played" if state.winners else "abandoned") if cut_short else str(state.ending)
    why = voice(f"tournament.table.{state.ending}") if cut_short else ""
    if state.ending == "closed" and state.winners:
        ending, why = "played", voice("match.nowhere_to_play")
    if len(state.winners) > 1:
        one_side = len({state.sides[seat] for seat in state.winners}) == 1
        ending = "last_side_left" if ending == "last_one_left" else "together" if one_side else "shared"
    if state.ending == "played" and not state.sight(None).outcome:
        why = voice("match.no_people_in")
    unplayed = state.ending == "abandoned" and state.started and state.sight(None).outcome
    told = voice(f"match.{ending}", seats=state.winners, game=game)
    return lines(why, told, voice("match.nobody_moved") if unplayed else "")


def standings(
    voice: Voice, state: TableState, ratings: Mapping[int, tuple[int, int]], seating: Seating | None = None
) -> str:
    """List the places. `seating` is the match as its tournament has counted it, where that is known."""
    sight = state.sight(None)
    sides, told = state.sides, []
    for seat in sorted(range(len(sides)), key=state.places.__getitem__):
        line = voice(
            "match.winner" if seat in state.winners else "match.place",
            place=state.places[seat],
            seat=seat,
            tag=seat_tag(voice, state, seat),
            total=sight.totals[sides[seat]],
        )
        bonuses = sight.outcome.bonuses if sight.outcome else ()
        if own := [
            voice(f"bonus.{code}", points=points) for side, code, points in bonuses if side == sides[seat]
        ]:
            line += voice("match.bonuses", bonuses=voice.join(own))
        if seat in ratings:
            before, after = ratings[seat]
            line += voice("match.rating", rating=after, change=after - before)
        told.append(line)
    return lines(
        *told,
        _tournament_points(voice, state, seating or seating_at(state)) if state.tournament else "",
        voice("match.level") if _parted_by_tie_break(state) else "",
        voice("match.never_moved") if state.never_moved else "",
    )


def _tournament_points(voice: Voice, state: TableState, seating: Seating) -> str:
    earned = table_points(seating)
    each = [
        voice("log.points", seats=[seat], points=points_shown(earned[seat]))
        for seat in sorted(range(len(earned)), key=state.places.__getitem__)
    ]
    return voice("match.tournament_points", points=" · ".join(each))


def _parted_by_tie_break(state: TableState) -> bool:
    """Say whether two who played to the end have one score but two places."""
    totals = state.sight(None).totals
    stayed = [
        seat
        for seat, chair in enumerate(state.chairs)
        if chair.presence == "here" and seat not in state.never_moved
    ]
    placed = {(totals[state.sides[seat]], state.places[seat]) for seat in stayed}
    return state.ending in ("played", "time_up", "deserted") and len(placed) > len(
        {total for total, _ in placed}
    )


def play_again(voice: Voice, table_id: int, state: TableState, *beside: Button) -> tuple[Row, ...]:
    """Return Rematch, and a menu of the other games that seat those who stayed.

    Of the named games it has only those of this family, which keeps it short.
    In a tournament the next match is not theirs to choose, so they get its standings instead.
    """
    if state.tournament:
        return (
            (Button(voice("tournament.button.from_table"), routes.Standings(state.tournament.id)), *beside),
        )
    rematch = Button(voice("button.rematch"), routes.Rematch(table_id), "success")
    others = [
        MenuItem(voice.game_name(key), routes.Rematch(table_id, key))
        for key, game in GAMES.items()
        if key != state.game and game.base in (key, state.variant.base)
        if len(state.staying) <= game.seats[-1]
    ]
    return ((rematch, *beside), *([menu(voice("match.another_game"), 0, others)] if others else []))


def match_screen(
    voice: Voice,
    table_id: int,
    state: TableState,
    ratings: Mapping[int, tuple[int, int]],
    seating: Seating | None = None,
) -> Screen:
    voice = voice_at(voice, state)
    heading = voice("match.title", game=voice("game.name"), deals=state.deals_done)
    colour = GOLD if state.winners else GREY
    text = standings(voice, state, ratings, seating)
    embed = Embed(heading, text, colour, with_proof(voice, state, voice("match.number", number=table_id)))
    # For those who see no embeds.
    changes = [voice("match.change", seat=seat, change=new - old) for seat, (old, new) in ratings.items()]
    moved = voice("match.changes", changes=" · ".join(changes)) if changes else ""
    goes_on = state.tournament and state.tournament.number < state.tournament.rounds
    content = lines(verdict(voice, state), moved, voice("tournament.table.next") if goes_on else "")
    return Screen(content, embed, rows=play_again(voice, table_id, state))
