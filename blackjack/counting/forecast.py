"""How often each true count comes and what it wins, without dealing a card. See docs/methods.md."""

import functools

import numpy as np

from blackjack.counting.count import COUNTS
from blackjack.counting.indices import HiLo
from blackjack.counting.plays import plays_of
from blackjack.counting.results import Results, results
from blackjack.counting.shoe import shoe_of
from blackjack.counting.starts import starts
from blackjack.counting.worth import ByCount
from blackjack.odds.draws import Floats
from blackjack.rules import Rules


class Forecast:
    """For one game and one strategy. The work is done once, for every depth of cut."""

    def __init__(self, hilo: HiLo, best: int | None) -> None:
        """`best` is as for `plays_of`."""
        self._rules, self._plays = hilo.rules, plays_of(hilo, best)
        self.results: Results = results(hilo, self._plays)

    @functools.cached_property
    def _starts(self) -> Floats:
        return starts(self._rules, self._plays)

    def by_count(self, rules: Rules) -> ByCount:
        """For its own game, cut as in `rules`."""
        dealt = slice(rules.shoe_size - rules.retire_at)
        places, rounds = shoe_of(rules.decks).places[dealt].ravel(), self._starts[dealt]
        terms = (rounds, *(rounds * table[dealt] for table in self.results))
        return ByCount.of(*np.array([np.bincount(places, t.ravel(), len(COUNTS)) for t in terms]))
