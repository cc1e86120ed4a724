"""Finished matches without the playing, stored the way a table stores them."""

import random

from bot.engine.state import DealResult, Sum
from bot.store.scores import ledgers, results
from bot.store.scores.results import FinishedMatch, Placing
from tests.support.clocks import DAY

GUILD = 1


def finished(match_id, users, *, guild=GUILD, game="rummy", at=0.0, points=None, deals=1, **how):
    """Return a match whose seats finished in the order given. A user of None is a computer."""
    points = points or [10 * (len(users) - seat - 1) for seat in range(len(users))]
    places = how.get("places") or range(1, len(users) + 1)
    ending = how.get("ending", "played")
    deal = DealResult(
        "out",
        0,
        0,
        (),
        tuple(Sum((each,)) for each in points),
        0,
        how.get("rummy", False),
        how.get("void", False),
    )
    placings = tuple(
        Placing(
            seat,
            user,
            None if user else how.get("level", "easy"),
            place,
            place == 1 and ending != "ended",
            each * deals,
            each if deals else None,
            user in how.get("left", ()),
            user in how.get("never_moved", ()),
        )
        for seat, (user, place, each) in enumerate(zip(users, places, points, strict=True))
    )
    rated = how.get("rated", all(users))
    abandoned = not deals and not any(each.won for each in placings)
    return FinishedMatch(match_id, guild, game, at, ending, rated, abandoned, (deal,) * deals, placings)


def record(db, users, **how):
    """Store a match under the next free id, and return that."""
    (match_id,) = db.execute("SELECT coalesce(max(id), 1000) + 1 FROM matches").fetchone()
    results.record(db, finished(match_id, users, **how))
    return match_id


def record_many(db, count, users, seed=0, start=0.0, **how):
    """Store a mixture of every kind of match, six hours apart, and return their ids."""
    rng, ids = random.Random(seed), []
    for number in range(count):
        seats = rng.sample(users, rng.randint(2, min(6, len(users))))
        if rng.random() < 0.15:
            seats[rng.randrange(len(seats))] = None
        kind = {
            "at": start + number * DAY / 4,
            "points": [rng.randint(-20, 60) for _ in seats],
            "deals": rng.choice((0, 1, 1, 3)),
            "rummy": rng.random() < 0.2,
            "rated": all(seats) and rng.random() < 0.8,
            "ending": "ended" if rng.random() < 0.1 else "played",
        }
        ids.append(record(db, seats, **kind, **how))
    return ids


def name(db, names, guild=GUILD):
    """Give members the names that sitting down at a table would have stored."""
    db.executemany(
        "INSERT INTO members (guild_id, user_id, name) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET name = excluded.name",
        [(guild, user, text) for user, text in names.items()],
    )


def counted(db, guild=GUILD, game="rummy"):
    """Return every line and rating change of the live ledger."""
    ledger = ledgers.live(db, guild, game)
    return [
        sorted(row[1:] for row in db.execute(f"SELECT * FROM {table} WHERE ledger_id = ?", (ledger.id,)))
        for table in ("standings", "rating_changes")
    ]


def traces(path, user_id, text):
    """Return the forms in which a snowflake or a name is in a database's file or its log."""
    data = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
    forms = {
        "name": text.encode(),
        "digits": str(user_id).encode(),
        "integer": user_id.to_bytes(8, "big"),
        "row id": bytes([*(0x80 | user_id >> shift & 0x7F for shift in range(57, 7, -7)), user_id & 0xFF]),
    }
    return {form for form, pattern in forms.items() if pattern in data}
