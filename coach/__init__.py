"""Hints, the calculator and the review of a player's own rounds."""
