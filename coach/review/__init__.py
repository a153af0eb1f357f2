"""A player's past rounds: their grades, totals and progress."""
