"""Screens: pure functions from what someone may know to what they see."""
