"""Our own suit emojis: Unicode's spades and clubs all but vanish on Discord's dark grey."""

import asyncio
import logging
import re

import discord

from bot.ui import pictures
from bot.ui.delivery.faults import FAILURES
from bot.wording import SUIT_SIGNS

_NAMES = dict(zip(SUIT_SIGNS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
SUIT_OF_CARD = re.compile(f"(?<=[02-9AJQK])[{SUIT_SIGNS}]")

log = logging.getLogger(__name__)


class Suits:
    def __init__(self) -> None:
        self.ids: dict[str, int] = {}  # by name; empty until every one exists

    async def upload(self, client: discord.Client) -> None:
        """Upload whichever are missing. Until then, and if this fails, suits go out as plain text."""
        try:
            ids = {emoji.name: emoji.id for emoji in await client.fetch_application_emojis()}
            for name, image in (await asyncio.to_thread(pictures.suit_emojis)).items():
                if name not in ids:
                    ids[name] = (await client.create_application_emoji(name=name, image=image)).id
        except FAILURES as error:
            log.warning("Suit emojis are not available (%s), so suits are plain text.", type(error).__name__)
            return
        self.ids = ids

    def emoji(self, sign: str, four_colours: bool) -> dict[str, str]:
        name = _NAMES[sign] + "4" * (four_colours and sign in "♣♦")
        return {"name": name, "id": str(self.ids[name])}

    def dress(self, text: str, four_colours: bool) -> str:
        return SUIT_OF_CARD.sub(
            lambda found: "<:{name}:{id}>".format_map(self.emoji(found[0], four_colours)), text
        )
