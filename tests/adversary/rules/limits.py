"""Nobody can use the bot to pester or block."""

from collections import Counter, defaultdict
from contextlib import contextmanager

from tests.support.messages import pinged_by

IN_A_CHANNEL, FOR_A_MEMBER = {"live": 5, "slow": 25}, {"live": 2, "slow": 5}


class Limits:
    def __init__(self, referee):
        self.referee, self.club = referee, referee.club
        self.alerts_off, self.erased, self.closed_channels = [], [], []
        self._events = defaultdict(list)  # when the adversary caused each kind of thing

    async def check(self):
        self._check_tables()
        running = [each for each in self.referee.tournaments.values() if not each.state.is_over]
        for channel_id, kind in {(each.channel_id, each.state.kind) for each in running}:
            here = [
                each.state for each in running if (each.channel_id, each.state.kind) == (channel_id, kind)
            ]
            organised = Counter(each.organiser.id for each in here if each.organiser)
            assert len(here) <= 7 and max(organised.values(), default=0) <= 3, (
                "there are too many tournaments"
            )
        if self.erased:
            stored = {name for (name,) in await self.club.query("SELECT name FROM members")}
            assert not stored & {each.actor.name for each in self.erased}, "an erased name is stored again"
        posted = any(self.referee.posts(each.id) for each in self.closed_channels)
        assert not posted, "the bot posted where it may not"

    def _check_tables(self):
        tables, seats = Counter(), Counter()
        for table in self.referee.tables.values():
            state, kind = table.state, "slow" if table.state.pace in ("slow", "untimed") else "live"
            promised = [state.applicant] if state.seat_request and state.seat_request.granted else []
            shared = state.stage == "playing" and len(state.humans) + len(promised) > 1
            if (shared or state.stage == "lobby") and not state.tournament:
                tables[kind, table.play_channel_id] += 1
                people = [*promised, *(state.people[seat] for seat in state.staying)]
                seats.update((kind, table.channel_id, each.id) for each in people)
        assert all(n <= IN_A_CHANNEL[kind] for (kind, _), n in tables.items()), (
            "a channel has too many tables"
        )
        assert all(n <= FOR_A_MEMBER[kind] for (kind, *_), n in seats.items()), "a member has too many seats"

    def _lately(self, kind, minutes):
        return sum(at > self.referee.now - 60 * minutes for at in self._events[kind])

    @contextmanager
    def watching(self):
        requests, posted = len(self.club.env.http_requests), {each.id for each in self.referee.posts()}
        yield
        now = self.referee.now
        for request in self.club.env.http_requests[requests:]:
            with_token = request.path.startswith(("/channels", "/guilds"))
            self._events["request"] += [now] * with_token
            for user_id in () if with_token else pinged_by(request):  # the rest are turn alerts and calls
                self._events[user_id].append(now)
                assert self._lately(user_id, 60) <= 5, "a member is pestered"
                assert user_id not in [each.id for each in self.alerts_off], (
                    "a member with no alerts is pinged"
                )
        self._events["post"] += [now for each in self.referee.posts() if each.id not in posted]
        # A match that he starts or leaves adds a post or two of its own to the 15 that he may ask for.
        assert self._lately("post", 10) <= 30, "he makes the bot post too much"
        assert self._lately("request", 5) <= 2 * (15 + 40), "he spends too many requests"

    @contextmanager
    def while_nothing_is_written(self):
        rows = self.club.database._writer.total_changes
        yield
        assert self.club.database._writer.total_changes == rows, "he made the bot write for nothing"
