"""A room's rounds: bets, the deal, turns and the clock. Nobody can hold the table up."""

from collections.abc import Callable

from bson import ObjectId

from blackjack import house_rules, shuffle
from blackjack import round as engine
from blackjack.cards import points
from blackjack.rules import ROUND_POINTS, STARTING_CHIPS, Action
from game import shoes
from game.seat import PASSIVE_FIRST
from rooms.deal import Deal, Stake
from rooms.room import BET, LEAVE, REBUY, Phase, Room
from rooms.seat import PASS, RoomSeat

# What a computer player does, in the round as it sees it.
Strategy = Callable[[engine.Round], Action]

BOT_BET = 10
# A deadline found later than this starts again, once, so that an outage costs nobody a turn.
_LATE_SECONDS = 10


def move(room: Room, seat: RoomSeat, name: str, *, bet: int = PASS, seed: str = "") -> None:
    """A legal move of a person's own."""
    if isinstance(name, Action):
        _act(room, seat, name)
        return
    seat.step += 1
    if name == LEAVE:
        room.leave(seat)
    elif name == REBUY:
        _rebuy(seat)
    else:
        if name != BET or seat.is_away:
            seat.misses = 0
        seat.bet, seat.is_late = bet, False
        if not room.live_shoe:
            seat.seed = seat.seed or seed


def is_due(room: Room, now: float) -> bool:
    return room.deadline is not None and room.deadline <= now


def run_clock(room: Room, now: float) -> None:
    """Once it `is_due`: moves for those whose time is up."""
    assert room.deadline is not None
    if now - room.deadline > _LATE_SECONDS and not room.was_restarted:
        room.deadline, room.was_restarted = now + room.seconds, True
        return
    late, room.deadline = room.waiting_for, None
    for seat in late:
        seat.is_late = True
        if not room.is_in_round:
            _bet_for(room, seat)
    phase = room.phase
    for seat in late if room.is_in_round else ():
        while room.phase is phase and seat in room.waiting_for:
            _stand(room, seat)


def advance(room: Room, now: float, strategy: Strategy) -> None:
    """After any change: deal if all are ready, move for bots and the absent, and set the clock."""
    if room.phase is Phase.BETTING and _has_begun(room) and not room.waiting_for:
        _deal(room, now)
    while absent := room.is_in_round and [s for s in room.waiting_for if not s.is_present]:
        view = room.view(absent[0])
        assert view
        if absent[0].is_bot:
            _act(room, absent[0], strategy(view))
        else:
            _stand(room, absent[0])
    if room.deal and room.round and len(room.deal.moves) != len(room.round.moves):
        room.deal.moves, room.deal.played_at = list(room.round.moves), now
    if room.phase is Phase.FINISHED:
        room.finish()
    room.choose_host()
    if not (room.seconds and (room.is_in_round or _has_begun(room))):
        room.deadline = None
    elif room.deadline is None:
        room.deadline, room.was_restarted = now + room.seconds, False


def _has_begun(room: Room) -> bool:
    """Whether a person waits for the next round: with a bet or a pass, or broke in a match."""
    is_running = room.is_in_match and room.phase is Phase.BETTING
    return any(
        seat.bet is not None or (is_running and seat.is_present and seat.chips < 1)
        for seat in room.seats
    )


def _bet_for(room: Room, seat: RoomSeat) -> None:
    """One who doesn't bet sits the round out, but in a match bets the least."""
    seat.bet = 1 if room.rounds and seat.chips >= 1 else PASS
    seat.step += bool(seat.bet)


def _rebuy(seat: RoomSeat) -> None:
    seat.chips, seat.rebuys = STARTING_CHIPS, seat.rebuys + 1


def _deal(room: Room, now: float) -> None:
    for seat in room.seats:
        if seat.is_bot:
            if seat.chips < 1 and not room.rounds:
                _rebuy(seat)
            seat.bet = min(BOT_BET, int(seat.chips))
        elif seat.bet is None:
            _bet_for(room, seat)
    playing = [seat for seat in room.seats if seat.bet]
    stakes = [
        Stake(s.number, s.bet or 0, str(s.chips), None if s.is_bot else ObjectId(), s.player)
        for s in playing
    ]
    room.deadline = None
    for seat in room.seats:
        seat.bet = None
    if not playing:
        _count_misses(room)
        return
    start = _ready_shoe(room)
    assert room.shoe
    room.deal = Deal(
        ObjectId(), house_rules.dump(room.rules), start, stakes, _spare(room, start), now
    )
    room.round, room.dealt = room.deal.replay(room.shoe), room.dealt + 1
    for seat in room.seats:
        seat.box = playing.index(seat) if seat in playing else None
    if room.round.over:
        _pay(room)


def _ready_shoe(room: Room) -> int:
    """Shuffles if need be, and gives the place of the next card."""
    if room.live_shoe and room.deal and room.round:
        return room.deal.start + room.round.drawn
    room.seeds, room.log = [seat.seed for seat in room.seats if seat.seed], []
    seed = shuffle.joint_seed(room.seeds)
    room.shoe = shoes.new_shoe(decks=room.rules.decks, server_seed=room.next_seed, player_seed=seed)
    room.next_seed = shoes.new_seed()
    for seat in room.seats:
        seat.seed = ""
    return 0


def _spare(room: Room, start: int) -> str:
    shoe = room.shoe
    assert shoe
    if sum(map(points, shoe.cards[start:])) >= ROUND_POINTS * len(room.seats):
        return ""
    secret = shoe.server_seed or shoes.new_seed()  # The API's cards have none.
    return " ".join(
        shuffle.shuffle_discards(secret, shoe.player_seed, room.rules.decks, shoe.cards[:start])
    )


def _stand(room: Room, seat: RoomSeat) -> None:
    """Or decline insurance. It isn't graded."""
    view = room.view(seat)
    assert view and room.deal  # noqa: PT018
    room.deal.stakes[view.own].automatic.append(len(view.actions))
    _act(room, seat, next(action for action in PASSIVE_FIRST if action in view.legal))


def _act(room: Room, seat: RoomSeat, action: Action) -> None:
    view = room.view(seat)
    assert view
    room.round, seat.step = engine.act(view, action), seat.step + 1
    if room.phase is not Phase.INSURANCE:  # There, one clock runs for all.
        room.deadline = None
    if room.round.over:
        _pay(room)


def _pay(room: Room) -> None:
    deal, round_, shoe = room.deal, room.round, room.shoe
    assert deal and round_ and shoe  # noqa: PT018
    room.log.append(deal.log_entry(round_))
    room.owed.append("rounds")
    if len(shoe.cards) - deal.start - round_.drawn <= room.rules.retire_at:
        room.retire_shoe()
    for seat in room.seats:
        if view := room.view(seat):
            seat.chips, stake = view.chips, deal.stakes[view.own]
            if room.rounds:
                seat.staked += stake.bet
                seat.rounds += [stake.id] if stake.id else []
    _count_misses(room)
    for seat in [seat for seat in room.seats if seat.is_leaving]:
        room.leave(seat)


def _count_misses(room: Room) -> None:
    for seat in room.seats:
        if not seat.is_away:
            seat.misses = seat.misses + 1 if seat.is_late else 0
        seat.is_late = False
