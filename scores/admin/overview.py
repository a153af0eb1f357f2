"""Figures for the admin's overview, all from the tally."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from blackjack.round import Winner
from blackjack.rules import PLACES
from scores.models import Tally

DAYS = 30


def figures() -> dict[str, Any]:
    wins, days = (Tally.objects.counts(group, backlog="skip") for group in ("wins", "days"))
    tables = []
    for table in (*PLACES, ""):
        counts = [wins[f"{table}:{w}"] for w in (Winner.PLAYER, Winner.DEALER, Winner.TIE)]
        if rounds := sum(counts):
            shares = [(count, 100 * count / rounds) for count in counts]
            tables.append((table.title() or "No table given", rounds, shares))
    dates = [timezone.now().date() - timedelta(days=ago) for ago in range(DAYS)]
    per_day = [(date, days[date.isoformat()]) for date in dates]
    return {
        "total": wins.total(),
        "tables": tables,
        "days": per_day,
        "busiest": max(count for _, count in per_day) or 1,
    }
