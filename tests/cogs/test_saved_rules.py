"""House rules that an admin saves under a name, and that anyone may then type."""

import pytest

from bot.store import settings
from bot.store.settings import SavedRules, ServerSettings
from bot.ui.input.saved_rules import split
from tests.support.messages import selects, text_of


@pytest.fixture
def boss(club):
    return club.member("Boss", manage_guild=True)


async def test_a_set_brings_its_game_overrides_the_defaults_and_takes_further_rules(club, boss):
    await boss.slash("rummy-admin rules", game="gin", rules="box=0")
    await boss.slash("rummy-admin rules", game="gin", rules="knock=5 deals=3", name="Grandma’s *way*")
    await club.restart()
    assert (
        "is a set for Gin Rummy"
        in (await boss.slash("rummy new", game="500", rules="Grandma's *way*")).content
    )
    await boss.slash("rummy new", rules="grandmas *WAY*, gin=20", target=60)
    rules = club.table.state.rules
    assert (club.table.state.game, rules.knock, rules.gin, rules.box) == ("gin", 5, 20, 25)
    assert (rules.target, rules.deals) == (60, 0)


async def test_sets_are_suggested_and_a_suggestion_reads_back(club, boss):
    await boss.slash("rummy-admin rules", game="oklahoma", rules="box=0", name="Friday")
    for command in ("rummy new", "tournament new", "rummy-admin rules"):
        assert "Friday (Oklahoma Gin)" in dict(await boss.suggestions(command, "rules", "fri"))
    assert "Friday (Oklahoma Gin)" not in dict(await boss.suggestions("rummy new", "rules", game="500"))
    assert await boss.suggestions("rummy-admin rules", "name") == [("Friday", "Friday")]
    (longer, _), *_ = await boss.suggestions("rummy new", "rules", "Friday (Oklahoma Gin), no big")
    await boss.slash("rummy new", rules=longer)
    assert (club.table.state.game, club.table.state.rules.box, club.table.state.rules.big_gin) == (
        "oklahoma",
        0,
        0,
    )


async def test_a_set_is_replaced_and_deleted_with_its_old_rules_told(club, boss):
    first = await boss.slash("rummy-admin rules", game="gin", rules="knock=5", name="@everyone _x_")
    assert "\\_x\\_" in text_of(first)
    second = await boss.slash("rummy-admin rules", rules="box=0", name="@EVERYONE _x_")
    assert "Gin Rummy `knock=5`" in second.content
    assert "replaced or deleted" in (await boss.tap("Delete this set", first)).content
    await boss.choose("Saved sets", "@EVERYONE _x_", message=await boss.slash("rummy-admin rules"))
    gone = await boss.tap("Delete this set")
    assert "`box=0`" in gone.content
    assert "@EVERYONE" not in gone.content
    assert "Saved sets" not in selects(gone)


async def test_names_that_read_as_rules_and_a_twenty_sixth_set_are_refused(club, boss):
    for name in ("Aces high", "Canasta"):
        assert "read as a rule or as a game" in (await boss.slash("rummy-admin rules", name=name)).content
    full = ServerSettings(saved=tuple(SavedRules(n, f"Set {n}", "gin", {}) for n in range(25)), sets_saved=25)
    await club.database.write(lambda db: settings.change(db, club.guild.id, lambda _: full))
    assert "25 sets at most" in (await boss.slash("rummy-admin rules", name="One more")).content
    assert "replaces" in (await boss.slash("rummy-admin rules", name="set 3", rules="box=0")).content


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("no jokers", None),
        ("No, jokers", ("No", "jokers")),
        ("house rules aces high", ("House rules", "aces high")),
        ("Mum, Dad", ("Mum, Dad", "")),
        ("mum wrap", ("Mum", "wrap")),
        ("Mummy", None),
    ],
)
def test_a_name_is_never_taken_from_the_words_of_a_rule(text, read):
    saved = [SavedRules(0, name, "rummy", {}) for name in ("No", "House rules", "Mum", "Mum, Dad")]
    found = split(saved, text, "en")
    assert (found and (found[0].name, found[1])) == read
