"""`python -m tools.benchmarks [PART...]`: measure, and write build/bench.json."""

import asyncio
import json
import os
import platform
import re
from collections.abc import Callable, Coroutine
from importlib import import_module
from pathlib import Path

import click
import psutil

from tools.benchmarks import calls, clicks, daily, load, memory, writes
from tools.benchmarks.rig import BUILD, Report

TARGETS = {
    "click_vs_empty_handler": "4 or less",
    "bot_token_calls_per_turn": "1.3 or less",
    "uploads_per_turn": "5.3 or less",
    "load_cpu_ms_per_turn": "none, as it depends on the machine",
    "load_p99_ms": "250 or less",
    "load_missed_deadlines": "0",
    "load_tables_held": "400 or more",
    "load_public_lag_s": "10 or less",
    "load10x_public_lag_s": "90 or less",
    "daily_finished": "500",
    "daily_missed_deadlines": "0",
    "daily_matches_with_other_replies": "0",
    "turn_bytes_deal_200_over_2": "1.5 or less",
    "rss_mb_10000_tables": "200 or less",
    "leaderboard_10x_growth": "2 or less",
    "moves_vs_rlcard": "2.5 or more",
    "deadwood_vs_openspiel_one_call": "1 or more",
    "offers_worst_ms": "50 or less",
    "arrangement_mean_ms": "5 or less",
    "arrangement_worst_ms": "50 or less",
    "arrangements_wrong": "0",
    "pairing_128_seconds": "1 or less",
}

Part = Callable[[bool], Report]
"""Measures something, given whether to be quick."""


def _live(measure: Callable[[bool], Coroutine[None, None, Report]]) -> Part:
    return lambda quick: asyncio.run(measure(quick))


def _in_process(name: str) -> Part:
    """A part that needs no running bot. It has one size only, and its peers are imported only for it."""

    def measure(quick: bool) -> Report:
        found = import_module(f"tools.benchmarks.{name}").measure()
        return {key: found.pop(key) for key in TARGETS if key in found} | {name: found}

    return measure


PARTS = {
    "clicks": _live(clicks.measure),
    "calls": _live(calls.measure),
    "load": _live(load.measure),
    "load10x": _live(load.measure_tenfold),
    "held": _live(load.measure_most),
    "daily": _live(daily.measure),
    "writes": _live(writes.measure),
    "memory": _live(memory.measure),
    "leaderboard": _in_process("leaderboard"),
    "engine": _in_process("engine"),
    "offers": _in_process("offers"),
    "arrangement": _in_process("arrangement"),
    "pairing": _in_process("pairing"),
}


def _hardware() -> Report:
    info = Path("/proc/cpuinfo")
    model = info.exists() and re.search(r"model name\s*: (.*)", info.read_text())
    return {
        "cpu": model[1] if model else platform.processor(),
        "cores": os.cpu_count(),
        "memory_gb": round(psutil.virtual_memory().total / 2**30, 1),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
    }


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--quick", is_flag=True, help="Smaller runs, written to build/bench-quick.json.")
def main(parts: tuple[str, ...], quick: bool) -> None:
    """Run every part, or run those named and keep the file's other figures."""
    BUILD.mkdir(exist_ok=True)
    path = BUILD / ("bench-quick.json" if quick else "bench.json")
    found = dict.fromkeys(TARGETS) | (json.loads(path.read_text()) if parts and path.exists() else {})
    found["hardware"] = _hardware()
    for name in parts or PARTS:
        click.echo(f"Measuring {name}", err=True)
        found |= PARTS[name](quick)
        path.write_text(json.dumps(found, indent=2) + "\n")
    for key, target in TARGETS.items():
        click.echo(f"{key:32} {'-' if found[key] is None else found[key]:>8}   target: {target}")
    click.echo(f"Details are in {path}.")


if __name__ == "__main__":
    main()
