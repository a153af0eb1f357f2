"""Hi-Lo: the time that indices and a forecast take, and the planner against the simulator."""

import itertools
import statistics
from functools import partial

from benchmarks import report
from blackjack import house_rules
from blackjack.counting.forecast import Forecast
from blackjack.counting.indices import HiLo
from blackjack.counting.plan import CLOSE, CLOSE_TO_LOWEST, Plan
from blackjack.counting.ramp import USUAL, Ramp
from blackjack.counting.worth import ByCount, Worth
from blackjack.odds.chart import basic_strategy
from blackjack.rules import Rules
from blackjack.simulation import run as simulator
from blackjack.simulation.options import Options
from game.house_wording import full_title

_ROUNDS = 200_000_000
_DECKS, _DEPTHS = (1, 2, 4, 6, 8), (50, 75, 90)
# Besides that grid of the Casino's rules with every index: fields, and how many indices.
_Game = tuple[dict[str, object], int | None]
_OTHER_GAMES: list[_Game] = [
    ({"decks": 2, "soft17": "hit", "surrender": "none", "dealt": 65}, None),
    ({"decks": 1, "soft17": "hit", "blackjack": "6:5", "das": "no", "surrender": "none"}, None),
    ({"decks": 1, "soft17": "hit", "double": "10-11", "hands": 2, "dealt": 60}, 0),
    ({"decks": 1, "soft17": "hit", "hole": "none", "blackjack": "1:1", "dealt": 90}, None),
    ({"decks": 3, "hole": "none", "double": "9-11", "dealt": 83}, 10),
    ({"decks": 5, "soft17": "hit", "rsa": "yes", "hands": 3, "dealt": 80}, 20),
    ({"decks": 7, "blackjack": "1:1", "dealt": 70}, 0),
]
_RAMPS = (USUAL, Ramp((10,) * 7), Ramp((5, 25, 50, 100, 150, 200, 200)), USUAL._replace(sit_out=0))


def run() -> None:
    print("Hi-Lo")
    _times()
    print(f"The planner against {_ROUNDS:,} simulated rounds of each game, with the usual ramp")
    grid = itertools.product(_DECKS, _DEPTHS)
    games: list[_Game] = [({"decks": decks, "dealt": dealt}, None) for decks, dealt in grid]
    pairs = [
        pair
        for seed, (fields, best) in enumerate(games + _OTHER_GAMES)
        for pair in _compare(house_rules.game(fields), best, seed)
    ]
    ranges = sum(bool(plan.win_range) for plan, _ in pairs)
    detail = f"the worst of {len(pairs)} games and ramps; {ranges} are ranges"
    report.ratio("standard errors beyond what is said", max(map(_beyond, pairs)), detail, most=3)
    worst = max(abs(plan.deviation / dealt.deviation - 1) for plan, dealt in pairs)
    report.ratio("the deviation: % out", 100 * worst, "at worst", most=5)


def _times() -> None:
    turns = []
    for decks in range(1, 9):
        rules = house_rules.from_fields({"decks": decks, "hands": 3})
        works = (
            partial(basic_strategy.__wrapped__, rules),
            partial(_indices, rules),
            partial(_forecast, HiLo(rules)),
        )
        turns.append([statistics.median(report.timed(work) for _ in range(5)) for work in works])
    for n, name in enumerate(("new indices", "a new forecast"), 1):
        ratios = [times[n] / times[0] for times in turns]
        detail = f"the worst of 1 to 8 decks; the median {statistics.median(ratios):.2f}"
        report.ratio(f"{name}, against the chart", max(ratios), detail, most=5)


def _indices(rules: Rules) -> object:
    return HiLo(rules, basic_strategy.__wrapped__).indices


def _forecast(hilo: HiLo) -> ByCount:
    return Forecast(hilo, None).by_count(hilo.rules)


def _compare(rules: Rules, best: int | None, seed: int) -> list[tuple[Plan, Worth]]:
    """The same rounds serve every ramp."""
    said = Forecast(HiLo(rules), best).by_count(rules)
    dealt = simulator.finished(Options(rules, USUAL, best, rounds=_ROUNDS, seed=seed)).by_count
    pairs = [(Plan.of(rules, said, ramp), dealt.worth(ramp)) for ramp in _RAMPS]
    plan, found = pairs[0]
    win = "{:.1f} to {:.1f}".format(*plan.win_range) if plan.win_range else f"{plan.win:.1f}"
    name = f"{full_title(rules)}; indices: {'all' if best is None else best}"
    print(f"  {win:>14} against {found.win:6.1f} ± {_error(found):.1f}  {name}", flush=True)
    return pairs


def _error(dealt: Worth) -> float:
    return dealt.after(_ROUNDS)[1] / (_ROUNDS / 100)


def _beyond(pair: tuple[Plan, Worth]) -> float:
    """How far the simulator is outside the plan's range, or a single figure's tolerance."""
    plan, dealt = pair
    allowed = max(CLOSE * abs(dealt.win), CLOSE_TO_LOWEST * plan.ramp.lowest)
    low, high = plan.win_range or (plan.win - allowed, plan.win + allowed)
    return max(low - dealt.win, dealt.win - high, 0) / _error(dealt)
