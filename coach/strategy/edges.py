"""What a game costs: its house edge, each rule's part in that, and against another game's."""

from dataclasses import dataclass

from blackjack import house_rules
from blackjack.rules import CASINO, Rules
from coach.models import StoredChart
from coach.strategy import charts
from game.house_wording import phrases

# At a table with two or three other players.
ROUNDS_AN_HOUR = 80


def house_edge(rules: Rules) -> float:
    return StoredChart.objects.chart(rules).house_edge


def parts(rules: Rules) -> list[tuple[str, float]]:
    """The Casino's edge, then what each rule adds as it is changed in turn."""
    fields, words = house_rules.to_fields(CASINO), phrases(rules)
    found = [("The Casino table's rules", house_edge(CASINO))]
    for name, value in house_rules.to_fields(rules).items():
        if value != fields[name]:
            fields[name] = value
            edge = house_edge(house_rules.from_fields(fields))
            found.append((words[name], edge - sum(part for _, part in found)))
    return found


@dataclass(frozen=True)
class Comparison:
    # The cells in which the first game's chart differs, each with the second's.
    cells: list[tuple[charts.Cell, charts.Cell]]
    # For each rule that differs, the two games' phrases.
    rules: list[tuple[str, str]]
    edge_percents: list[float]
    hourly_costs: list[float]


def compare(first: Rules, second: Rules, bet: float) -> Comparison:
    edges = [house_edge(first), house_edge(second)]
    cells = zip(charts.cells(first).values(), charts.cells(second).values(), strict=True)
    words = zip(phrases(first).values(), phrases(second).values(), strict=True)
    return Comparison(
        [(mine, theirs) for mine, theirs in cells if mine.mark != theirs.mark],
        [(mine, theirs) for mine, theirs in words if mine != theirs],
        [100 * edge for edge in edges],
        [edge * bet * ROUNDS_AN_HOUR for edge in edges],
    )
