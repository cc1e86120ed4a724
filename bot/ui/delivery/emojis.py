"""Our own emojis. Unicode's spades and clubs all but vanish on Discord's dark grey.

In text a card is one emoji, so that no line can break between its rank and its suit.
"""

import asyncio
import logging
import re

import discord

from bot.engine.cards import RANK_NAMES, make
from bot.ui import pictures
from bot.ui.delivery.faults import FAILURES
from bot.ui.pictures.emojis import card_emoji_name, suit_emoji_name
from bot.wording import SUIT_SIGNS

SUIT_OF_CARD = re.compile(f"(?<=[02-9AJQK])[{SUIT_SIGNS}]")
_CARD = re.compile(f"(10|[2-9AJQK])([{SUIT_SIGNS}])")

log = logging.getLogger(__name__)


class Emojis:
    def __init__(self) -> None:
        self.ids: dict[str, int] = {}  # by name; each is used as soon as it exists
        self.complete = False

    async def upload(self, client: discord.Client) -> float | None:
        """Upload whichever are missing. Until then, and if this fails, cards go out as plain text.

        Returns the seconds to wait, if Discord will take no more for now.
        """
        try:
            self.ids = {emoji.name: emoji.id for emoji in await client.fetch_application_emojis()}
            for name, image in (await asyncio.to_thread(pictures.emoji_images, self.ids)).items():
                self.ids[name] = (await client.create_application_emoji(name=name, image=image)).id
        except discord.RateLimited as limit:
            log.info("Discord will take more emojis in %d seconds.", limit.retry_after)
            return limit.retry_after
        except FAILURES as error:
            log.warning(
                "Some emojis are not available (%s), so cards may be plain text.", type(error).__name__
            )
        else:
            self.complete = True
        return None

    def suit(self, sign: str, four_colours: bool) -> dict[str, str] | None:
        """Return a suit's emoji as a button takes it."""
        name = suit_emoji_name(SUIT_SIGNS.index(sign), four_colours)
        return {"name": name, "id": str(self.ids[name])} if name in self.ids else None

    def in_text(self, text: str, four_colours: bool) -> str:
        def emoji(found: re.Match[str]) -> str:
            name = card_emoji_name(make(RANK_NAMES.index(found[1]), SUIT_SIGNS.index(found[2])), four_colours)
            return f"<:{name}:{self.ids[name]}>" if name in self.ids else found[0]

        return _CARD.sub(emoji, text)
