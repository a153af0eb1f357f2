"""Why the play that was chosen is worse than the right one."""

from blackjack.odds.decision import Decision
from blackjack.rules import DEALER_STANDS, Action
from coach.strategy.reasons import card_name
from game.wording import ACTIONS


def objection(decision: Decision, chosen: Action, right: Action, ev: dict[Action, float]) -> str:
    """`ev` has each action's value, so the cause is true under any rules."""
    return f"{ACTIONS[chosen].doing.capitalize()} {_cause(decision, chosen, right, ev)}."


def _cause(decision: Decision, chosen: Action, right: Action, ev: dict[Action, float]) -> str:
    total, card = decision.total, card_name(decision.hand[0])
    match chosen, right:
        case Action.INSURE, _:
            return "loses more often than its 2 to 1 pays for"
        case Action.DECLINE, _:
            return "passes up a side bet that wins with so many tens left"
        case Action.SURRENDER, _:
            outcome = "wins on average" if ev[right] > 0 else "loses less than that"
            return f"always costs half the bet, and this hand {outcome}"
        case _, Action.SURRENDER:
            return "loses more than half the bet on average, and surrendering loses only half"
        case Action.SPLIT, _:
            return f"stakes a second bet on two hands that do worse than one {total}"
        case Action.DOUBLE, _ if ev[chosen] < 0:
            return "stakes twice as much where one card leaves you the underdog"
        case Action.DOUBLE, Action.HIT:
            return "allows only one card, and you will often want another"
        case Action.DOUBLE, Action.STAY:
            return f"makes you take a card, and {total} wins more as it is"
        case _, Action.SPLIT:
            return f"plays the pair as one {total}, and two hands that start with {card} do better"
        case _, Action.DOUBLE:
            return "leaves only one bet out while you are the favourite"
        case Action.STAY, _ if total < DEALER_STANDS:
            return f"on {total} wins only if the dealer busts, which is too rare here"
        case Action.STAY, _:
            return f"keeps a total of {total}, which is too often beaten here"
        case _ if decision.soft:
            return f"{total} spoils it more often than it helps"
    return f"{total} risks a bust, which loses even when the dealer would have busted too"
