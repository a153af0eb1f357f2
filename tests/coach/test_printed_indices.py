"""What the page of indices prints, read as a player reads it, against the hint."""

import html
import itertools
import re
from dataclasses import replace
from random import Random

import pytest

from blackjack import house_rules
from blackjack.counting.count import COUNTS
from blackjack.odds.chart import row_of
from blackjack.odds.decision import Decision
from blackjack.rules import CASINO
from coach.models import StoredChart
from coach.strategy.charts import cell_key, spot_name
from game.house_wording import PRESETS
from game.wording import ACTIONS
from tests.support.player import JSON

pytestmark = pytest.mark.django_db

RANKS = "A234567890"
BY_KEY = {words.key: action for action, words in ACTIONS.items()}
BY_VERB = {words.name.lower(): action for action, words in ACTIONS.items()}


def drawn(seed):
    rng = Random(seed)
    fields = {name: rng.choice(choices) for name, choices in house_rules.FIELDS.items()}
    return house_rules.from_fields(
        fields | {"surrender": ""} if fields["hole"] == "none" else fields
    )


def by_cell(text, count):
    """A cell is a play, or indices such as "H/S +2"."""
    play = BY_KEY[text[0]]
    for above, at in re.findall(r"/(\w) ([+-]?\d+)", text):
        play = BY_KEY[above] if count >= int(at) else play
    return play


def by_rule(rule, count):
    for part in rule.split(", "):
        numbers = [int(n) for n in re.findall(r"[+-]?\d+", part)]
        if part.startswith("else"):
            return BY_VERB[part.split()[1]]
        low, high = (
            -99 if "or less" in part else numbers[0],
            99 if "or more" in part else numbers[-1],
        )
        if low <= count <= high:
            return BY_VERB[part.split()[0]]
    raise AssertionError(f"“{rule}” says nothing of {count}.")


@pytest.mark.parametrize(
    "rules",
    [CASINO, *(preset.rules for preset in PRESETS), *map(drawn, range(8))],
    ids=lambda rules: "-".join(map(str, house_rules.to_fields(rules).values())),
)
def test_every_cell_and_rule_is_the_hints_play_at_every_count(client, rules):
    page = client.get("/strategy/indices/", house_rules.to_fields(rules)).text.replace("−", "-")
    cells = {
        key: re.sub(r"<.*?>", "", text)
        for key, text in re.findall(r'cell=([\w-]+)#cell"[^>]*>(.*?)</a>', page)
    }
    listed = set(re.findall(r"<li><b>(.*?):</b> (.*?)</li>", html.unescape(page)))
    hilo, tried = StoredChart.objects.hilo(rules), set()
    for *hand, up in itertools.product(RANKS, repeat=3):
        decision = Decision.for_hand(rules, hand, up)
        spot = row_of(decision), decision.up
        if decision.natural or spot in tried:
            continue
        tried.add(spot)
        hints = [hilo.play(decision, count) for count in COUNTS]
        assert [by_cell(cells[cell_key(*spot)], count) for count in COUNTS] == hints, spot
        for words in (words for name, words in listed if name == spot_name(*spot)):
            rule, _, lacking = words.partition(", when you can't ")
            allowed = tuple(a for a in decision.actions if a not in lacking.split(" or "))
            hints = [hilo.play(replace(decision, actions=allowed), count) for count in COUNTS]
            assert [by_rule(rule, count) for count in COUNTS] == hints, (spot, words)
    assert len(tried) > 300
    assert len(listed) > 60


def test_a_play_that_changes_twice_has_a_range(client):
    game = next(preset.fields for preset in PRESETS if preset.name == "Double deck")
    page = client.get("/strategy/indices/", game).text
    assert "3s against 2:</b> split at −7 or less, hit from −6 to −2, split at −1 or more" in page
    indices = client.get("/strategy/indices/", game, headers=JSON).json()["indices"]
    threes = [i for i in indices if (i["hand"], i["dealer"]) == ("pair 3", "2")]
    assert {(i["action"], i["at"], i["until"]) for i in threes} == {
        ("hit", -6, -2),
        ("split", -1, None),
    }


def test_one_deck_is_dealt_as_far_on_every_page_and_its_table_says_that_it_may_stop_short(client):
    for path in ("/strategy/", "/strategy/counting/"):
        assert set(re.findall(r"(\d+)% dealt", client.get(path, {"decks": 1}).text)) == {"75"}
    for decks, stops_short in ((1, True), (2, False)):
        client.post("/tables/", {"decks": decks})
        assert ("75% dealt, or less" in client.get("/play/", follow=True).text) is stops_short
