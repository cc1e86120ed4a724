"""Lobbies, live tables and turn clocks. This layer knows ids, but not Discord."""
