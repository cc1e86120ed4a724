"""A Discord on 127.0.0.1, for a real bot process to connect to. Start here.

    async with LoopbackDiscord() as discord:
        channel, ann = discord.world.add_channel(), discord.add_user("Ann")
        async with BotProcess(discord, folder / "bot.log", env={"RUMMY_DATABASE": folder / "db"}) as bot:
            lobby = await ann.slash(channel, "rummy new", computers=1).result()
            discord.faults.add("callback", drop="after")
            started = await ann.click(lobby, "Start")
            await bot.restart()
        assert not discord.traffic.violations

It follows Discord's documentation and users' reports; it has not been compared with Discord itself.
"""

from contextlib import contextmanager

from aiohttp import web

from tests.support.wire.actors import User
from tests.support.wire.application import Application
from tests.support.wire.clock import Clock
from tests.support.wire.faults import Faults
from tests.support.wire.gateway import Gateway
from tests.support.wire.interactions import Interactions
from tests.support.wire.launch import AHEAD_EVENT, HELD_EVENT
from tests.support.wire.messages import Messages
from tests.support.wire.ratelimits import RateLimits
from tests.support.wire.rest import API, ROUTES, Rest
from tests.support.wire.traffic import Traffic
from tests.support.wire.world import World


class LoopbackDiscord:
    """The server, running inside `async with`. Each part is documented on its own class:

    world: guilds, channels, threads, permissions, deletions and outages.
    faults: failures on demand or at a rate, drawn from `seed`.
    traffic: the request log, counters, broken limits and missed deadlines.
    gateway: shards, and dropping connections.
    rate_limits, interactions: the limits and deadlines in force.
    messages: listeners for every post, edit and deletion.
    application: the synced commands and uploaded emojis.

    Time stands still here and for the bot's timers, so that no result depends on the machine's speed: a test
    moves it with `skip`, or lets it run. The benchmarks and the chaos run ask for `real_time`.

    With `refuse_old_edits` set, a channel edit of a message over an hour old gets 429 with code 30046.
    Uploaded bytes are not kept, and the CDN serves nothing. An exception in the server or in a listener is
    raised again on leaving the block.
    """

    def __init__(
        self,
        *,
        token="loopback-token",
        shards=1,
        rate_limits=True,
        real_time=False,
        deadline=3.0,
        seed=0,
        log_size=2000,
    ):
        guilds = {}
        self.token, self.url, self.api = token, "", ""
        self.refuse_old_edits = False
        self.bot_ahead, self.bot_held = 0.0, not real_time
        self.users = {}
        self.clock = clock = Clock(real_time)
        self.traffic = Traffic(log_size)
        self.faults = Faults(seed, list(ROUTES))
        self.rate_limits = RateLimits(rate_limits, clock)
        self.application = Application(clock)
        self.gateway = gateway = Gateway(token, shards, guilds)
        self.messages = Messages(clock, gateway, self.application.emojis)
        self.world = World(clock, gateway, self.messages, guilds)
        self.interactions = Interactions(clock, gateway, self.messages, self.traffic, deadline)
        self._rest = Rest(self)
        self._crash = None

    def add_user(self, name, **permissions):
        """A `User` with a member's everyday permissions and any given, as in `manage_guild=True`."""
        user = User(self, name, permissions)
        self.users[user.id] = user
        return user

    def age(self, seconds):
        """Make every existing token and message this much older. The bot's own clock does not move."""
        self.clock.skipped += seconds

    def skip(self, seconds):
        """Let this much time pass at once, for the bot's clocks and timers too."""
        self.age(seconds)
        self.bot_ahead += seconds
        self.gateway.broadcast(AHEAD_EVENT, self.bot_ahead)

    @contextmanager
    def time_running(self):
        """Let the bot's timers run in real time. Any may then fire, so assert only what must follow."""
        self._hold_bot(False)
        try:
            yield
        finally:
            self._hold_bot(True)

    def _hold_bot(self, held):
        self.bot_held = held
        self.gateway.broadcast(HELD_EVENT, held)

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._serve, access_log=None), shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.url, self.api = f"http://{address}", f"http://{address}{API}"
        self.gateway.url, self.messages.cdn = f"ws://{address}/", f"{self.url}/cdn"
        return self

    async def __aexit__(self, *exception):
        self.gateway.close()
        self.interactions.close()
        await self._runner.cleanup()
        if self._crash:
            raise self._crash

    async def _serve(self, request):
        try:
            return await (self.gateway if request.path == "/" else self._rest).serve(request)
        except (ConnectionError, web.HTTPException):
            return web.Response(status=400)  # A handshake that was cut short, or was not one.
        except Exception as error:
            self._crash = self._crash or error
            raise
