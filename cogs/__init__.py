"""The slash commands and event listeners. Cogs keep no state and no SQL."""
