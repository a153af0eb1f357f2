"""Play as a reader of /strategy/'s JSON would."""

from blackjack.cards import points
from blackjack.rules import Action


def chart_play(published, round_):
    hand, legal = round_.hand, round_.legal
    if Action.DECLINE in legal:
        return Action.DECLINE
    up = "A234567890"[points(round_.dealer.cards[0]) - 1] if round_.dealer.cards else "none"
    if Action.SPLIT in legal:
        row = published["pair"]["A234567890"[points(hand.cards[0]) - 1]]
    else:
        soft = round_.rules.soft_aces and hand.total != hand.hard
        row = published["soft" if soft else "hard"].get(str(hand.total), {up: ["stay"]})
    return Action(next(action for action in row[up] if action in legal))
