"""The planner's engine: its forecast, its risks, and its choice of bets."""

import functools
import itertools
import math
import statistics
from dataclasses import replace
from random import Random
from urllib.parse import parse_qsl

import numpy as np
import pytest

import blackjack
from blackjack import house_rules
from blackjack.cards import DECK
from blackjack.counting.best_ramp import AMOUNTS, best_ramp
from blackjack.counting.count import COUNTS, Count, running_count
from blackjack.counting.forecast import Forecast
from blackjack.counting.indices import HiLo
from blackjack.counting.plan import can_be_beaten
from blackjack.counting.ramp import USUAL, Ramp, step
from blackjack.counting.shoe import shoe_of
from blackjack.counting.worth import Worth
from blackjack.rules import CASINO
from tests.support.cards import data


@functools.cache
def forecast(**fields):
    return Forecast(HiLo(house_rules.from_fields(fields)), None)


def counts(dealt=75, **fields):
    return forecast(**fields).by_count(house_rules.from_fields(fields | {"dealt": dealt}))


def test_the_running_count_is_distributed_as_in_shuffled_shoes():
    shoe, rng = shoe_of(2), Random(1)
    dealt = [rng.sample(DECK * 2, 61) for _ in range(6000)]
    running = [running_count(cards[:60]) for cards in dealt]
    assert shoe.chance[60] @ shoe.running**2 == pytest.approx(statistics.pvariance(running), 0.05)
    next_tags = [running_count(cards[60:]) for cards in dealt]
    tag = sum(tag * chance[60] for tag, chance in shoe.next_card.items())
    assert shoe.chance[60] @ (shoe.running * tag) == pytest.approx(
        statistics.covariance(running, next_tags), abs=0.15
    )


@pytest.mark.parametrize(
    ("fields", "dealt"),
    [
        ({}, 12.0),
        ({"decks": 2, "soft17": "hit", "surrender": "none", "dealt": 65}, 28.2),
        ({"decks": 1, "dealt": 50}, 47.3),
        ({"decks": 1}, 100.6),
    ],
)
def test_the_win_is_within_5_percent_of_an_independent_simulators(fields, dealt):
    """It dealt 60 million rounds of each game, with every index."""
    plan = blackjack.plan(house_rules.from_fields(fields))
    assert (plan.win, plan.win_range) == (pytest.approx(dealt, rel=0.05), None)


def test_without_indices_too():
    case = data("simulations")["cases"][0]
    plan = blackjack.plan(house_rules.from_fields(dict(parse_qsl(case["rules"]))), indices="none")
    assert plan.win == pytest.approx(case["win"], rel=0.05)
    assert plan.deviation == pytest.approx(case["deviation"], rel=0.01)
    high = sum(at.share for at in plan.counts if at.count >= 2)
    assert high == pytest.approx(case["share_at_2_or_more"], abs=0.001)


def test_more_indices_and_a_deeper_cut_win_more():
    rules = blackjack.casino_rules(decks=2)
    by_indices = [blackjack.plan(rules, indices=n).win for n in ("none", 1, 10, "all")]
    by_depth = [blackjack.plan(replace(rules, dealt=n)).win for n in (50, 65, 83, 90)]
    for wins in (by_indices, by_depth):
        assert all(less < more for less, more in itertools.pairwise(wins))


def test_a_small_win_from_large_bets_is_a_range():
    rules = blackjack.casino_rules(decks=1, blackjack="6:5", dealt=50)
    plan = blackjack.plan(rules, bets=(10, 10, 10, 10, 10, 100, 100))
    assert plan.win_range[0] < plan.win - 1 < plan.win + 1 < plan.win_range[1]


def test_where_rounds_run_out_of_cards_the_range_holds_the_simulators_figure():
    """It dealt 200 million rounds."""
    rules = blackjack.casino_rules(decks=1, dealt=90, soft17="hit", hole="none", blackjack="1:1")
    low, high = blackjack.plan(rules).win_range
    assert low < 35.9 - 0.6 < high


def test_the_edge_is_the_charts_off_the_top_and_rises_about_half_a_point_a_count():
    edge_at = forecast().results.edge_at
    assert edge_at(Count(0, 312)) == pytest.approx(blackjack.basic_strategy(CASINO).edge, abs=1e-4)
    assert edge_at(Count(6, 156)) - edge_at(Count(0, 156)) == pytest.approx(0.011, abs=0.001)
    assert edge_at(Count(0, 78)) > edge_at(Count(0, 312))
    assert edge_at(Count(-99, 100)) < 0 < edge_at(Count(99, 100))


