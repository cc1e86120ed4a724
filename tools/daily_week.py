"""`python -m tools.daily_week [GAME]`: three members play a week of daily deals by buttons, in SimCord."""

import asyncio
import sys
import tempfile
from pathlib import Path

from bot.engine.variants import DEFAULT_GAME
from tests.support.club import open_club
from tests.support.daily import play_days


async def main(game: str = DEFAULT_GAME) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder)) as club:
            await play_days(club, game, 7)
    print("Three members played seven days, and every check held.")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
