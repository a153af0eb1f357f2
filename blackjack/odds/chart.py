"""Basic strategy: best play on the first two cards from a full shoe, and the house edge."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from blackjack.hand import best_total
from blackjack.odds import notation
from blackjack.odds.dealer import chance_in_order, natural_chance
from blackjack.odds.decision import NONE_GONE, Decision, unseen_cards
from blackjack.odds.draws import POINTS, Floats, player_draws, sizes
from blackjack.odds.play import Deals, Play, play
from blackjack.odds.split import split
from blackjack.rules import BLACKJACK, Action, Rules

# ("hard", total), ("soft", total) or ("pair", points).
Row = tuple[str, int]


@dataclass(frozen=True, repr=False)
class Chart:
    # The dealer's up cards by their points, the ace last. Just 0 where there is no up card.
    ups: tuple[int, ...]
    # For each row and up card, what each action is worth.
    values: dict[Row, list[dict[Action, float]]]
    # With betting, the same for the hands of three cards that make hard 12 to 16.
    longer: dict[Row, list[dict[Action, float]]]
    # What best play gains on average, per unit bet.
    edge: float
    # The share of rounds in which each first action is best, or that pay a "natural".
    shares: dict[str, float]

    @functools.cached_property
    def rows(self) -> dict[Row, list[list[Action]]]:
        """For each row, the actions against each up card, best first."""
        return {
            row: [sorted(cell, key=cell.__getitem__, reverse=True) for cell in self.values[row]]
            for row in sorted(self.values)
        }

    @property
    def printed_rows(self) -> list[Row]:
        """Where aces can be split, soft 12 is left to their pair's row."""
        return [row for row in self.rows if row != ("soft", 12) or ("pair", 1) not in self.rows]

    @property
    def house_edge(self) -> float:
        return -self.edge

    def __str__(self) -> str:
        lines = []
        for kind, title in notation.TITLES.items():
            if rows := [row for row in self.printed_rows if row[0] == kind]:
                lines += [[title, *(notation.rank(up) for up in self.ups if up)]]
                for row in rows:
                    marks = (notation.mark(c[0], notation.otherwise(c)) for c in self.rows[row])
                    lines += [[notation.row_label(*row), *marks]]
                lines += [[""]]
        table = (f"{name:<13}" + "".join(f"{c:<3}" for c in cells) for name, *cells in lines)
        return "\n".join([*map(str.rstrip, table), f"House edge {self.house_edge:.2%}"])

    def play(self, decision: Decision) -> Action:
        """The first legal action in the decision's cell. Basic strategy never insures."""
        if Action.DECLINE in decision.actions:
            return Action.DECLINE
        row = row_of(decision)
        ranked = self.rows[row][self.ups.index(decision.up)] if row in self.rows else [Action.STAY]
        return next(action for action in ranked if action in decision.actions)


def row_of(decision: Decision) -> Row:
    if Action.SPLIT in decision.actions:
        return "pair", decision.hand[0]
    return "soft" if decision.soft else "hard", decision.total


@functools.lru_cache(maxsize=8)
def basic_strategy(rules: Rules, gone: tuple[int, ...] = NONE_GONE) -> Chart:
    """For a full shoe, less `gone` cards of each value. A negative number adds cards.

    A total's value is the average over the two-card hands that make it and can't be split.
    """
    ups = (*range(2, 11), 1) if rules.up_card else (0,)
    full = np.array(unseen_cards(rules, gone=gone))
    up_cards = (np.array(ups)[:, None] == POINTS).astype(np.int64)
    deals = Deals(rules, np.array(ups), full - up_cards)
    played = play(deals, 0, 0)
    hands: dict[Row, list[tuple[Floats, dict[Action, Floats]]]] = defaultdict(list)
    edge, shares = 0.0, defaultdict[str, float](float)
    for cards, stake, joint in _openings(deals, played):
        held = np.bincount(cards, minlength=11)[1:]
        chance = len(set(cards)) * chance_in_order(full, up_cards + held)
        total = best_total(rules, sum(cards), cards.count(1))
        if total > BLACKJACK:
            edge -= chance.sum()
        elif total == BLACKJACK and rules.natural_pays:
            paid = float(chance @ (1 - natural_chance(deals.ups, deals.left(held[None]))[:, 0]))
            edge += paid * float(rules.natural_pays)
            shares["natural"] += paid
        else:
            gains = np.array(list(joint.values()))
            edge += chance @ (gains.max(axis=0) - (1 - stake))
            for best, action in enumerate(joint):
                shares[action] += (chance * stake) @ (gains.argmax(axis=0) == best)
            row = ("soft" if rules.soft_aces and total != sum(cards) else "hard", total)
            ev = {action: gain / stake for action, gain in joint.items()}
            if Action.SPLIT in ev:
                hands["pair", cards[0]].append((chance, dict(ev)))
                del ev[Action.SPLIT]
            # Only a pair makes hard 4, hard 20 or soft 12.
            if Action.SPLIT not in joint or cards[0] in (1, 2, 10):
                hands[row].append((chance, ev))
    values = {row: _average(found) for row, found in hands.items()}
    longer = _longer(deals, played) if rules.betting else {}
    return Chart(ups, values, longer, float(edge), {str(k): float(v) for k, v in shares.items()})


def _openings(
    deals: Deals, played: Play
) -> Iterator[tuple[tuple[int, int], Floats, dict[Action, Floats]]]:
    """Each two cards, with the chance that they are played, and each legal action's joint gain."""
    rules, after = deals.rules, player_draws().after
    for first, second in itertools.combinations_with_replacement(range(1, 11), 2):
        row, hard = after[after[0, first - 1], second - 1], first + second
        total, stake = best_total(rules, hard, (first, second).count(1)), played.stake[:, row]
        joint = {Action.HIT: played.hit[:, row], Action.STAY: played.stay[:, row]}
        if Action.DOUBLE in rules.actions and rules.may_double(total, soft=total != hard):
            joint[Action.DOUBLE] = played.double[:, row]
        if Action.SPLIT in rules.actions and first == second:
            paired = Deals(rules, deals.ups, deals.shoes - 2 * (first == POINTS))
            joint[Action.SPLIT] = split(paired, first, hands=rules.max_hands, doubles=True)
        if Action.SURRENDER in rules.actions:
            joint[Action.SURRENDER] = -stake / 2
        yield (first, second), stake, joint


def _longer(deals: Deals, played: Play) -> dict[Row, list[dict[Action, float]]]:
    draws, found = player_draws(), {}
    for total in range(12, 17):
        level = np.arange(draws.starts[total], draws.starts[total + 1])
        rows = level[sizes(draws.counts[level]) == 3]
        orders = np.array([0, 6, 3, 1])[draws.counts[rows].max(axis=1)]
        chances = orders * [chance_in_order(shoe, draws.counts[rows]) for shoe in deals.shoes]
        hit, stay, stake = (
            np.vecdot(chances, each[:, rows]) for each in (played.hit, played.stay, played.stake)
        )
        means = zip((hit / stake).tolist(), (stay / stake).tolist(), strict=True)
        found["hard", total] = [{Action.HIT: hits, Action.STAY: stays} for hits, stays in means]
    return found


def _average(hands: list[tuple[Floats, dict[Action, Floats]]]) -> list[dict[Action, float]]:
    chances = np.array([chance for chance, _ in hands])
    means = {
        action: np.average([ev[action] for _, ev in hands], axis=0, weights=chances)
        for action in hands[0][1]
    }
    return [{a: float(mean[up]) for a, mean in means.items()} for up in range(chances.shape[1])]
