"""Advice on a hand in `odds`, and a player's own rounds in `review`."""
