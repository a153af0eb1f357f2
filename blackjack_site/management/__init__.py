# Caches and short-lived state. The tally and the review's totals depend on marks that rounds carry
# outside their fields, so they can't be restored beside them, and are worked out again.
DERIVED_MODELS = (
    "scores.tally",
    "scores.selection",
    "scores.checkpoint",
    "coach.totals",
    "coach.storedchart",
    "blackjack_site.counter",
    "sessions.session",
)
