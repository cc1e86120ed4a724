"""Names members: by mention, or on boards and in history so that two who share a name can be told apart."""

from collections.abc import Iterable

from bot.wording import Voice
from bot.wording.escaping import NAME_LENGTH, escaped, tidy


def mentions(user_ids: Iterable[int]) -> list[str]:
    return [f"<@{id}>" for id in user_ids]


def _cut(tag: str, limit: int) -> str:
    """Shorten a tag from the front, since namesakes' usernames tend to start alike."""
    return tag if len(tag) <= limit + 1 else f"…{tag[-limit:]}"


def member_name(voice: Voice, name: str, tag: str, limit: int = NAME_LENGTH) -> str:
    """Return a name, escaped, with the tag that the store gives to namesakes."""
    if not tag:
        return escaped(name, limit)
    return voice("scores.namesake", name=escaped(name, limit), tag=escaped(_cut(tag, limit), limit + 1))


def short_name(voice: Voice, name: str, tag: str) -> str:
    """Return a name and its tag, not yet escaped, within the length of one name."""
    if not tag:
        return tidy(name)
    tag = _cut(tag, NAME_LENGTH // 2)
    room = NAME_LENGTH - len(voice("scores.namesake", name="", tag=tag))
    return voice("scores.namesake", name=tidy(name, room), tag=tag)
