"""The public table. It is drawn from the spectator's sight alone."""

from bot.engine.state import View
from bot.tables import company
from bot.tables.clock import Clock
from bot.tables.sitting import Sitting
from bot.ui.pictures import Hand, TableScene
from bot.ui.screen import GREEN, GREY, Box, Button, Picture, Screen, button_id, lines, paragraphs
from bot.ui.screens import house_rules, story
from bot.ui.screens.lobby import lobby_screen
from bot.ui.screens.seats import seat_lines, voice_at
from bot.ui.wording import Voice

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


def title(voice: Voice, sitting: Sitting) -> str:
    game, deals = voice("game.name"), int(sitting.rules["deals"])
    deal = sitting.deals_done + 1
    if deal <= deals:
        return voice("table.title_of", game=game, deal=deal, deals=deals)
    return voice("table.title", game=game, deal=deal, goal=house_rules.goal(voice, sitting.rules))


def status(voice: Voice, sitting: Sitting, clock: Clock) -> str:
    """Say whose turn it is and until when, or why nobody's is."""
    at = clock.on_wall(sitting.deadline)
    if sitting.awaited is None:
        return voice(f"paused.{sitting.pause}") + " " + voice("paused.until", at=at)
    return voice(
        "table.turn" if sitting.awaited in sitting.present else "table.thinking", seat=sitting.awaited, at=at
    )


def vote_line(voice: Voice, sitting: Sitting) -> str:
    if (vote := sitting.vote) is None:
        return ""
    wish = voice("vote.pace", pace=voice(f"pace.{vote.pace}")) if vote.pace else voice("vote.end")
    return voice("vote.open", seat=vote.agreed[0], wish=wish, seats=company.undecided(sitting))


def table_screen(table_id: int, sitting: Sitting, clock: Clock) -> Screen:
    if sitting.match is None:
        return lobby_screen(table_id, sitting, clock)
    voice, sight = voice_at(sitting), sitting.match.sight(None)
    view = sight.view
    seats = lines(seat_lines(voice, sitting, sight), vote_line(voice, sitting))
    recent = lines(*story.tell(voice, story.turns_of(sight.log)[-_RECENT_TURNS:]))
    notes = story.notes(voice, sight.variant.notes(view))
    text = paragraphs(seats, recent, lines(story.top(voice, view), notes))
    instead = paragraphs(seats, recent, lines(story.piles(voice, view), story.melds(voice, view), notes))
    buttons = [Button(voice("button.my_hand"), button_id("hand", table_id), "primary")]
    if sitting.stage == "paused":
        buttons.append(Button(voice("button.resume"), button_id("resume", table_id), "success"))
    elif any(chair.presence == "away" for chair in sitting.chairs):
        buttons.append(Button(voice("button.back"), button_id("resume", table_id), "success"))
    buttons.append(Button(voice("button.rules"), button_id("table_rules", table_id)))
    box = Box(title(voice, sitting), text, GREEN if sitting.stage == "playing" else GREY)
    picture = table_picture(sitting.game, view, instead)
    return Screen(status(voice, sitting, clock), box, picture, (tuple(buttons),))
