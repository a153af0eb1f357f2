"""Learning basic strategy: the plays, the drill, the test, and the map of what is known."""
