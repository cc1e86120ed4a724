"""The private hand panel: all that a player needs to decide, drawn from their own sight alone."""

from bot.engine.cards import JOKER, Card, Seat, rank, suit
from bot.engine.events import Dealt
from bot.engine.match import Sight
from bot.engine.melds import without
from bot.store.preferences import Preferences
from bot.tables.clock import Clock
from bot.tables.state import TableState
from bot.ui import routes
from bot.ui.pictures import Hand
from bot.ui.screen import (
    CONTENT_LIMIT,
    GOLD,
    GREY,
    ROW,
    Button,
    Embed,
    Screen,
    length,
    lines,
    pages,
    paragraphs,
)
from bot.ui.screens import results, story, table
from bot.ui.screens.controls import Controls, PanelState
from bot.ui.screens.seats import seat_lines, voice_at
from bot.wording import Voice

_LINE_CARDS = 7
_HEADING_CARDS = 2  # the room that "Your hand" takes


def arranged(sight: Sight, sort: str) -> Hand:
    """Return the hand as it is shown: melds first, then the loose cards in the player's order."""

    def order(card: Card) -> tuple[int, int]:
        return (99, 0) if card == JOKER else (rank(card), suit(card)) if sort == "rank" else (0, card)

    view = sight.view
    melds = tuple(sorted(sight.variant.groups(view), key=lambda meld: order(meld[0])))
    loose = tuple(sorted(without(view.hand, [card for meld in melds for card in meld]), key=order))
    return Hand(melds, loose, next((card for card in view.drawn[:1] if card in view.hand), None))


def _wrapped(parts: list[tuple[str, int]]) -> str:
    """Join texts of so many cards each in phone-wide lines: Discord would break between rank and suit."""
    text, used = "", _HEADING_CARDS
    for part, cards in parts:
        fits = not text or used + cards <= _LINE_CARDS
        text, used = (f"{text} {part}", used + cards) if fits else (f"{text}\n{part}", cards)
    return text.lstrip()


def _hand_text(voice: Voice, hand: Hand) -> str:
    melds = [(voice("panel.group", cards=meld), len(meld)) for meld in hand.melds]
    if voice.spelled:
        cards = "; ".join([text for text, _ in melds] + [voice.cards(hand.loose)] * bool(hand.loose))
    else:
        cards = _wrapped(melds + [(voice.card(card), 1) for card in hand.loose])
    return lines(
        voice("panel.hand", cards=cards), "" if hand.new is None else voice("panel.new", card=hand.new)
    )


def _last_deal(voice: Voice, state: TableState) -> str:
    """Repeat the last deal's result: in full for those who cannot see its embed."""
    result = state.need_match().results[-1]
    told = voice("panel.last_deal", summary=results.summary(voice, state.sides, result))
    return lines(told, results.hands(voice, result) if voice.spelled else "")


def _paged(
    head: str, body: str, voice: Voice, ids: tuple[int, int], panel: PanelState
) -> tuple[str, list[Button]]:
    """Return one page of a text panel, and the button to the next if there are several."""
    found = pages(body, max(CONTENT_LIMIT - length(head) - 2, 400))
    page = panel.text % len(found)
    label = voice("button.next_page", page=page + 1, count=len(found))
    turn = Button(label, routes.ChangePanel(*ids, panel._replace(text=page + 1).encode()))
    return paragraphs(head, found[page]), [turn] * (len(found) > 1)


def _closing(ids: tuple[int, int], state: TableState, voice: Voice, panel: PanelState) -> Screen:
    played_out = state.ending == "played"
    body = paragraphs(results.standings(voice, state, {}), _last_deal(voice, state) if played_out else "")
    content, buttons = _paged(results.verdict(voice, state), body, voice, ids, panel)
    buttons.append(results.rematch_button(voice, ids[0]))
    if state.deals_done:
        buttons.append(results.review_button(voice, ids[0], state.deals_done))
    return Screen(content, rows=(tuple(buttons),))


def _headline(voice: Voice, state: TableState, seat: Seat, clock: Clock, controls: Controls | None) -> str:
    chair = state.chairs[seat]
    absent = (
        voice("panel.away") if chair.presence == "away" else voice("panel.missed") if chair.missed else ""
    )
    if controls is None:
        return lines(absent, table.status(voice, state, clock))
    coaching = voice(f"coach.{controls.step}") if chair.newcomer else ""
    turn = voice("panel.your_turn", at=clock.on_wall(state.deadline))
    return lines(absent, turn, controls.question or controls.caution or coaching)


def _side_buttons(voice: Voice, table_id: int, state: TableState, seat: Seat, my_turn: bool) -> list[Button]:
    buttons = []
    if state.stage == "paused" or state.chairs[seat].presence == "away":
        label = voice("button.resume" if state.stage == "paused" else "button.back")
        buttons.append(Button(label, routes.Resume(table_id), "success"))
    if not my_turn:
        buttons.append(Button(voice("button.refresh"), routes.MyHand(table_id)))
    elif state.hints_allowed:
        buttons.append(Button(voice("button.hint"), routes.Hint(table_id)))
    return [*buttons, Button(voice("button.more"), routes.More(table_id))]


def panel_screen(
    table_id: int,
    state: TableState,
    user_id: int,
    preferences: Preferences,
    clock: Clock,
    panel: PanelState,
    notice: str,
) -> Screen:
    """Return a member's panel, with a notice such as a refusal on top."""
    voice, seat, ids = (
        voice_at(state, preferences.text_mode),
        state.seat_of(user_id),
        (table_id, state.match_revision),
    )
    if seat is None:
        return Screen(voice("panel.not_seated"))
    if state.stage == "over":
        return _closing(ids, state, voice, panel)
    sight = state.need_match().sight(seat)
    view, hand = sight.view, arranged(sight, preferences.sort)
    controls = None
    if state.stage == "playing" and seat in view.awaited and seat in state.present:
        controls = Controls(
            voice, sight, (*(c for meld in hand.melds for c in meld), *hand.loose), ids, panel
        )
    head = lines(notice, _headline(voice, state, seat, clock, controls))
    fresh = sight.results and all(event.seat != seat or isinstance(event, Dealt) for event in sight.log)
    last_deal = _last_deal(voice, state) if fresh else ""
    recent = lines(*story.tell(voice, story.turns_of(story.since_last_turn(sight.log, seat))))
    seats = lines(seat_lines(voice, state, sight), table.vote_line(voice, state))
    tabled = lines(story.piles(voice, view), story.melds(voice, view))
    own = lines(_hand_text(voice, hand), story.notes(voice, sight.variant.notes(view)))
    rows, actions = (controls.rows, controls.actions) if controls else ([], [])
    side = (
        [] if controls and controls.question else _side_buttons(voice, table_id, state, seat, bool(controls))
    )
    if preferences.text_mode:
        if panel.picked and controls:
            own = lines(
                own,
                voice("panel.picked", cards=[view.hand[at] for at in panel.picked if at < len(view.hand)]),
            )
        content, turn = _paged(head, paragraphs(own, tabled, recent, seats, last_deal), voice, ids, panel)
        return Screen(content, rows=(*rows, (*actions, *turn, *side)[:ROW]))
    embed = Embed("", paragraphs(last_deal, seats, recent, own), GOLD if controls else GREY)
    instead = paragraphs(last_deal, seats, recent, tabled, own)
    picture = table.table_picture(state.game, view, instead, hand, preferences.four_colours)
    return Screen(
        head, embed, picture, (*rows, (*actions, *side)[:ROW]), four_colours=preferences.four_colours
    )
