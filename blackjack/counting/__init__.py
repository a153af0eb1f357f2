"""Hi-Lo: the count, the indices, bet ramps, and what they are worth. See docs/methods.md."""
