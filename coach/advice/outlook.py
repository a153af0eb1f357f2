"""What a decision's values mean over 100 hands, in words that a beginner understands."""

from blackjack.rules import Action
from coach.advice.advice import Advice
from game.wording import ACTIONS


def outlook(advice: Advice) -> str:
    best, ev, unseen = advice.right, advice.values.ev, advice.decision.unseen
    others = sorted((action for action in ev if action != best), key=advice.values.cost)
    order = ACTIONS[best].advice
    if best in (Action.INSURE, Action.DECLINE):
        if not others:
            return f"{order}: you don't have the chips to insure."
        return (
            f"{order}: insurance is worth it when over a third of the unseen cards count 10, "
            f"and now {unseen[9] / sum(unseen):.1%} do."
        )
    lead = f"{order}: over 100 hands like this you would {_per_hundred(ev[best])}"
    if not others:
        return f"{lead}."
    other = ACTIONS[others[0]].doing
    if _per_hundred(ev[best]) == _per_hundred(ev[others[0]]):
        return f"{lead}, and {other} is almost as good."
    return f"{lead}; {other} would {_per_hundred(ev[others[0]])}."


def _per_hundred(value: float) -> str:
    bets = round(100 * value)
    if bets == 0:
        return "about break even"
    return f"{'win' if bets > 0 else 'lose'} about {abs(bets)} bet{'s' * (abs(bets) > 1)}"
