"""Deal many rounds on every core, and add them up."""

import itertools
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np

from blackjack.cards import DECK, points
from blackjack.counting.indices import hilo_of
from blackjack.counting.plays import Plays, plays_of
from blackjack.counting.worth import ByCount
from blackjack.odds.draws import Ints
from blackjack.rules import BLACKJACK, MAX_HANDS, Rules
from blackjack.simulation import kernel
from blackjack.simulation.options import Options, Simulation

# The rounds are dealt in batches of this many, each with a seed of its own, so that the result
# doesn't depend on which thread deals which.
BATCH = 500_000


def progress(options: Options, jobs: int | None = None) -> Iterator[Simulation]:
    """The result so far, after each batch."""
    rules, jobs = options.rules, jobs or numba.get_num_threads()
    table = table_of(rules, plays_of(hilo_of(rules), options.best), options.tags, options.others)

    def deal(first: int) -> Ints:
        (seed,) = np.random.SeedSequence([options.seed, first]).generate_state(1, np.uint64)
        return kernel.play(table, new_shoe(rules), seed, min(BATCH, options.rounds - first))

    total = np.zeros(kernel.TALLY, np.int64)
    with ThreadPoolExecutor(jobs) as pool:
        # Only a few batches wait at a time. `pool.map` would queue them all, and fill the memory.
        begun = (pool.submit(deal, first) for first in range(0, options.rounds, BATCH))
        waiting = deque(itertools.islice(begun, 2 * jobs))
        while waiting:
            total += waiting.popleft().result()
            waiting.extend(itertools.islice(begun, 1))
            rounds, net, squared = total
            counts = ByCount.of(rounds, net / kernel.BET, squared / kernel.BET**2)
            yield Simulation.of(counts, options.ramp, int(rounds.sum()))


def finished(options: Options, jobs: int | None = None) -> Simulation:
    return deque(progress(options, jobs), maxlen=1).pop()


def table_of(rules: Rules, plays: Plays, tags: Sequence[float], others: int) -> kernel.Table:
    return kernel.Table(
        rules.shoe_size,
        rules.retire_at,
        seats=others + 1,
        hole_card=rules.hole_card,
        natural_pays=int(kernel.BET * (rules.natural_pays or 1)),
        tags=np.array([0, *tags], float),
        plays=plays,
    )


def new_shoe(rules: Rules) -> kernel.Cards:
    """With room after it for the discards, and for any round to run on into."""
    spare = rules.shoe_size + (rules.most_seats * MAX_HANDS + 1) * BLACKJACK
    return np.array([*map(points, DECK)] * rules.decks + [10] * spare, np.uint8)
