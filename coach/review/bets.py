"""A player's bets, beside their ramp."""

from dataclasses import dataclass

from bson import ObjectId

from blackjack.counting.count import Count
from blackjack.counting.ramp import STEPS, Ramp, step
from blackjack.odds.decision import unseen_cards
from coach.models import GradedRound
from coach.strategy.ramps import step_name
from scores.models import Round

_ROUNDS = 200


def count_before(stored: Round) -> Count:
    return Count.of(unseen_cards(stored.dealt_under, gone=stored.gone))


@dataclass(frozen=True)
class Bet:
    count: Count
    made: int
    # The ramp's, and whether it was followed as far as an estimate and the chips allowed.
    planned: int
    is_right: bool

    @classmethod
    def of(cls, stored: Round, ramp: Ramp) -> "Bet":
        count, made = count_before(stored), stored.stake["bet"]
        allowed = {min(ramp.bet(each), int(stored.stake["chips"])) for each in count.allowed}
        return cls(count, made, ramp.bet(count.true), made in allowed)


@dataclass(frozen=True)
class Step:
    name: str
    planned: int
    rounds: int
    right: int
    average: float


def beside_ramp(player: ObjectId, ramp: Ramp) -> list[Step]:
    """The steps of the ramp at which any of the latest rounds began."""
    bets = [Bet.of(stored, ramp) for stored in GradedRound.objects.latest_bets(player, _ROUNDS)]
    return [
        Step(
            step_name(number),
            ramp.bet(number),
            len(own),
            sum(bet.is_right for bet in own),
            sum(bet.made for bet in own) / len(own),
        )
        for number in STEPS
        if (own := [bet for bet in bets if step(bet.count.true) == number])
    ]
