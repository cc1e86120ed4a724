"""Shuffles that can be checked."""

import hashlib
import hmac
import json
import re

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from bot.cli.replay import replay
from bot.engine import RecordError, read_record
from bot.tables.chance import Chance
from tests.support.clocks import play_a_turn
from tests.support.member import leave, mover
from tests.support.messages import download, text_of
from tests.support.scoring import first_deal

SEED = bytes(range(32))
PACK = [
    rank + suit
    for suit in "cdhs"
    for rank in ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
]


def shuffled(seed, label, items):
    """The method of docs/records.md, with none of the bot's code. The items come in the pack's order."""
    lots = [
        hmac.new(seed, f"{label} {place}".encode(), "sha256").hexdigest()
        for place in range(1, len(items) + 1)
    ]
    return [item for _, item in sorted(zip(lots, items, strict=True))]


def check_as_a_stranger(record):
    """Hold each deal and restock of a two-seat record to its seed, and return how many shuffles it has."""
    deal = restock = shuffles = 0
    for kind, *words in (line.split() for line in record.splitlines() if line):
        if kind == "seed":
            seed = bytes.fromhex(words[0])
        elif kind == "deal":
            deal, restock, shuffles = deal + 1, 0, shuffles + 1
            pack = shuffled(seed, f"deal {deal}", PACK)
            assert deal > 1 or words == shuffled(seed, "dealer", ["P1", "P2"])[:1]
        elif kind in ("hand", "upcard", "stock"):
            cards = words[kind == "hand" :]
            assert cards == pack[: len(cards)]
            del pack[: len(cards)]
        elif kind == "shuffle":
            restock, shuffles = restock + 1, shuffles + 1
            assert words == shuffled(seed, f"restock {deal} {restock}", sorted(words, key=PACK.index))
    return shuffles


def test_the_worked_example_in_the_docs_is_true(pytestconfig):
    page = (pytestconfig.rootpath / "docs/records.md").read_text(encoding="utf-8")
    assert SEED.hex() in page and hashlib.sha256(SEED).hexdigest()[:16] in page
    assert " ".join(shuffled(SEED, "deal 1", PACK)[:10]) in page


async def test_the_fingerprint_comes_first_and_the_seed_only_at_the_end(club, tmp_path, caplog):
    club.deck = None
    await club.restart()
    ann, bo = players = club.members(2)
    lobby = await ann.slash("rummy new", deals=2)
    table = club.table
    assert hashlib.sha256(table.state.chance.seed).hexdigest()[:16] in text_of(lobby)
    table.state = replace(table.state, chance=Chance(SEED))  # so that this test's cards repeat
    await bo.tap("Join", lobby)
    await ann.tap("Start", lobby)
    await bo.slash("rummy hand")
    fingerprint = hashlib.sha256(SEED).hexdigest()[:16]
    assert fingerprint in text_of(club.table_message)
    for _ in range(33):  # which uses up the stock
        await play_a_turn(club, mover(table, players))
    await club.play_until(players, lambda state: state.deals_done)
    assert SEED.hex() not in str([each.json for each in club.env.http_requests]) + caplog.text
    await leave(bo)
    assert SEED.hex() in text_of(club.standings) and fingerprint in text_of(club.standings)

    await ann.slash("history", match=table.id)
    name, content = download(club, await ann.tap("Download"))
    record = content.decode()
    assert check_as_a_stranger(record) >= 2
    (tmp_path / name).write_text(record, encoding="utf-8")
    assert fingerprint in CliRunner().invoke(replay, [str(tmp_path / name)]).output
    assert (
        json.loads(CliRunner().invoke(replay, ["--json", str(tmp_path / name)]).output)["fingerprint"]
        == fingerprint
    )
    for kind, blamed in (("stock", "deal"), ("shuffle", "shuffle")):
        with pytest.raises(RecordError) as refused:
            read_record(re.sub(rf"(?m)^({kind} .*) (\w+) (\w+)$", r"\1 \3 \2", record))
        assert refused.value.refusal.reason == f"not_the_seeds_{blamed}"
        assert record.splitlines()[refused.value.line - 1].startswith(blamed)
    assert read_record(re.sub(r"(?m)^stock .*", "", record)).match == read_record(record).match


async def test_a_table_whose_cards_did_not_all_come_from_its_seed_claims_nothing(club):
    _, bo, cy = players = club.members(3)
    await first_deal(club, players, deals=1)
    assert "seed" not in text_of(club.standings)
    assert b"seed" not in download(club, await bo.tap("Download", await bo.slash("history", match=1)))[1]
    assert "fingerprint" not in text_of(await cy.slash("rummy new"))
