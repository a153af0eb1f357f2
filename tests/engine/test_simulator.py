"""The simulator's kernel states the rules again, so it is held to the engine."""

import math
from decimal import Decimal
from random import Random
from urllib.parse import parse_qsl

import numpy as np
import pytest

import blackjack
from blackjack import house_rules
from blackjack import round as engine
from blackjack.cards import count_by_value, rank_worth
from blackjack.counting.count import TAGS, Count, place
from blackjack.counting.indices import HiLo
from blackjack.counting.plays import plays_of
from blackjack.odds.decision import Decision, unseen_cards
from tests.support.cards import data, random_rules

pytest.importorskip("numba", reason="the simulate extra isn't installed")
from blackjack.simulation import kernel, run


def by_the_engine(rules, hilo, cards, seats):
    """Each round of the shoe: the last seat's count and net, and where the round ended."""
    start, size = 0, rules.shoe_size
    while size - start > rules.retire_at:
        gone = count_by_value(cards[:start])
        round_ = engine.deal_to(rules, cards[start:], [(10, Decimal(1000))] * seats)
        while not round_.over:
            round_ = round_.seen_from(round_.waiting_for[0])
            decision = Decision.in_round(round_, gone)
            if round_.own == seats - 1 and start + round_.drawn < size:
                action = hilo.play(decision, Count.of(decision.unseen).true)
            else:
                action = hilo.basic.play(decision)
            round_ = engine.act(round_, action)
        start += round_.drawn
        true = Count.of(unseen_cards(rules, gone=gone)).true
        yield [place(true), round_.seen_from(seats - 1).net, start]


def hold_to_engine(rules, seats, rng, rounds):
    """Gives how many shoes ran out."""
    hilo, size, ran_out = HiLo(rules), rules.shoe_size, 0
    table = run.table_of(rules, plays_of(hilo, None), TAGS, seats - 1)
    cards, scratch = run.new_shoe(rules), kernel.new_scratch(size)
    while rounds > 0:
        # Some shoes are partly sorted, for more pairs and resplits and for wilder counts.
        order = rng.choice((0, 0, 0.1, -0.3))
        cards[:size] = sorted(cards[:size].tolist(), key=lambda card: rng.random() + order * card)
        played = kernel.play_shoe(table, cards, np.array([rng.getrandbits(64)], np.uint64), scratch)
        log, ranks = scratch.log[:played].tolist(), [rank_worth(card) for card in cards.tolist()]
        assert log == list(by_the_engine(rules, hilo, ranks, seats))
        if log[-1][-1] > size:
            discards = log[-2][-1]
            assert sorted(ranks[size : size + discards]) == sorted(ranks[:discards])
            ran_out += 1
        rounds -= played
    return ran_out


@pytest.mark.parametrize("seed", range(12))
def test_each_round_is_the_engines(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    seats = rng.choice((1, rng.randint(1, rules.most_seats)))
    hold_to_engine(rules, seats, rng, rounds=2500 // seats)


@pytest.mark.parametrize("hole", ["peek", "none"])
def test_a_shoe_that_runs_out_goes_on_with_its_discards(hole):
    rules = blackjack.casino_rules(decks=1, dealt=90, hole=hole, rsa=True)
    assert hold_to_engine(rules, 2, Random(1), rounds=600) > 10


@pytest.mark.parametrize("case", data("simulations")["cases"], ids=lambda case: case["rules"])
def test_it_agrees_with_an_independent_simulator(case):
    rules = house_rules.from_fields(dict(parse_qsl(case["rules"])))
    found = blackjack.simulate(
        rules,
        rounds=20_000_000,
        bets=data("simulations")["bets"],
        indices="none",
        tags=case["tags"],
        others=case["others"],
    )
    assert abs(found.win - case["win"]) < 4 * math.hypot(found.win_error, case["win_error"])
    assert found.deviation == pytest.approx(case["deviation"], rel=0.005)
    flat = sum(at.share * at.edge for at in found.counts)
    error = math.hypot(case["flat_error"], *(at.share * at.edge_error for at in found.counts))
    assert abs(flat - case["flat_edge"]) < 4 * error
    high = sum(at.share for at in found.counts if at.count >= 2)
    assert high == pytest.approx(case["share_at_2_or_more"], abs=0.001)


def test_a_seed_gives_one_result_whatever_the_jobs():
    rules, rounds = blackjack.casino_rules(), 3 * run.BATCH + 7
    first, *others = (
        blackjack.simulate(rules, rounds=rounds, seed=seed, jobs=jobs)
        for seed, jobs in ((1, 1), (1, 3), (2, 1))
    )
    assert [each == first for each in others] == [True, False]
    assert first.rounds == rounds


def test_the_standard_error_is_the_spread_between_seeds():
    rules = blackjack.casino_rules()
    table = run.table_of(rules, plays_of(HiLo(rules), None), TAGS, 0)
    nets = [kernel.play(table, run.new_shoe(rules), np.uint64(n), 10_000)[1] for n in range(400)]
    said = blackjack.simulate(rules, rounds=10_000, bets=[kernel.BET] * 7).win_error
    assert np.sum(nets, axis=1).std() / 100 == pytest.approx(said, rel=0.1)
