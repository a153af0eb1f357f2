"""Exact expected values, from the cards that the player has not seen. See docs/coach.md."""
