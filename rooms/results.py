"""After a match: how well each player played, and how lucky they were."""

from coach.advice.standard import Standard
from coach.models import GradedRound, StoredChart
from coach.review import grades
from common import heavy
from common.mongo import Document
from rooms import services
from rooms.room import Room
from rooms.seat import RoomSeat


def graded(room: Room) -> Room:
    """With its `results`, if its match has ended and the site isn't too busy."""
    if not _ungraded(room):
        return room
    with heavy.optional():
        heavy.require()
        results = {seat.key: _result(room, seat) for seat in _ungraded(room)}

        def edit(now: Room) -> bool:
            wanted = _ungraded(now) if now.deal == room.deal else []
            for seat in wanted:
                seat.result = results.get(seat.key, {})
            return bool(wanted)

        return services.change(room.code, edit)
    return room


def _ungraded(room: Room) -> list[RoomSeat]:
    return [seat for seat in room.finishers if not seat.result]


def _result(room: Room, seat: RoomSeat) -> Document:
    """By basic strategy, so that all are judged alike."""
    if seat.is_bot:
        expected = StoredChart.objects.chart(room.rules).edge * seat.staked
        return {"accuracy": 1.0, "luck": float(seat.winnings) - expected}
    rounds = GradedRound.objects.by_id(seat.rounds)
    grades.grade_all(rounds)
    own = [(stored.stake["bet"], stored.grade[Standard.BASIC]) for stored in rounds]
    decisions = sum(grade["decisions"] for _, grade in own)
    mistakes = sum(len(grade["mistakes"]) for _, grade in own)
    return {
        "accuracy": 1 - mistakes / decisions if decisions else None,
        "luck": sum(bet * (grade["actual"] - grade["expected"]) for bet, grade in own),
    }
