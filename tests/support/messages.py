"""Reading what a message in SimCord says and offers."""

import re

import discord

from tests.support.wire.players import label_with_suit, plain

CARD = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]|Joker|\w+ of (?:clubs|diamonds|hearts|spades)")


def text_of(message):
    """Return everything that a message says, its embeds included."""
    message = getattr(message, "message", message)
    parts = [
        message.content,
        *(part for e in message.embeds for part in (e.title, e.description, e.footer.text)),
    ]
    return plain("\n".join(part for part in parts if part))


def alt_of(message):
    """Return the alt text of a message's picture."""
    return "".join(each.description or "" for each in getattr(message, "message", message).attachments)


def pinged_by(request):
    """Return the ids of the members whom a request allows Discord to ping."""
    body = request.json.get("data", request.json) if isinstance(request.json, dict) else {}
    return [int(each) for each in (body.get("allowed_mentions") or {}).get("users", ())]


def _label(item):
    return label_with_suit(item.label, item.emoji and item.emoji.name)


def _components(message):
    message = getattr(message, "message", message)
    return [item for row in message.components for item in row.children]


def buttons(message):
    """Return a message's buttons as {label: id}, a lone card's label with its suit."""
    return {_label(item): item.custom_id for item in _components(message) if isinstance(item, discord.Button)}


def selects(message):
    """Return a message's selects as {placeholder: (id, {label: value})}."""
    return {
        item.placeholder: (item.custom_id, {_label(option): option.value for option in item.options})
        for item in _components(message)
        if isinstance(item, discord.SelectMenu)
    }


def hand_of(panel):
    """Return the text that lists a panel's hand, which is in its alt text unless it has no picture."""
    return re.search(r"Your hand:\W* ([^.\n]*)", alt_of(panel) or text_of(panel))[0]


def loose_cards(panel):
    return CARD.findall(hand_of(panel).rpartition("]")[2])


def download(club, message):
    """Return the name and bytes of a message's one file."""
    (attachment,) = message.attachments
    return attachment.filename, club.env.backend.cdn.get(attachment.url)
