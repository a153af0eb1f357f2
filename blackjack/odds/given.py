"""A decision from cards that someone gives. A hand that can't happen is refused."""

from collections import Counter
from dataclasses import replace

from blackjack.cards import RANK_NAMES, SUIT_NAMES, Card, card_name
from blackjack.odds.decision import Decision
from blackjack.odds.draws import hard_points
from blackjack.odds.values import dealer_natural
from blackjack.rules import BLACKJACK, ROUND_POINTS, Action, Rules

# Unseen points, with aces as 1, that see any hand out: 30 for the player and 26 for the dealer.
# A split is priced from one of its hands.
_ENOUGH_POINTS = 56


class BadHand(ValueError):
    pass


def decision_from(rules: Rules, hand: list[Card], up: list[Card], others: list[Card]) -> Decision:
    _check_supply(rules, [*hand, *up, *others])
    decision = Decision.for_hand(rules, hand, up, others)
    if decision.total > BLACKJACK:
        raise BadHand(f"Your hand is already bust, with {decision.total}.")
    if hard_points(decision.unseen) < _ENOUGH_POINTS - min(decision.hand):
        raise BadHand("Too many cards are seen: the rest might not finish the round.")
    if hard_points(decision.unseen) < ROUND_POINTS // 2 and Action.SPLIT in decision.actions:
        decision = replace(decision, most_hands=2)  # Resplits could run the shoe out.
    if rules.dealer_checks and dealer_natural(decision) == 1:
        raise BadHand("With those cards seen, the dealer must have a blackjack.")
    return decision


def _check_supply(rules: Rules, cards: list[Card]) -> None:
    """A bare 10 stands for any ten-value card."""
    per_rank = len(SUIT_NAMES) * rules.decks
    used: Counter[tuple[str, int]] = Counter()
    for card in cards:
        if card not in RANK_NAMES:
            used[f"of the {card_name(card)}", rules.decks] += 1
        if card[0] != "0":
            used[RANK_NAMES[card[0]].replace("six", "sixe") + "s", per_rank] += 1
        if card[0] in "0JQK":
            used["ten-value cards", 4 * per_rank] += 1
    for (what, most), count in used.items():
        if count > most:
            supply = "one deck has" if rules.decks == 1 else f"{rules.decks} decks have"
            raise BadHand(f"That is {count} {what}, and {supply} only {most}.")
