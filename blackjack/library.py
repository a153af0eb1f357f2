"""The functions of docs/library.md. They check what a program passes, and call the engine."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Literal

from blackjack import house_rules
from blackjack import round as engine
from blackjack.cards import Card, parse_card, parse_cards
from blackjack.counting.best_ramp import best_ramp
from blackjack.counting.count import TAGS
from blackjack.counting.forecast import Forecast
from blackjack.counting.indices import Index, hilo_of
from blackjack.counting.plan import Plan
from blackjack.counting.ramp import USUAL, Ramp
from blackjack.counting.worth import ByCount
from blackjack.odds import chart
from blackjack.odds.decision import NONE_GONE
from blackjack.odds.given import decision_from
from blackjack.odds.values import expected_values
from blackjack.round import Round
from blackjack.rules import CASINO, MAX_BET, Action, Rules
from blackjack.simulation.options import Options, Simulation, usual_indices

# Such as "10 6" or "KH, QC", or the cards one by one.
Cards = str | int | Iterable[str | int]
# Or how many of the most valuable.
Indices = Literal["all", "none"] | int

_CHIPS_TO_SPARE = Decimal(100 * MAX_BET)


def casino_rules(
    *,
    decks: int = 6,
    soft17: Literal["stand", "hit"] = "stand",
    blackjack: Literal["3:2", "6:5", "1:1"] = "3:2",
    double: Literal["any", "9-11", "10-11"] = "any",
    das: bool = True,
    hands: int = 4,
    rsa: bool = False,
    surrender: Literal["late", "none"] | bool | None = None,
    hole: Literal["peek", "none"] = "peek",
    dealt: int = 75,
) -> Rules:
    """The Casino's game, with these changes. It has late surrender if it has a hole card."""
    named = {"soft17": soft17, "blackjack": blackjack, "double": double, "hole": hole}
    numbers = {"decks": decks, "hands": hands, "dealt": dealt}
    return house_rules.game(
        {name: str(value) for name, value in (*named.items(), *numbers.items())}
        | {"das": _word(das, "yes", "no"), "rsa": _word(rsa, "yes", "no")}
        | {"surrender": _word(surrender, "late", "none")}
    )


def deal(rules: Rules, shoe: Cards, *, bet: int = 1) -> Round:
    """Start a round from the top of `shoe`."""
    if bet % 1:
        raise ValueError("bet must be a whole number.")
    return engine.deal(rules, _cards(shoe), bet, _CHIPS_TO_SPARE)


def act(round_: Round, action: Action | str) -> Round:
    """The round after that action. `round_` is unchanged."""
    word = action.strip().lower()
    return engine.act(round_, Action.STAY if word == "stand" else Action(word))


def action_values(
    rules: Rules, hand: Cards, up: Cards = "", *, seen: Cards = ""
) -> dict[Action, float]:
    """Each legal action's expected gain on a bet of 1, the best first."""
    held, shown = _cards(hand), _cards(up)
    if len(held) < 2 or len(shown) != rules.up_card:
        raise ValueError(
            f"hand needs two cards or more, and up {'one' if rules.up_card else 'none'}."
        )
    values = expected_values(decision_from(rules, held, shown, _cards(seen))).ev
    return dict(sorted(values.items(), key=lambda item: -item[1]))


def basic_strategy(rules: Rules) -> chart.Chart:
    """The chart for a full shoe, with its house edge."""
    return chart.basic_strategy(replace(rules, dealt=0), NONE_GONE)


def hilo_indices(rules: Rules) -> list[Index]:
    """The most valuable first."""
    return list(hilo_of(_any_cut(rules)).indices)


def plan(
    rules: Rules,
    *,
    bets: Sequence[int] = USUAL.bets,
    sit_out: int | None = None,
    indices: Indices = "all",
) -> Plan:
    """What those bets win with Hi-Lo. There is one for each true count from 0 to +6."""
    ramp = Ramp(tuple(bets), sit_out).checked()
    return Plan.of(rules, _by_count(rules, indices), ramp)


def best_plan(
    rules: Rules,
    *,
    bankroll: float,
    spread: float,
    risk: float,
    sit_out: int | None = None,
    indices: Indices = "all",
) -> Plan:
    """The bets that win most, with at most a `risk` chance of ever losing the bankroll."""
    if not (bankroll > 0 and spread >= 1 and 0 < risk < 1):
        raise ValueError("bankroll must be over 0, spread 1 or more, and risk between 0 and 1.")
    counts = _by_count(rules, indices)
    ramp = best_ramp(counts, bankroll=bankroll, spread=spread, risk=risk, sit_out=sit_out)
    return Plan.of(rules, counts, ramp)


def simulate(
    rules: Rules,
    *,
    rounds: int = 10**7,
    bets: Sequence[int] = USUAL.bets,
    sit_out: int | None = None,
    indices: Indices | None = None,
    tags: Sequence[float] = TAGS,
    others: int = 0,
    seed: int = 0,
    jobs: int | None = None,
) -> Simulation:
    """Deal the rounds. It needs the `simulate` extra. `indices` is "all" only with Hi-Lo's tags."""
    from blackjack.simulation import run

    best = _best(usual_indices(tuple(tags)) if indices is None else indices)
    if jobs is not None and jobs < 1:
        raise ValueError("jobs must be 1 or more.")
    ramp = Ramp(tuple(bets), sit_out)
    options = Options(_counted(rules), ramp, best, int(rounds), seed, tuple(tags), int(others))
    return run.finished(options, jobs)


def _word(given: object, if_true: str, if_false: str) -> object:
    return (if_true if given else if_false) if isinstance(given, int) else given


def _cards(given: Cards) -> list[Card]:
    if isinstance(given, str | int):
        return parse_cards(str(given), ranks=True)
    return [parse_card(str(card), ranks=True) for card in given]


def _best(indices: Indices) -> int | None:
    if isinstance(indices, int) and indices >= 0:
        return indices
    if indices not in ("all", "none"):
        raise ValueError('indices must be "all", "none" or a number.')
    return None if indices == "all" else 0


def _by_count(rules: Rules, indices: Indices) -> ByCount:
    return _forecast(_any_cut(rules), _best(indices)).by_count(rules)


def _any_cut(rules: Rules) -> Rules:
    """One key for every depth of a game."""
    return replace(_counted(rules), dealt=CASINO.dealt)


def _counted(rules: Rules) -> Rules:
    """The simulator's kernel checks nothing, so it must get only rules that the site offers."""
    if not house_rules.is_offered(rules):
        raise ValueError("Counting needs casino rules, as casino_rules makes them.")
    return rules


@functools.lru_cache(maxsize=8)
def _forecast(rules: Rules, best: int | None) -> Forecast:
    return Forecast(hilo_of(rules), best)
