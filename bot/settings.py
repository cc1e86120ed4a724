"""Settings, from the environment or a `.env` file."""

import os
from pathlib import Path

from msgspec import Struct


class Settings(Struct, frozen=True):
    token: str | None = None
    database: Path = Path("rummy.db")
    shards: int | None = None  # None lets Discord decide


def load_settings() -> Settings:
    return Settings(os.environ.get("DISCORD_TOKEN"), Path(os.environ.get("RUMMY_DATABASE", "rummy.db")))
