"""What the bot asked for, and how it went."""

from collections import Counter, deque
from dataclasses import dataclass, field

import msgspec

from tests.support.wire.errors import ApiError
from tests.support.wire.limits import MAX_FILE_BYTES, MAX_REQUEST_BYTES


@dataclass(slots=True, eq=False)
class Call:
    """One REST request."""

    route: str  # A name from `rest.ROUTES`, or "unknown".
    auth: str  # "bot" counts toward the global limit; "token" is an interaction's token; "none" is neither.
    path: str
    params: dict  # The path's parts: channel, message, token and so on, as strings.
    at: float  # `time.perf_counter()` once it had arrived whole.
    body: dict | list = field(default_factory=dict)
    query: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)  # Index to (filename, bytes); emptied once answered.
    channel_id: int | None = None  # Known for token calls too.
    status: int | None = None  # None if the connection was dropped.
    code: int = 0
    applied: bool = False  # It took effect, whether or not the bot heard so.
    fault: object = None  # The `Fault` that struck it.

    def parse(self, content_type, raw):
        """Fill `body` and `files` from a JSON or multipart request."""
        if len(raw) > MAX_REQUEST_BYTES:
            raise ApiError(40005, problems=[f"request: {len(raw)} bytes"])
        try:
            if content_type.startswith("multipart/"):
                raw = self._take_files(content_type.partition("boundary=")[2].strip('"'), raw)
            if raw:
                self.body = msgspec.json.decode(raw)
        except (ValueError, IndexError) as error:
            raise ApiError(50109, problems=[f"body: {error}"]) from None

    def _take_files(self, boundary, raw):
        # Splitting a body that is already whole costs far less than aiohttp's streaming reader.
        payload = b""
        for part in (b"\r\n" + raw).split(b"\r\n--" + boundary.encode())[1:-1]:
            head, _, data = part.partition(b"\r\n\r\n")
            name = _quoted(head, b'; name="')
            if name == "payload_json":
                payload = data
            elif len(data) > MAX_FILE_BYTES:
                raise ApiError(40005, problems=[f"{name}: {len(data)} bytes"])
            else:
                self.files["".join(filter(str.isdigit, name))] = (_quoted(head, b'filename="'), data)
        return payload


def _quoted(head, key):
    return head.split(key, 1)[1].partition(b'"')[0].decode()


class Traffic:
    """Counters over every request, and the latest requests in full.

    calls: the last `log_size` requests, in the order they ended.
    by_auth, by_route, by_status: Counters; `by_auth["bot"]` is what the global limit counts.
    uploads, uploaded_bytes: the requests that had a file, and the size of those files.
    violations: the last 1,000 broken limits, as "route: path: what is wrong".
    missed_deadlines: interactions that a connected bot did not answer in time.
    listeners: functions called with each `Call` as it ends, before the bot hears the answer.
    """

    def __init__(self, log_size):
        self.calls = deque(maxlen=log_size)
        self.listeners = []
        self.reset()

    def reset(self):
        """Start counting afresh, as after a warm-up."""
        self.calls.clear()
        self.by_auth, self.by_route, self.by_status = Counter(), Counter(), Counter()
        self.violations = deque(maxlen=1000)
        self.uploads = self.uploaded_bytes = self.missed_deadlines = 0

    def record(self, call):
        self.calls.append(call)
        self.by_auth[call.auth] += 1
        self.by_route[call.route] += 1
        self.by_status[call.status] += 1
        self.uploads += bool(call.files)
        self.uploaded_bytes += sum(len(content) for _, content in call.files.values())
        for listener in self.listeners:
            listener(call)
        call.files = {}