def test_flat_bets_lose_a_ramp_wins_and_six_to_five_cannot_be_beaten():
    flat = counts().worth(Ramp((10,) * 7))
    assert (flat.win < 0, flat.ruin(10**6), flat.n0, flat.score) == (True, 1, None, None)
    assert can_be_beaten(counts())
    assert not can_be_beaten(counts(blackjack="6:5", soft17="hit", surrender="none"))


def test_sitting_out_is_a_bet_of_nothing_and_still_counts_as_a_round():
    by_bets, by_count = Ramp((0, 0, *USUAL.bets[2:])), USUAL._replace(sit_out=1)
    assert counts().worth(by_bets) == counts().worth(by_count)
    saved = -1000 * (counts().share * counts().edge)[COUNTS <= -1].sum()
    wins = [counts().worth(USUAL._replace(sit_out=n)).win for n in (None, -1)]
    assert wins[1] - wins[0] == pytest.approx(saved)


def test_ruin_n0_and_score_by_hand():
    found = Worth(win=10, deviation=250, counts=())
    assert (found.ruin(6250), found.n0, found.score) == pytest.approx((math.exp(-2), 62_500, 16))
    assert found.bankroll_for(math.exp(-2)) == pytest.approx(6250)
    assert found.ruin(6250, rounds=10**10) == pytest.approx(found.ruin(6250))


@pytest.mark.parametrize("win", [30, -30])
def test_a_trips_ruin_against_random_walks(win):
    steps = np.random.default_rng(1).normal(win / 100, 25, (4000, 2000))
    broke = (steps.cumsum(axis=1).min(axis=1) <= -1000).mean()
    assert Worth(win, 250, ()).ruin(1000, rounds=2000) == pytest.approx(broke, abs=0.025)


def test_a_long_losing_trip_on_a_large_bankroll_does_not_overflow():
    losing = Worth(-50, 115, ())
    assert [losing.ruin(10**7, rounds) for rounds in (100, 10**8)] == [0, 1]


@pytest.mark.parametrize("seed", range(25))
def test_the_best_ramp_is_the_best_of_all(seed):
    rng = Random(seed)
    found = counts(dealt=rng.choice((65, 75, 90)), decks=rng.choice((2, 6)))
    amounts = sorted(rng.sample(AMOUNTS[:30], 7))
    bankroll, spread = rng.choice((2000, 5000, 20_000)), rng.choice((4, 8, 12, 30))
    risk, sit_out = rng.choice((0.01, 0.05, 0.3)), rng.choice((None, None, -1, 1))

    def is_allowed(bets):
        made = {bets[step(count)] for count in COUNTS if sit_out is None or count > sit_out}
        return max(made) <= spread * min(made)

    every = filter(is_allowed, itertools.combinations_with_replacement(amounts, 7))
    worths = (found.worth(Ramp(bets, sit_out)) for bets in every)
    most = max((each.win for each in worths if each.ruin(bankroll) <= risk), default=None)
    choose = functools.partial(best_ramp, found, spread=spread, sit_out=sit_out, amounts=amounts)
    if most is None:
        with pytest.raises(ValueError, match=r"too small|No ramp"):
            choose(bankroll=bankroll, risk=risk)
    else:
        chosen = choose(bankroll=bankroll, risk=risk)
        assert is_allowed(chosen.bets)
        assert found.worth(chosen).win == pytest.approx(most)


@pytest.mark.parametrize(
    ("bets", "scaled"),
    [
        ((0, 25, 50, 100, 150, 200, 250), (0, 25, 50, 100, 150, 200, 250)),
        ((0, 25, 50, 100, 200, 300, 600), (0, 5, 10, 20, 40, 60, 120)),
        ((1, 1000, 2000, 4000, 8000, 50_000, 100_000), (1, 2, 4, 8, 16, 100, 200)),
    ],
)
def test_a_ramp_is_scaled_to_a_tables_chips_only_if_need_be(bets, scaled):
    assert Ramp(bets, -1).for_a_table() == Ramp(scaled, -1)
