"""`rummy-bot replay`: judging records, and telling them in words."""

import json
from pathlib import Path

import click

from bot.engine.record import RecordError, Replay, read_record
from bot.engine.seeds import fingerprint
from bot.engine.state import seats_of
from bot.text import decode
from bot.ui.screens import results, story
from bot.wording import Voice, say

LIMIT_MB = 5


class _Fault(Exception):
    def __init__(self, line: int, why: str) -> None:
        self.line, self.why = line, why


def _judge(file: str) -> Replay:
    path, limit = Path(file), LIMIT_MB * 1_000_000
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise _Fault(0, say("replay.unreadable", cause=error.strerror)) from None
    if len(data) > limit:
        raise _Fault(0, say("replay.too_big", limit=LIMIT_MB))
    try:
        return read_record(decode(data))
    except UnicodeDecodeError:
        raise _Fault(0, say("replay.not_utf8")) from None
    except RecordError as error:
        raise _Fault(
            error.line, Voice(error.game, error.names, markup=False).refusal(error.refusal)
        ) from None


def _told(file: str, replayed: Replay) -> str:
    match = replayed.match
    voice, seats = Voice(match.game, replayed.names, markup=False), range(match.seats)
    sides = match.variant.sides(match.seats)
    told = [voice("replay.heading", file=file, game=voice("game.name"), seats=seats)]
    if replayed.seed:
        told.append(voice("replay.seeded", fingerprint=fingerprint(replayed.seed)))
    for number, log in enumerate(replayed.logs):
        told += ["", voice("replay.deal", number=number + 1), *story.tell(voice, story.turns_of(log))]
        for result in match.results[number : number + 1]:
            told += [results.hands(voice, result), results.summary(voice, sides, result)]
    told += [voice("replay.unfinished", seat=seat) for seat in match.awaited]
    totals = ", ".join(
        voice("deal.total", seats=seats_of(sides, side), total=total)
        for side, total in enumerate(match.totals)
    )
    told += ["", voice("replay.totals", totals=totals)]
    if winners := _winners(replayed):
        told.append(voice("replay.winners", seats=winners))
    return "\n".join(told).replace("**", "").replace("`", "") + "\n"


def _winners(replayed: Replay) -> list[int]:
    match = replayed.match
    sides = match.variant.sides(match.seats)
    return [seat for seat, side in enumerate(sides) if match.outcome and side in match.outcome.winners]


def _facts(file: str, replayed: Replay) -> dict[str, object]:
    match = replayed.match
    return {
        "file": file,
        "ok": True,
        "deals": [[result.points[side] for side in match.sides] for result in match.results],
        "totals": [match.totals[side] for side in match.sides],
        "winners": [replayed.names[seat] for seat in _winners(replayed)],
    } | ({"fingerprint": fingerprint(replayed.seed)} if replayed.seed else {})


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
def replay(files: tuple[str, ...], as_json: bool) -> None:
    """Judge game records, and tell each game in words."""
    failed = False
    for file in files:
        try:
            replayed = _judge(file)
        except _Fault as fault:
            failed = True
            facts = {"file": file, "ok": False, "line": fault.line, "error": fault.why}
            text = say(
                "replay.failed" if fault.line else "replay.failed_file",
                file=file,
                line=fault.line,
                why=fault.why,
            )
            click.echo(json.dumps(facts, ensure_ascii=False) if as_json else text)
        else:
            click.echo(
                json.dumps(_facts(file, replayed), ensure_ascii=False) if as_json else _told(file, replayed)
            )
    raise SystemExit(int(failed))
