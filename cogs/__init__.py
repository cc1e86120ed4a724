"""Slash commands, one cog an audience. They keep no state and no SQL."""
