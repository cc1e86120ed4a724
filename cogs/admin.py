"""/rummy-admin. Discord hides it from those without Manage Server, and each action checks again."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.store.settings import Pace
from bot.ui.actions import admin_roles, admin_rules, admin_scores, admin_settings, selftest
from bot.ui.commands import BaseCog, game_choices, language_choices, pace_choices
from bot.ui.context import answer
from bot.ui.input import autocomplete
from bot.ui.input.saved_rules import NAME_LIMIT
from bot.ui.services import BaseBot

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.ForumChannel


class Admin(BaseCog):
    admin = app_commands.Group(
        name="rummy-admin", description="…", default_permissions=discord.Permissions(manage_guild=True)
    )

    @admin.command()
    @app_commands.choices(game=game_choices(), pace=pace_choices(), language=language_choices())
    @app_commands.autocomplete(time_zone=autocomplete.time_zone)
    async def settings(
        self,
        interaction: Interaction,
        game: str | None = None,
        pace: Pace | None = None,
        threads: bool | None = None,
        ping_role: discord.Role | None = None,
        champion_role: discord.Role | None = None,
        language: str | None = None,
        time_zone: Range[str, 1, 100] | None = None,
        daily_channel: discord.TextChannel | None = None,
    ) -> None:
        await answer(
            interaction,
            admin_settings.settings,
            game,
            pace,
            threads,
            ping_role,
            champion_role,
            language,
            time_zone,
            daily_channel,
        )

    @admin.command()
    @app_commands.choices(game=game_choices())
    @app_commands.autocomplete(rules=autocomplete.house_rules, name=autocomplete.saved_name)
    async def rules(
        self,
        interaction: Interaction,
        game: str | None = None,
        rules: str = "",
        name: Range[str, 1, NAME_LIMIT] | None = None,
    ) -> None:
        await answer(interaction, admin_rules.typed_rules, game, rules, name)

    @admin.command()
    async def channels(
        self, interaction: Interaction, allow: Channel | None = None, remove: Channel | None = None
    ) -> None:
        await answer(
            interaction, admin_settings.channels, remove.id if remove else None, allow.id if allow else None
        )

    @admin.command()
    async def tables(self, interaction: Interaction) -> None:
        await answer(interaction, admin_settings.tables)

    @admin.command()
    async def void(self, interaction: Interaction, match: Range[int, 1]) -> None:
        await answer(interaction, admin_scores.ask_to_void, match)

    @admin.command()
    @app_commands.autocomplete(member=autocomplete.listed_members)
    async def hide(self, interaction: Interaction, member: str) -> None:
        await answer(interaction, admin_scores.hide, member, True)

    @admin.command()
    @app_commands.autocomplete(member=autocomplete.hidden_members)
    async def unhide(self, interaction: Interaction, member: str) -> None:
        await answer(interaction, admin_scores.hide, member, False)

    @admin.command()
    async def season(self, interaction: Interaction) -> None:
        await answer(interaction, admin_scores.ask_for_season)

    @admin.command()
    async def export(self, interaction: Interaction) -> None:
        await answer(interaction, admin_scores.export)

    @admin.command(name="selftest")
    async def self_test(self, interaction: Interaction) -> None:
        await answer(interaction, selftest.start)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        await admin_roles.note_hidden_channel(self.bot.services.store, before, after)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Admin(bot))
