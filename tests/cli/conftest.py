import os

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.settings import FIELDS


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty working folder and no settings, so that a developer's own token is never used."""
    monkeypatch.chdir(tmp_path)
    for name in FIELDS.keys() & os.environ.keys():
        monkeypatch.delenv(name)
    return tmp_path


@pytest.fixture
def cli():
    """Run one of the commands that stay offline, in this process."""
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
