"""`rummy-bot replay`."""

import json

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.support.staging import CASES, case


def replay(*arguments):
    return CliRunner().invoke(main, ["replay", *map(str, arguments)], catch_exceptions=False)


def test_a_record_is_told_in_words():
    result = replay(CASES / "going-rummy.rummy")
    assert result.exit_code == 0
    assert "Ada took K♠, melded K♦ K♥ K♠ and discarded Q♣." in result.output
    assert "(17 + 18) × 2 = 70" in result.output


def test_json_has_a_line_for_each_file_and_one_bad_file_fails_the_run():
    result = replay("--json", CASES / "going-rummy.rummy", CASES / "ace-is-low.rummy", "missing.rummy")
    good, illegal, missing = map(json.loads, result.output.splitlines())
    assert result.exit_code == 1
    assert (good["ok"], good["deals"], good["totals"]) == (True, [[70, 0, 0]], [70, 0, 0])
    assert "aces are low" in illegal["error"]
    assert "meld" in case("ace-is-low").splitlines()[illegal["line"] - 1]
    assert "cannot be read" in missing["error"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_record_reads_the_same_however_an_editor_saved_it(tmp_path, encoding):
    saved = tmp_path / "game.rummy"
    saved.write_bytes(case("going-rummy").replace("Ada", "Zoë").replace("\n", " \r\n").encode(encoding))
    result = replay(saved)
    assert "Totals: You 70, Zoë 0, Bo 0" in result.output


def test_a_record_in_another_encoding_is_refused_and_not_guessed_at(tmp_path):
    saved = tmp_path / "game.rummy"
    saved.write_bytes(case("going-rummy").replace("Ada", "Łucja").encode("cp1250"))
    result = replay(saved)
    assert result.exit_code == 1
    assert "save it as UTF-8" in result.output


def test_invisible_marks_pasted_into_a_record_change_nothing(tmp_path):
    saved = tmp_path / "game.rummy"
    saved.write_bytes(case("going-rummy").replace(" ", " \u200e").replace("\n", "\u2060\n\u200b").encode())
    assert "Totals: You 70, Ada 0, Bo 0" in replay(saved).output


def test_a_file_over_the_limit_is_refused(tmp_path):
    (big := tmp_path / "big.rummy").write_bytes(b"#" * 5_000_001)
    result = replay(big)
    assert result.exit_code == 1
    assert "over 5 MB" in result.output
