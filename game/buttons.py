"""The buttons under a hand, at a table and in Learn."""

from collections.abc import Iterable
from typing import NamedTuple

from blackjack.round import Phase
from blackjack.rules import Action
from common.numbers import number
from game.seat import Seat
from game.state import ShownRound
from game.wording import ACTIONS

_INSURANCE = (Action.INSURE, Action.DECLINE)


class Button(NamedTuple):
    value: str
    name: str
    key: str
    why_off: str | None = None
    # By which scripts and styles know an action. A quiz's choice has none.
    id: str = ""
    # What it does to the player's chips.
    stake: str = ""
    # Where it sends its form. Without one, it sends its value as `action`.
    url: str = ""
    # A hand signal to picture.
    signal: str = ""


def offered(actions: Iterable[Action], *, insuring: bool) -> list[Action]:
    """Insurance's two while it is on offer, else all the others, legal now or not."""
    return [action for action in actions if (action in _INSURANCE) == insuring]


def for_action(action: Action, why_off: str | None) -> Button:
    return Button(action, ACTIONS[action].name, ACTIONS[action].key, why_off, id=action)


def at_table(seat: Seat, shown: ShownRound, address: str) -> list[Button]:
    """With betting, each has its place, even if the house rules never allow it."""
    actions = Action if seat.rules.betting else seat.rules.actions
    return [
        _at_table(seat, shown, action, address)
        for action in offered(actions, insuring=shown.phase is Phase.INSURANCE)
    ]


def _at_table(seat: Seat, shown: ShownRound, action: Action, address: str) -> Button:
    words = ACTIONS[action]
    name, stake = words.name if seat.rules.betting else words.button, ""
    if action is Action.INSURE and shown.even_money:
        name, stake = "Even money", f"Win {shown.bet}"
    elif action is Action.INSURE:
        stake = f"Bet {number(shown.bet / 2)} more"
    elif action in (Action.DOUBLE, Action.SPLIT):
        stake = f"Bet {shown.bet} more"
    url = f"{address}{action}/"
    return Button(action, name, words.key, seat.refusal(action), action, stake, url)
