"""An attempt's rounds, which the engine plays and the coach judges."""

from copy import deepcopy
from dataclasses import replace
from decimal import Decimal

from blackjack import round as engine
from blackjack.odds.decision import Decision
from blackjack.round import Round
from blackjack.rules import CASINO, STARTING_CHIPS, Action, Rules
from coach.advice.advice import Advice
from coach.advice.judges import advise
from coach.advice.standard import Standard
from coach.models import StoredChart
from daily.models import Attempt, Day
from game.seat import DEAL, Seat
from learn.basic.mistakes import drilled_as
from learn.basic.spots import Spot

RULES = replace(CASINO, name="daily")
BET = 10
MOVES = (DEAL, *Action)


def states(day: Day, attempt: Attempt, hand: int) -> list[Round]:
    """Every state of one hand, from its deal. The chips are the attempt's own."""
    dealt = engine.deal(RULES, day.shoe(hand), BET, STARTING_CHIPS + attempt.net(hand))
    return engine.replay(dealt, attempt.hands[hand]["actions"])


def as_seat(day: Day | None, attempt: Attempt) -> Seat:
    """For a table's checks, state and buttons. It has no shoe, so they can reveal none."""
    round_ = states(day, attempt, len(attempt.hands) - 1)[-1] if day and attempt.hands else None
    chips: Decimal = round_.chips if round_ else STARTING_CHIPS
    return Seat(RULES, next_seed="", step=attempt.step, chips=chips, round=round_)


def refusal(seat: Seat, attempt: Attempt, move: str) -> str | None:
    if move not in MOVES:
        return f"The daily hands have no {move}."
    return "You have played all of this date's hands." if attempt.is_over else seat.refusal(move)


def moved(seat: Seat, attempt: Attempt, move: str) -> Attempt:
    """After a legal move. No deal ends a round, since no one has a natural."""
    after = deepcopy(attempt)
    after.step += 1
    if not isinstance(move, Action):
        after.hands.append({"actions": [], "mistakes": []})
        return after
    assert seat.round
    hand, decision = after.hands[-1], Decision.in_round(seat.round)
    # Working out the values would double the time of a move that the chart agrees with.
    if move is not _by_chart(seat.round) and advise(decision, Standard.BASIC, move).is_mistake:
        hand["mistakes"].append(len(hand["actions"]))
    hand["actions"].append(move)
    if (round_ := engine.act(seat.round, move)).over:
        hand["net"] = int(round_.net)
    return after


def mistakes(day: Day, attempt: Attempt, hand: int) -> list[tuple[Round, Advice]]:
    """Each with the round as it stood."""
    played, before = attempt.hands[hand], states(day, attempt, hand)
    return [
        (
            before[at],
            advise(Decision.in_round(before[at]), Standard.BASIC, Action(played["actions"][at])),
        )
        for at in played["mistakes"]
    ]


def play_under(game: Rules, round_: Round) -> Action:
    """The chart's, for that round's first two cards."""
    decision = Decision.for_hand(game, round_.hand.cards, round_.dealer.cards[:1])
    return StoredChart.objects.chart(game).play(decision)


def missed_spots(day: Day, attempt: Attempt) -> list[Spot]:
    """Its mistakes, as the drill would ask them."""
    wrong = (advice for n in range(len(attempt.hands)) for _, advice in mistakes(day, attempt, n))
    return [*{s.key: s for advice in wrong if (s := drilled_as(advice.decision))}.values()]


def par(day: Day) -> int:
    """What the chart wins with the same cards."""
    won = 0
    for hand in range(len(day.cards)):
        round_ = engine.deal(RULES, day.shoe(hand), BET)
        while not round_.over:
            round_ = engine.act(round_, _by_chart(round_))
        won += int(round_.net)
    return won


def _by_chart(round_: Round) -> Action:
    return StoredChart.objects.chart(RULES).play(Decision.in_round(round_))
