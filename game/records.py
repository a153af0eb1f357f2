"""From a finished round to its stored record, and back."""

from decimal import Decimal

from bson import ObjectId
from django.http import Http404
from django.shortcuts import get_object_or_404

from blackjack import house_rules
from blackjack import round as engine
from blackjack.cards import count_by_value
from blackjack.rules import ROOM, STARTING_CHIPS
from common.mongo import Document
from common.numbers import number
from game.seat import Seat
from scores.models import Round


def record(player: ObjectId | None, seat: Seat) -> Round:
    round_, shoe = seat.round, seat.shoe
    assert round_ and round_.winner and shoe and seat.played_at  # noqa: PT018
    stake = {
        "bet": round_.bet,
        "insurance": number(round_.insurance),
        "chips": number(round_.chips_before),
    }
    return Round(
        id=seat.round_id,
        played_at=seat.played_at,
        table=seat.rules.name,
        winner=round_.winner,
        hand=list(round_.winning_hand),
        cards=[round_.shoe[place] for place in round_.own_places],
        dealer={"cards": list(round_.dealer.cards), "total": round_.dealer.total},
        hands=[
            {
                "cards": list(hand.cards),
                "total": hand.total,
                "bet": number(hand.bet),
                "net": number(round_.gain(hand)),
            }
            for hand in round_.hands
        ],
        actions=list(round_.actions),
        stake=stake if seat.rules.betting else {},
        net=float(round_.net),
        deck=shoe.source,
        shuffle=shoe.proof,
        gone=list(count_by_value(shoe.cards[: seat.start])),
        room=_neighbours(round_) if seat.rules.name == ROOM.name else {},
        player=player,
        rules=house_rules.dump(round_.rules),
        hinted=list(seat.hinted),
        automatic=list(seat.automatic),
    )


def own(player: ObjectId | None, round_id: str) -> Round:
    """A round that `player` played. Anyone else's looks just like one that doesn't exist."""
    if not ObjectId.is_valid(round_id):
        raise Http404
    return get_object_or_404(Round.objects.played_by(player), pk=round_id)


def replay(stored: Round) -> list[engine.Round]:
    """Every state of a round that was played here, from the deal to the end."""
    bet, chips = stored.stake.get("bet", 1), Decimal(str(stored.stake.get("chips", STARTING_CHIPS)))
    return engine.replay(engine.deal(stored.dealt_under, stored.cards, bet, chips), stored.actions)


def _neighbours(round_: engine.Round) -> Document:
    seen = [
        count_by_value(
            card
            for at, box in enumerate(state.boxes)
            if at != state.own
            for hand in box.hands
            for card in hand.cards
        )
        for state in engine.decisions(round_)
    ]
    return {"places": round_.own_places, "seen": list(map(list, seen))}
