"""Discord's error answers."""

CODES = {
    10003: (404, "Unknown Channel"),
    10008: (404, "Unknown Message"),
    10014: (404, "Unknown Emoji"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged"),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50109: (400, "The request body contains invalid JSON"),
    160005: (403, "Thread is locked"),
}


class ApiError(Exception):
    """An error answer. A known `code` brings its own status; `problems` are the limits a body broke."""

    def __init__(self, code=0, *, status=None, problems=(), retry_after=1.0, scope="user"):
        usual, text = CODES.get(code, (400, "Refused"))
        super().__init__(text)
        self.code, self.status, self.problems = code, status or usual, problems
        self.body = {"code": code, "message": text}
        self.headers = {}
        if problems:
            self.body["errors"] = {"_errors": [{"code": "INVALID", "message": each} for each in problems]}
        if self.status == 429:
            self.body |= {"retry_after": retry_after, "global": scope == "global"}
            self.headers = {"Retry-After": str(int(retry_after) + 1), "X-RateLimit-Scope": scope}
            if scope == "global":
                self.headers["X-RateLimit-Global"] = "true"


def reject(problems):
    """Raise 50035 if there are any problems."""
    if problems:
        raise ApiError(50035, problems=problems)
