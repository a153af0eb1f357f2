"""Lessons, the drill and the readiness test. Nothing here touches the chips or the tally."""
