"""Discord's error answers."""

CODES = {
    10003: (404, "Unknown Channel"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    20009: (403, "Explicit content cannot be sent to the desired recipient(s)"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged"),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50109: (400, "The request body contains invalid JSON"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    160006: (400, "Maximum number of active threads reached"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class ApiError(Exception):
    """An error answer. A known `code` brings its own status; `problems` are the limits a body broke.

    `fields` are the paths that the answer names, such as "components.0.components.1.emoji.id".
    """

    def __init__(self, code=0, *, status=None, problems=(), fields=(), retry_after=1.0, scope="user"):
        usual, text = CODES.get(code, (400, "Refused"))
        super().__init__(text)
        self.code, self.status, self.problems = code, status or usual, problems
        self.body = {"code": code, "message": text}
        self.headers = {}
        for path in fields:
            node = self.body.setdefault("errors", {})
            for key in path.split("."):
                node = node.setdefault(key, {})
            node["_errors"] = [{"code": "INVALID", "message": "Invalid value"}]
        if problems and not fields:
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
