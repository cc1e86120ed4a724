"""The optional endpoint for health checks and Prometheus. It tells counts, never names, ids or cards."""

import errno
import os
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from itertools import accumulate

from aiohttp import web
from prometheus_client import CollectorRegistry, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.exposition import choose_encoder
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from bot.app import RummyBot
from bot.engine.refusals import Refusal
from bot.settings import StartupReason
from bot.ui.delivery.faults import Fault
from bot.ui.delivery.metrics import REPLY_BOUNDS
from bot.wording import say


def _connected(bot: RummyBot) -> bool:
    return sum(not shard.is_closed() for shard in bot.shards.values()) == bot.shard_count


class _BotCollector(Collector):
    """Reads the bot's own counts when asked, so that play pays nothing for being watched."""

    def __init__(self, bot: RummyBot) -> None:
        self._bot = bot

    def collect(self) -> Iterator[Metric]:
        bot, metrics = self._bot, self._bot.metrics
        yield GaugeMetricFamily("rummy_connected", say("monitor.connected"), _connected(bot))

        live = bot.services.registry.tables.values() if hasattr(bot, "services") else ()
        stages = Counter(str(table.state.stage) for table in live)
        tables = GaugeMetricFamily("rummy_tables", say("monitor.tables"), labels=["stage"])
        for stage in ("lobby", "playing", "paused"):
            tables.add_metric([stage], stages[stage])
        yield tables

        bands = list(zip(map(floatToGoString, REPLY_BOUNDS), accumulate(metrics.replies), strict=True))
        yield HistogramMetricFamily(
            "rummy_reply_seconds", say("monitor.replies"), bands, metrics.reply_seconds
        )
        yield CounterMetricFamily("rummy_missed_deadlines", say("monitor.missed"), metrics.missed_deadlines)

        errors = CounterMetricFamily("rummy_discord_errors", say("monitor.errors"), labels=["kind"])
        for fault in Fault:
            errors.add_metric([fault.name.lower()], metrics.faults[fault])
        yield errors


@asynccontextmanager
async def monitored(bot: RummyBot, host: str, port: int) -> AsyncIterator[None]:
    """Serve /health and /metrics on the bot's own event loop, so that a stuck bot fails its check."""
    registry = CollectorRegistry()
    registry.register(_BotCollector(bot))
    ProcessCollector(registry=registry)

    async def health(request: web.Request) -> web.Response:
        well = _connected(bot)
        text = say("monitor.well" if well else "monitor.disconnected")
        return web.Response(status=200 if well else 503, text=f"{text}\n")

    async def metrics(request: web.Request) -> web.Response:
        encode, kind = choose_encoder(request.headers.get("Accept", ""))
        return web.Response(body=encode(registry), headers={"Content-Type": kind})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            cause = os.strerror(error.errno or errno.EADDRNOTAVAIL).lower()
            raise Refusal(StartupReason.CANNOT_LISTEN, host=host, port=port, cause=cause) from None
        yield
    finally:
        await runner.cleanup()
