"""The private hand panel: all that a player needs to decide, drawn from their own sight alone."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.engine.cards import Seat
from bot.engine.match import Sight
from bot.store.preferences import Preferences
from bot.tables.buying import still_reading
from bot.tables.clock import Clock
from bot.tables.state import TableState
from bot.ui import routes
from bot.ui.screen import (
    CONTENT_LIMIT,
    GOLD,
    GREY,
    ROW,
    Button,
    Embed,
    LazyText,
    Row,
    Screen,
    length,
    lines,
    pages,
    paragraphs,
)
from bot.ui.screens import buying, daily, results, story, table
from bot.ui.screens.controls import Controls
from bot.ui.screens.hand_layout import layout_of
from bot.ui.screens.panel_state import NO_NOTICE, Notice, PanelState
from bot.ui.screens.seats import seat_lines, voice_at
from bot.ui.screens.table_picture import showdown, table_picture
from bot.wording import Voice

_SUMS = 4
_EVENTS_IN_FULL = 7  # beside a picture; more are told briefly, and take the place of coaching
_EVENTS_BESIDE_A_BUY = 5


class _Panel:
    """Builds one player's panel. With a picture, the text says only what the picture and buttons do not."""

    def __init__(
        self,
        voice: Voice,
        table_id: int,
        state: TableState,
        seat: Seat,
        preferences: Preferences,
        clock: Clock,
        panel: PanelState,
    ) -> None:
        self._table_id, self._state, self._seat, self._chair = table_id, state, seat, state.chairs[seat]
        self._preferences, self._clock, self._panel = preferences, clock, panel
        self._voice, self._ids = voice_at(voice, state), (table_id, state.match_revision)
        self._my_turn = state.awaited == seat and seat in state.present and not state.claims.until

    def _paged(self, head: str, body: str) -> tuple[str, list[Button]]:
        """Return one page of a text panel, and the button to the next if there are several."""
        found = pages(body, max(CONTENT_LIMIT - length(head) - 2, 400))
        page = self._panel.text % len(found)
        label = self._voice("button.next_page", page=page + 1, count=len(found))
        turn = Button(label, routes.ChangePanel(*self._ids, self._panel._replace(text=page + 1).encode()))
        return paragraphs(head, found[page]), [turn] * (len(found) > 1)

    def _status(self, whose_turn: bool = True) -> str:
        voice, state, chair = self._voice, self._state, self._chair
        absent = (
            voice("panel.away") if chair.presence == "away" else voice("panel.missed") if chair.missed else ""
        )
        if not whose_turn:
            return absent
        if not self._my_turn:
            return lines(absent, table.status(voice, state, self._clock))
        if state.policy.timed:
            return lines(absent, voice("panel.your_turn", at=self._clock.on_wall(state.deadline)))
        turn = voice("panel.your_untimed_turn")
        # A private game has no table to say how far it has come.
        return lines(absent, turn if state.policy.is_public else f"{turn} {table.progress(voice, state)}")

    def _come_back(self) -> list[Button]:
        paused = self._state.stage == "paused"
        label = self._voice("button.resume" if paused else "button.back")
        return [Button(label, routes.Resume(self._table_id), "success")] * (
            paused or self._chair.presence == "away"
        )

    def _side_buttons(self, hinted: bool) -> list[Button]:
        voice, state, table_id = self._voice, self._state, self._table_id
        buttons = self._come_back()
        if not self._my_turn:
            buttons.append(Button(voice("button.refresh"), routes.MyHand(table_id)))
        elif state.has_draft:
            buttons.append(Button(voice("button.undo"), routes.Undo(*self._ids)))
        if self._my_turn and state.hints_allowed and not hinted:
            buttons.append(Button(voice("button.hint"), routes.Hint(table_id)))
        if not self._my_turn or not state.has_drawn:
            buttons.append(Button(voice("button.log"), routes.Log(table_id)))
        return [*buttons, Button(voice("button.more"), routes.More(table_id))]

    def _result(
        self, head: str, rows: Callable[[list[Button]], tuple[Row, ...]], with_totals: bool, number: int = 0
    ) -> Screen:
        """Show a deal's arithmetic, by default the last one's, with every hand."""
        voice, state, colours = self._voice, self._state, self._preferences.four_colours
        number = number or state.deals_done
        result = state.sight(None).results[number - 1]
        totals = results.totals_after(voice, state, number) if with_totals else ""
        if self._preferences.text_mode:
            summary = voice("panel.last_deal", summary=results.deal_summary(voice, state, number))
            content, turn = self._paged(
                head, paragraphs(lines(summary, totals), results.hands(voice, result))
            )
            return Screen(content, rows=rows(turn))
        # Many seats' sums would fill a phone, and the picture has each seat's score.
        short = voice("panel.last_deal", summary=results.deal_summary(voice, state, number, most=_SUMS))
        picture = replace(
            showdown(voice, state, result, colours, on_panel=True),
            instead=LazyText(lambda: results.hands(voice, result)),
        )
        return Screen(
            lines(head, short, totals), Embed("", "", GOLD), picture, rows([]), four_colours=colours
        )

    def closing(self) -> Screen:
        voice, state = self._voice, self._state
        review = [results.review_button(voice, self._table_id, state.deals_done)] * bool(state.deals_done)
        verdict, standings = results.verdict(voice, state), results.standings(voice, state, {})

        if state.daily and state.daily.result:
            verdict, standings = daily.outcome(voice, state), ""
        elif state.daily and state.ending == "lapsed":
            verdict, standings = voice("daily.lapsed"), ""

        def rows(turn: list[Button]) -> tuple[Row, ...]:
            if state.daily:
                return ((*daily.closing_buttons(voice, state.daily), *review, *turn),)
            return results.play_again(voice, self._table_id, state, *review, *turn)

        if state.ending == "played" and self._preferences.text_mode:
            return self._result(lines(verdict, standings), rows, with_totals=not standings)
        if state.ending == "played":
            return self._result(verdict, rows, with_totals=True)
        content, turn = self._paged(verdict, standings)
        return Screen(content, rows=rows(turn))

    def out_of_match(self) -> Screen:
        """Show the deal that put the player out, which stays as it is while the others play on."""
        voice, state = self._voice, self._state
        number = state.last_deal_of(self._seat)
        review = results.review_button(voice, self._table_id, number)
        return self._result(voice("panel.out"), lambda turn: ((review, *turn),), True, number)

    def between_deals(self, notice: str) -> Screen:
        voice, table_id = self._voice, self._table_id
        unread = voice("buy.unread") if self._seat in still_reading(self._state) else ""
        buttons = (
            Button(voice("button.next_deal"), routes.NextDeal(table_id), "primary"),
            results.review_button(voice, table_id, self._state.deals_done),
            *self._come_back(),
        )
        return self._result(
            lines(notice, self._status(), unread), lambda turn: ((*buttons, *turn),), with_totals=True
        )

    def in_play(self, notice: Notice) -> Screen:
        voice, state, preferences = self._voice, self._state, self._preferences
        sight = state.sight(self._seat)
        view, hand = sight.view, layout_of(sight, preferences.sort)
        controls = (
            Controls(voice, sight, hand, self._ids, self._panel, notice.advised) if self._my_turn else None
        )
        rows, actions = (controls.rows, controls.actions) if controls else ([], [])
        side = [] if controls and controls.question else self._side_buttons(hinted=bool(notice.advised))
        buy = buying.prompt(voice, self._table_id, state, self._seat)
        rows = [buy.answers] if buy.answers else rows
        if buy.switch:  # in place of Log, which More has too
            side = [buy.switch if isinstance(each.route, routes.Log) else each for each in side]
        status = self._status(whose_turn=not buy.holds_play)
        if state.daily and not self._chair.has_moved and not notice.text:
            notice = Notice(daily.opening(voice, state))
        urgent = lines(notice.text, (controls.question or controls.caution) if controls else buy.text)
        owes = controls is not None and controls.owes_a_play
        coached = self._chair.newcomer and not owes
        coaching = voice(f"coach.{controls.step}") if controls and controls.step and coached else ""
        has_drawn = controls is not None and view.phase == "play"
        with_story = preferences.text_mode or not has_drawn
        recent = story.since_last_turn(sight.log, state.by_stand_ins, self._seat) if with_story else []
        notes, vote = story.notes(voice, sight.variant.notes(view)), table.vote_line(voice, state)

        def in_words(notes: str, told: str) -> str:
            """Say what the picture shows, with the notes and the latest moves in their places."""
            own = lines(hand.text(voice, "panel"), self._picked(sight) if controls else "", notes)
            return paragraphs(own, story.tabled(voice, view), told, seat_lines(voice, state, sight))

        if preferences.text_mode:
            body = paragraphs(in_words(notes, lines(*story.tell(voice, recent))), vote)
            content, turn = self._paged(lines(status, urgent or coaching, buy.text if controls else ""), body)
            return Screen(content, rows=(*rows, (*actions, *turn, *side)[:ROW]))
        small = notes and voice("panel.small", text=notes)
        if not (controls and has_drawn):
            room = _EVENTS_BESIDE_A_BUY if buy.answers else _EVENTS_IN_FULL
            brief = sum(len(turn.events) for turn in recent) > room
            coaching = "" if brief else coaching
            # Whoever asks for a hint has read the story already.
            told = lines(*story.tell(voice, [] if notice.advised else recent, brief), vote)
            content = lines(status, urgent or coaching, buy.text if controls and not urgent else "", small)
        elif urgent:  # once a player has drawn, the buttons leave little room for words
            told, content = "", f"{voice('panel.your_untimed_turn')} {urgent}"
        else:
            told = lines(*story.tell(voice, story.turns_of(story.came_with_draw(sight.log, self._seat))))
            aside = notes if owes else "" if coaching and (told or controls.has_plays) else small
            content = lines(status, coaching, aside)
        picture = table_picture(
            voice, state, sight, LazyText(lambda: in_words("", told)), hand, preferences.four_colours
        )
        return Screen(
            content,
            Embed("", told, GOLD if controls else GREY),
            picture,
            (*rows, (*actions, *side)[:ROW]),
            four_colours=preferences.four_colours,
        )

    def _picked(self, sight: Sight) -> str:
        cards = [sight.view.hand[at] for at in self._panel.picked if at < len(sight.view.hand)]
        return self._voice("panel.picked", cards=cards) if cards and self._preferences.text_mode else ""


def panel_screen(
    voice: Voice,
    table_id: int,
    state: TableState,
    user_id: int,
    preferences: Preferences,
    clock: Clock,
    panel: PanelState,
    notice: Notice = NO_NOTICE,
) -> Screen:
    """Return a member's panel, with a notice such as a refusal on top."""
    seat = state.named_seat(user_id) if state.is_out(user_id) else state.seat_of(user_id)
    if seat is None and state.daily:
        return daily.given_up(voice, state.daily)
    if seat is None:
        return Screen(voice_at(voice, state)("panel.not_seated"))
    built = _Panel(voice, table_id, state, seat, preferences, clock, panel)
    if state.stage == "over":
        return built.closing()
    if seat in state.seats_out:
        return built.out_of_match()
    return built.between_deals(notice.text) if state.chairs[seat].reading else built.in_play(notice)
