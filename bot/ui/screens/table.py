"""The public table. It is drawn from the spectator's sight alone."""

from bot.engine.state import View
from bot.tables import votes
from bot.tables.clock import Clock
from bot.tables.state import TableState
from bot.ui import routes
from bot.ui.pictures import Hand, TableScene
from bot.ui.screen import (
    GREEN,
    GREY,
    Button,
    Embed,
    Picture,
    Screen,
    lines,
    paragraphs,
)
from bot.ui.screens import house_rules, story
from bot.ui.screens.lobby import lobby_screen
from bot.ui.screens.seats import seat_lines, voice_at
from bot.wording import Voice

_RECENT_TURNS = 3


def table_picture(
    game: str, view: View, instead: str, hand: Hand | None = None, four_colours: bool = False
) -> Picture:
    melds = tuple(meld.cards for meld in view.melds)
    scene = TableScene(
        view.stock, view.pile, melds, view.hand_sizes, next(iter(view.awaited), None), hand, four_colours
    )
    voice = Voice(game, spelled=True)
    alt = voice("alt.table", stock=view.stock, cards=view.pile[-1:], melds=len(melds))
    own = [voice("alt.hand", cards=view.hand)] if hand else []
    tabled = [voice("alt.meld", number=number, cards=meld) for number, meld in enumerate(melds, 1)]
    return Picture(scene, " ".join([*own, alt, *tabled]), instead)


def title(voice: Voice, state: TableState) -> str:
    game, deals = voice("game.name"), state.rules.deals
    deal = state.deals_done + 1
    if deal <= deals:
        return voice("table.title_of", game=game, deal=deal, deals=deals)
    return voice("table.title", game=game, deal=deal, goal=house_rules.goal(voice, state.rules))


def status(voice: Voice, state: TableState, clock: Clock) -> str:
    """Say whose turn it is and until when, or why nobody's is."""
    at = clock.on_wall(state.deadline)
    if state.awaited is None:
        return voice(f"paused.{state.pause}") + " " + voice("paused.until", at=at)
    return voice(
        "table.turn" if state.awaited in state.present else "table.thinking", seat=state.awaited, at=at
    )


def vote_line(voice: Voice, state: TableState) -> str:
    if (vote := state.vote) is None:
        return ""
    wish = voice("vote.pace", pace=voice(f"pace.{vote.pace}")) if vote.pace else voice("vote.end")
    return voice("vote.open", seat=vote.agreed[0], wish=wish, seats=votes.undecided(state))


def table_screen(table_id: int, state: TableState, clock: Clock) -> Screen:
    if state.match is None:
        return lobby_screen(table_id, state, clock)
    voice, sight = voice_at(state), state.match.sight(None)
    view = sight.view
    seats = lines(seat_lines(voice, state, sight), vote_line(voice, state))
    recent = lines(*story.tell(voice, story.turns_of(sight.log)[-_RECENT_TURNS:]))
    notes = story.notes(voice, sight.variant.notes(view))
    text = paragraphs(seats, recent, lines(story.top(voice, view), notes))
    instead = paragraphs(seats, recent, lines(story.piles(voice, view), story.melds(voice, view), notes))
    buttons = [Button(voice("button.my_hand"), routes.MyHand(table_id), "primary")]
    if state.stage == "paused":
        buttons.append(Button(voice("button.resume"), routes.Resume(table_id), "success"))
    elif any(chair.presence == "away" for chair in state.chairs):
        buttons.append(Button(voice("button.back"), routes.Resume(table_id), "success"))
    buttons.append(Button(voice("button.rules"), routes.TableRules(table_id)))
    embed = Embed(title(voice, state), text, GREEN if state.stage == "playing" else GREY)
    picture = table_picture(state.game, view, instead)
    return Screen(status(voice, state, clock), embed, picture, (tuple(buttons),))
