"""The daily deal: its opening words, a player's result, the day's board and what is posted of it."""

from bot.store.daily_deals import DailyBoard, Day
from bot.tables.state import DailyDeal, DailyResult, TableState
from bot.ui import routes
from bot.ui.screen import GOLD, Button, Embed, MenuItem, Row, Screen, lines, menu, paragraphs
from bot.ui.screens.listing import fitted
from bot.ui.screens.names import member_name
from bot.wording import Voice
from bot.wording.escaping import NAME_LENGTH, escaped

POSTED_BEST = 3


def play_button(voice: Voice) -> Button:
    return Button(voice("daily.button.play"), routes.Daily(), "success")


def _share_button(voice: Voice, day: int) -> Button:
    return Button(voice("daily.button.share"), routes.ShareDaily(day), "primary")


def _title(voice: Voice, day: int, game: str) -> str:
    return voice("daily.title", day=day, game=game)


def opening(voice: Voice, state: TableState) -> str:
    """Say what a daily table is. Its panel shows this until the player's first move."""
    assert state.daily
    title = _title(voice, state.daily.day, state.game)
    return voice("daily.opening", title=title, deals=state.rules.deal_count, at=state.daily.closes_at)


def unfinished(voice: Voice, state: TableState, today: int) -> str:
    """Say that a daily table is an earlier day's, if it is."""
    assert state.daily
    title = _title(voice, state.daily.day, state.game)
    return voice("daily.unfinished", title=title, at=state.daily.closes_at) if state.daily.day < today else ""


def result_text(voice: Voice, result: DailyResult) -> str:
    margin = voice("daily.margin", margin=result.margin)
    par = "" if result.par is None else voice("daily.par", margin=result.par)
    place = voice("daily.place", place=result.place, players=result.players) if result.place else ""
    streak = voice("daily.streak", count=result.streak)
    return lines(margin, par, " · ".join(filter(None, (place, streak))))


def outcome(voice: Voice, state: TableState) -> str:
    """Say how a finished daily table came out."""
    assert state.daily and state.daily.result
    return lines(f"**{_title(voice, state.daily.day, state.game)}**", result_text(voice, state.daily.result))


def closing_buttons(voice: Voice, daily: DailyDeal) -> list[Button]:
    board = Button(voice("daily.button.board"), routes.DailyBoard(daily.day))
    return [_share_button(voice, daily.day), board] if daily.result else [board]


def given_up(voice: Voice, daily: DailyDeal) -> Screen:
    return Screen(voice("daily.given_up"), rows=(tuple(closing_buttons(voice, daily)),))


def _best(voice: Voice, board: DailyBoard, count: int, limit: int = NAME_LENGTH) -> str:
    return lines(
        *(
            voice(
                "board.own_row" if line == board.own else "board.row",
                place=line.place,
                name=member_name(voice, line.name, board.tags.get(line.user_id, ""), limit),
                value=voice("daily.signed", margin=line.margin),
            )
            for line in board.best[:count]
        )
    )


def board_screen(voice: Voice, board: DailyBoard, today: Day, deals: int) -> Screen:
    """Show a day's board to someone who has had their try. `deals` is how many they can review."""
    own, is_today = board.own, board.day == today.number
    buttons = (*([_share_button(voice, board.day)] if own else []), *[play_button(voice)] * (not is_today))
    rows: list[Row] = [buttons] if buttons else []
    if own and deals:
        reviews = (
            MenuItem(voice("daily.deal", number=number), routes.Review(own.table_id, number))
            for number in range(1, deals + 1)
        )
        rows.append(menu(voice("daily.review"), 0, reviews))
    result = (
        result_text(voice, DailyResult(own.margin, board.par, own.place, board.players, board.streak))
        if own
        else voice("daily.not_finished")
    )

    def build(limit: int) -> Screen:
        text = paragraphs(
            result,
            _best(voice, board, len(board.best), limit) or voice("daily.nobody_yet"),
            voice("daily.next", at=today.ends_at) if is_today else "",
        )
        return Screen(embed=Embed(_title(voice, board.day, board.game), text, GOLD), rows=tuple(rows))

    return fitted(build)


def shared(voice: Voice, board: DailyBoard, name: str) -> Screen:
    """Return the one line that a player may post. It tells of no card."""
    own = board.own
    assert own
    parts = (
        voice("daily.shared", name=escaped(name), margin=own.margin, day=board.day),
        "" if board.par is None else voice("daily.par", margin=board.par),
        voice("daily.streak", count=board.streak),
    )
    return Screen(" · ".join(filter(None, parts)), rows=((play_button(voice),),))


def morning_post(voice: Voice, today: int, yesterday: DailyBoard | None) -> Screen:
    """Offer today's deal, below yesterday's best. It is plain content, for those who see no embeds."""
    best = ""
    if yesterday and yesterday.best:
        best = lines(
            voice("daily.yesterday", count=yesterday.players),
            _best(voice, yesterday, POSTED_BEST),
            "" if yesterday.par is None else voice("daily.par", margin=yesterday.par),
        )
    return Screen(paragraphs(voice("daily.ready", day=today), best), rows=((play_button(voice),),))
