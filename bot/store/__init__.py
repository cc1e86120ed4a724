"""SQLite: games in progress, results, and each server's and member's settings."""
