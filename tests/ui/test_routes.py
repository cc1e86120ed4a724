"""Button ids are built and read by the same routes."""

import pytest

from bot.tables.refusals import TableReason
from bot.ui import routes
from tests.support.positions import refused


@pytest.mark.parametrize(
    ("route", "custom_id"),
    [
        (routes.Practice(), "rummy:practice"),
        (routes.Rules(), "rummy:rules"),
        (routes.Rules("500"), "rummy:rules:500"),
        (routes.PlayMove(6, 33, "layoff 8h on 2"), "rummy:move:6:33:layoff 8h on 2"),
        (routes.Vote(6, 2, False), "rummy:vote:6:2:0"),
        (routes.Leaderboard("gin", "wins", "3", True, 0), "rummy:board:gin:wins:3:1:0"),
        (routes.Stats(2**63 - 1, "gin"), "rummy:stats:9223372036854775807:gin"),
    ],
)
def test_an_id_reads_back_as_its_route(route, custom_id):
    assert (route.id, routes.parse(custom_id)) == (custom_id, route)


@pytest.mark.parametrize(
    "custom_id",
    [
        "",
        "rummy",
        "other:join:1",
        "rummy:jion:1",
        "rummy:join",
        "rummy:join:x",
        "rummy:join:1:2",
        "rummy:prefer:x:on",
    ],
)
def test_an_id_that_is_no_route_is_refused(custom_id):
    with refused(TableReason.UNKNOWN_BUTTON):
        routes.parse(custom_id)
