"""A Discord bot for playing Rummy and its family."""
