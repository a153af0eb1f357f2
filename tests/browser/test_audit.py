"""The shuffle's check, on generated sessions: no honest one fails, and no altered one passes."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
from django.templatetags.static import static

from blackjack.cards import DECK
from blackjack.rules import TABLES
from game import deck_api, shoes
from tests.support.recording import HARMLESS, OTHERS, Recording

SCRIPT = Path(__file__).with_name("audit.js").read_text()
MODULES = ("table", "notebook", "verdicts", "audit")


@pytest.fixture
def audited(sit, db, settings, monkeypatch):
    rng = Random(20)
    settings.RATE_LIMITS, settings.DECK_SOURCE = False, "local"
    monkeypatch.setattr(shoes, "new_seed", lambda: rng.randbytes(32).hex())

    def api_that_sometimes_fails(decks):
        return tuple(rng.sample(DECK * decks, 52 * decks)) if rng.random() < 0.7 else None

    monkeypatch.setattr(deck_api, "shuffled", api_that_sometimes_fails)

    def audit(interruptions, sessions):
        recorded = [
            {"name": table, "events": Recording(table, rng, interruptions, steps=50).events}
            for table in [*TABLES, "custom"] * (sessions // 5)
        ]
        page = sit().page
        page.goto("/tables/")
        urls = [static(f"js/fairness/{name}.js") for name in MODULES]
        results = page.evaluate(SCRIPT, [urls, recorded])
        assert [failure for result in results for failure in result["failures"]] == []
        assert [change for result in results for change in result["passed"]] == []
        for result in results:  # Filing old shoes away loses no round, and changes no verdict.
            assert sum(result["counts"].values()) == result["rounds"]
            assert result["counts"].get("pass", 0) == result["verified"]
        return [
            sum((Counter(each[part]) for each in results), Counter())
            for part in ("counts", "tried")
        ]

    return audit


def test_with_a_whole_record_every_finished_shoe_passes_and_no_change_to_it_does(audited):
    counts, tried = audited(HARMLESS, sessions=10)
    assert set(+counts) == {"pass", "live"}
    assert counts["pass"] > 100
    assert len(tried) == 14
    assert min(tried.values()) > 20


def test_no_interruption_is_a_failure(audited):
    counts, _ = audited(HARMLESS + OTHERS * 2, sessions=30)
    reasons = {"api", "api-failed", "no-seed", "unseen", "unanswered", "dropped"}
    assert set(+counts) >= {"pass", *reasons}
