"""Files that members download: results as CSV, kept within what Discord and spreadsheets take."""

import codecs
import csv
import io
import re
import zipfile
from collections.abc import Sequence
from datetime import UTC, datetime

from bot.store.scores.history import PastMatch
from bot.ui.screen import Screen, lines
from bot.ui.screens.history import seat_name
from bot.wording import Voice, say
from bot.wording.escaping import tidy

FILE_LIMIT = 10 * 2**20
MOST_ROWS = 500_000  # about what fits the limit once zipped, and under half of Excel's
COLUMNS = (
    *("match", "ended_utc", "game", "season", "ending", "deals", "rated", "against_computers", "void"),
    *("seat", "player", "user", "computer", "place", "won", "points", "rummies"),
    *("rating_before", "rating_after", "tournament", "round"),
)

_SIGN = "[-=+@－＝＋＠]"
# Where a spreadsheet would start to read a formula, a number or a date. Where commas are decimal
# points, it also starts a new cell after any semicolon.
_NOT_TEXT = re.compile(rf'^(?=[\s"]*(?:{_SIGN}|\d))|(?<=;)(?=[\s"]*{_SIGN})')


def as_text(name: str) -> str:
    """Return a name that a spreadsheet can only read as text."""
    return _NOT_TEXT.sub("'", tidy(name))


def csv_rows(match: PastMatch, tournament_round: tuple[int, int] | None = None) -> bytes:
    ended = datetime.fromtimestamp(match.ended_at, UTC).strftime("%Y-%m-%d %H:%M:%S")
    about = (match.id, ended, say.game_name(match.game_played), match.season, match.ending, match.deals)
    flags = (match.moves_ratings, match.with_computers, match.void)
    text = io.StringIO()
    csv.writer(text).writerows(
        (
            *(*about, *flags, number, as_text(seat_name(say, seat))),
            seat.user_id and f"id:{seat.user_id}",  # as a bare number it would be rounded to 15 digits
            *(seat.level, seat.place, seat.won, seat.points, seat.rummies),
            *(seat.rating_before, seat.rating_after),
            *(tournament_round or (None, None)),
        )
        for number, seat in enumerate(match.seats, 1)
    )
    return text.getvalue().encode()


def packed(name: str, content: bytes, limit: int = FILE_LIMIT) -> tuple[str, bytes]:
    """Return a file as it is or, if it is over the limit, zipped."""
    if len(content) <= limit:
        return name, content
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writing:
        writing.writestr(name, content)
    return f"{name.rpartition('.')[0]}.zip", archive.getvalue()


def results_screen(voice: Voice, matches: Sequence[bytes], complete: bool, limit: int = FILE_LIMIT) -> Screen:
    """Return the download of matches' rows, given newest first. The oldest give way if they must."""
    if not matches:
        return Screen(voice("admin.export.none"))
    head, count = codecs.BOM_UTF8 + ",".join(COLUMNS).encode() + b"\r\n", len(matches)
    while (
        len((file := packed("results.csv", b"".join((head, *matches[:count])), limit))[1]) > limit and count
    ):
        count = int(0.97 * count * limit / len(file[1]))
    text = lines(
        voice("admin.export.whole", count=count),
        voice("admin.export.zipped") if file[0].endswith(".zip") else "",
        "" if complete and count == len(matches) else voice("admin.export.cut"),
    )
    return Screen(text, file=file)
