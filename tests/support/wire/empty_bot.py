"""The least a discord.py bot can do with a click: the yardstick for reply times.

`/button` posts a button labelled "Press", ephemeral as a hand is; its handler makes one trivial edit.
"""

import os

import discord
from discord.ext import commands


class Press(discord.ui.View):
    def __init__(self):
        super().__init__(timeout=None)

    @discord.ui.button(label="Press", custom_id="press")
    async def press(self, interaction, button):
        await interaction.response.edit_message(content="Pressed")


@discord.app_commands.command(description="Post a button")
async def button(interaction: discord.Interaction):
    view = Press()
    view.stop()  # A stopped view is drawn but not stored; the one added at start-up takes every click.
    await interaction.response.send_message("Ready", view=view, ephemeral=True)


class EmptyBot(commands.AutoShardedBot):
    async def setup_hook(self):
        self.add_view(Press())
        self.tree.add_command(button)
        await self.tree.sync()


def main():
    intents = discord.Intents(guilds=True, guild_messages=True)
    EmptyBot(commands.when_mentioned, intents=intents, max_messages=None).run(os.environ["DISCORD_TOKEN"])
