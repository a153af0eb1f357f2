"""Optional accounts, which keep a player's game on every device."""
