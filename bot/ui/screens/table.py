"""The public table. It is drawn from the spectator's sight alone."""

from itertools import islice

from bot.tables import round_limit, takeover, turn_clock, votes
from bot.tables.clock import Clock
from bot.tables.state import TableState
from bot.ui import routes
from bot.ui.screen import (
    GREEN,
    GREY,
    Button,
    Embed,
    LazyText,
    Screen,
    clip,
    lines,
    paragraphs,
)
from bot.ui.screens import house_rules, story
from bot.ui.screens.lobby import lobby_screen
from bot.ui.screens.names import mentions
from bot.ui.screens.seats import seat_lines, voice_at
from bot.ui.screens.shuffles import with_proof
from bot.ui.screens.table_picture import table_picture
from bot.wording import Voice
from bot.wording.escaping import escaped

_RECENT_TURNS = 3
_COLOURS = (GREEN, 0x3B82F6, 0xD9534F, 0x9B59B6, 0xE67E22, 0xE6E7E8, 0xA0694B)
_MARKS = ("🟩", "🟦", "🟥", "🟪", "🟧", "⬜", "🟫")


def table_name(voice: Voice, table_id: int) -> str:
    """Name a table by its game and number, with a mark that tables opened close together do not share."""
    return voice("table.name", mark=_MARKS[table_id % len(_MARKS)], game=voice("game.name"), number=table_id)


def listed_name(voice: Voice, table_id: int, state: TableState) -> str:
    """Name a table in a list. A private one says what it is, as its number is shown nowhere else."""
    name = table_name(voice, table_id)
    if state.policy.is_public:
        return name
    return voice("daily.listed" if state.daily else "daily.listed_practice", table=name)


def hand_button(voice: Voice, table_id: int) -> Button:
    return Button(voice("button.my_hand"), routes.MyHand(table_id), "primary")


def progress(voice: Voice, state: TableState) -> str:
    deal = state.deals_done + 1
    if deal <= state.rules.deal_count:
        return voice("table.deal_of", deal=deal, deals=state.rules.deal_count)
    return voice("table.deal", deal=deal, goal=house_rules.goal(voice, state.rules))


def status(voice: Voice, state: TableState, clock: Clock) -> str:
    """Say whose turn it is and until when, or why nobody's is."""
    at = clock.on_wall(state.deadline)
    if state.awaited is None:
        why = "player" if state.paused_by is not None else state.pause
        return voice(f"paused.{why}", seat=state.paused_by) + " " + voice("paused.until", at=at)
    if state.awaited not in state.present:
        return voice("table.thinking", seat=state.awaited)
    if not state.policy.timed:
        return voice("table.untimed", seat=state.awaited)
    return voice("table.waiting" if turn_clock.is_waiting(state) else "table.turn", seat=state.awaited, at=at)


def vote_line(voice: Voice, state: TableState) -> str:
    if (vote := state.vote) is None:
        return ""
    pace = voice(f"pace.{vote.pace}") if vote.pace else ""
    return voice(f"vote.open.{vote.wish}", seat=vote.agreed[0], pace=pace, seats=votes.undecided(state))


def applicant_line(voice: Voice, state: TableState) -> str:
    if not (request := state.seat_request) or not state.applicant:
        return ""
    return voice(
        "takeover.granted" if request.granted else "takeover.asked",
        name=escaped(state.applicant.name),
        seat=request.seat,
    )


def thread_trouble(voice: Voice, state: TableState) -> str:
    """Tell admins, during the first deal, why a match is not in the thread that they asked for."""
    return (
        voice(f"thread.{state.thread}")
        if state.thread in ("no_permission", "refused") and not state.deals_done
        else ""
    )


def round_call(voice: Voice, table_id: int, state: TableState, key: str, **facts: object) -> Screen:
    """Mention the players of a tournament's table."""
    assert state.tournament
    voice, players = voice_at(voice, state), state.user_ids(state.humans)
    who, table = voice.join(mentions(players)), table_name(voice, table_id)
    text = voice(f"tournament.table.{key}", round=state.tournament.number, table=table, who=who, **facts)
    return Screen(text, pings=players)


def _round_line(voice: Voice, state: TableState, clock: Clock) -> str:
    if (own := round_limit.limited_round(state)) is None:
        return ""
    return voice("tournament.table.limit", round=own.number, rounds=own.rounds, at=clock.on_wall(own.ends_at))


def thread_screen(voice: Voice, table_id: int, state: TableState, thread_id: int | None) -> Screen:
    """Return what stays in the channel of a match that has its own thread, or is about to."""
    if state.tournament:
        return round_call(voice, table_id, state, "call_to_thread" if thread_id else "call", thread=thread_id)
    voice = voice_at(voice, state)
    key = "thread.playing" if thread_id else "thread.opening"
    return Screen(
        voice(key, table=table_name(voice, table_id), seats=range(len(state.chairs)), thread=thread_id)
    )


def thread_welcome(voice: Voice, state: TableState) -> Screen:
    players = state.user_ids(state.humans)
    return Screen(voice("thread.welcome", who=voice.join(mentions(players))), pings=players)


def thread_title(voice: Voice, table_id: int, state: TableState) -> str:
    voice = voice_at(voice, state, markup=False)
    return clip(voice("thread.title", game=voice("game.name"), number=table_id, seats=state.humans), 100)


def table_screen(voice: Voice, table_id: int, state: TableState, clock: Clock) -> Screen:
    if not state.started:
        return lobby_screen(voice, table_id, state, clock)
    voice, sight = voice_at(voice, state), state.sight(None)
    view = sight.view
    seats = lines(seat_lines(voice, state, sight), vote_line(voice, state), applicant_line(voice, state))
    latest = islice(story.turns_back(sight.log, state.by_stand_ins), _RECENT_TURNS)
    recent = lines(*story.tell(voice, latest)[::-1])
    notes = story.notes(voice, sight.variant.notes(view))
    instead = LazyText(lambda: paragraphs(seats, recent, lines(story.tabled(voice, view), notes)))
    buttons = [hand_button(voice, table_id)]
    if state.stage == "paused":
        buttons.append(Button(voice("button.resume"), routes.Resume(table_id), "success"))
    elif state.staying != state.present:
        buttons.append(Button(voice("button.back"), routes.Resume(table_id), "success"))
    buttons += [
        Button(voice("button.log"), routes.Log(table_id)),
        Button(voice("button.rules"), routes.TableRules(table_id)),
    ]
    if takeover.free_seats(state):
        buttons.append(Button(voice("button.take_seat"), routes.Join(table_id)))
    colour = _COLOURS[table_id % len(_COLOURS)] if state.stage == "playing" else GREY
    embed = Embed(
        table_name(voice, table_id),
        paragraphs(seats, recent, notes),
        colour,
        with_proof(voice, state, progress(voice, state)),
    )
    content = lines(
        status(voice, state, clock), _round_line(voice, state, clock), thread_trouble(voice, state)
    )
    return Screen(content, embed, table_picture(voice, state, sight, instead), (tuple(buttons),))
