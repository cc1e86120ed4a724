"""Finished matches, and the ratings, leaderboards and statistics that are counted from them."""
