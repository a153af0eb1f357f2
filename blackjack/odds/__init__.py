"""Exact expected values, from the cards that the player has not seen. See docs/methods.md."""
