"""One round as an immutable state machine: `deal` starts it and `act` moves it on.

A round has a dealer, and a `Box` for each seat that bet. A solo table's has one.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple

from blackjack.cards import Card, points
from blackjack.hand import Hand, dealer_draws
from blackjack.rules import BLACKJACK, MAX_BET, ROUND_POINTS, STARTING_CHIPS, Action, Rules


class Phase(StrEnum):
    WAITING = "waiting"
    INSURANCE = "insurance"
    PLAYER = "player"
    OVER = "over"


class Winner(StrEnum):
    DEALER = "dealer"
    PLAYER = "player"
    TIE = "tie"


class IllegalAction(Exception):
    pass


class BadBet(ValueError):
    pass


class Box(NamedTuple):
    """What one seat has in a round."""

    # A table without betting plays for one notional chip, so that every round has a net.
    bet: int
    # The player's balance before the deal.
    chips_before: Decimal
    hands: tuple[Hand, ...]
    active: int = 0
    insurance: Decimal = Decimal(0)


class Round(NamedTuple):
    rules: Rules
    shoe: Sequence[Card]
    boxes: tuple[Box, ...]
    dealer: Hand
    drawn: int = 0
    phase: Phase = Phase.PLAYER
    # The box whose hands are being played.
    turn: int = 0
    # Every action so far, in order, each with its box.
    moves: tuple[tuple[int, Action], ...] = ()
    # The box that the round is seen from. `act` acts for it, and the properties below are its own.
    own: int = 0

    def seen_from(self, box: int) -> "Round":
        return self if box == self.own else self._replace(own=box)

    @property
    def bet(self) -> int:
        return self.boxes[self.own].bet

    @property
    def chips_before(self) -> Decimal:
        return self.boxes[self.own].chips_before

    @property
    def hands(self) -> tuple[Hand, ...]:
        return self.boxes[self.own].hands

    @property
    def active(self) -> int:
        return self.boxes[self.own].active

    @property
    def insurance(self) -> Decimal:
        return self.boxes[self.own].insurance

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(action for box, action in self.moves if box == self.own)

    @property
    def waiting_for(self) -> list[int]:
        """The boxes that can act now. All decide on insurance at once."""
        if self.phase is Phase.INSURANCE:
            return sorted(set(range(len(self.boxes))) - {box for box, _ in self.moves})
        return [] if self.over else [self.turn]

    @property
    def players_cards(self) -> list[Card]:
        """Of every box. They are all face up."""
        return [card for box in self.boxes for hand in box.hands for card in hand.cards]

    @property
    def own_places(self) -> list[int]:
        """Where the dealer's cards and this box's came. Alone, those cards deal the same round."""
        return sorted(place for hand in (self.dealer, *self.hands) for place in hand.places)

    @property
    def hand(self) -> Hand:
        """The hand in play."""
        box = self.boxes[self.own]
        return box.hands[box.active]

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def legal(self) -> tuple[Action, ...]:
        return tuple(action for action in self.rules.actions if refusal(self, action) is None)

    @property
    def chips(self) -> Decimal:
        """The balance now: bets leave it as they are made, and come back when the round ends."""
        if self.over:
            return self.chips_before + self.net
        return self.chips_before - self.insurance - sum(hand.bet for hand in self.hands)

    @property
    def is_even_money(self) -> bool:
        """Insuring a natural that pays 3 to 2 wins exactly the bet, whatever the dealer holds."""
        return self.hand.natural and self.rules.natural_pays == Decimal("1.5")

    def gain(self, hand: Hand) -> Decimal:
        """What one hand of a finished round wins or loses."""
        if hand.surrendered:
            return -hand.bet / 2
        if hand.bust:
            return -hand.bet
        if hand.natural and self.rules.natural_pays:
            return Decimal(0) if self.dealer.natural else hand.bet * self.rules.natural_pays
        if self.dealer.natural and self.rules.natural_beats_21:
            return -hand.bet
        if self.dealer.bust or hand.total > self.dealer.total:
            return hand.bet
        return -hand.bet if hand.total < self.dealer.total else Decimal(0)

    @property
    def insurance_gain(self) -> Decimal:
        return 2 * self.insurance if self.dealer.natural else -self.insurance

    @property
    def net(self) -> Decimal:
        return sum(map(self.gain, self.hands), self.insurance_gain)

    @property
    def winner(self) -> Winner | None:
        if not self.over:
            return None
        net = sum(map(self.gain, self.hands))
        return Winner.PLAYER if net > 0 else Winner.DEALER if net < 0 else Winner.TIE

    @property
    def winning_hand(self) -> tuple[Card, ...]:
        if self.winner is Winner.PLAYER:
            return next(hand.cards for hand in self.hands if self.gain(hand) > 0)
        return self.dealer.cards if self.winner is Winner.DEALER else ()


def check_bet(bet: int, chips: Decimal) -> None:
    if bet < 1:
        raise BadBet("The smallest bet is 1 chip.")
    if bet > MAX_BET:
        raise BadBet(f"The table limit is {MAX_BET} chips.")
    if bet > chips:
        raise BadBet(f"That bet is over your balance of {chips.normalize():f}.")


def deal(
    rules: Rules, shoe: Sequence[Card], bet: int = 1, chips_before: Decimal = STARTING_CHIPS
) -> Round:
    """Start a round for one seat, from the top of `shoe`."""
    return deal_to(rules, shoe, [(bet, chips_before)])


def deal_to(rules: Rules, shoe: Sequence[Card], stakes: Sequence[tuple[int, Decimal]]) -> Round:
    """Start a round with a box for each bet and balance, in seat order."""
    for stake in stakes:
        check_bet(*stake)
    boxes = tuple(Box(bet, chips, (Hand(bet=Decimal(bet)),)) for bet, chips in stakes)
    round_ = Round(rules, shoe, boxes, dealer=Hand())
    for _ in range(rules.up_card + rules.hole_card):
        round_ = _dealer_draws(round_)
    for box in 2 * [*range(len(boxes))]:
        round_ = _player_draws(round_.seen_from(box))
    if Action.INSURE in rules.actions and points(round_.dealer.cards[0]) == 1:
        return round_._replace(phase=Phase.INSURANCE, own=0)
    return _open(round_).seen_from(0)


def refusal(round_: Round, action: Action) -> str | None:
    """Why `action` is illegal now, or None. Actions are both offered and refused by this."""
    hand, rules = round_.hand, round_.rules
    if action not in rules.actions:
        return f"This table has no {action}."
    if round_.over:
        return "The round is over."
    if round_.own not in round_.waiting_for:
        return "It isn't your turn."
    if action in (Action.INSURE, Action.DECLINE):
        if round_.phase is not Phase.INSURANCE:
            return "Insurance is not on offer."
    elif round_.phase is Phase.INSURANCE:
        return "Take or decline insurance first."
    if action in (Action.DOUBLE, Action.SPLIT, Action.SURRENDER) and len(hand.cards) != 2:
        return f"You can only {action} on your first two cards."
    if action is Action.SURRENDER and hand.from_split:
        return "A split hand can't surrender."
    if action is Action.SPLIT and points(hand.cards[0]) != points(hand.cards[1]):
        return "Only two cards of equal value can be split."
    if action is Action.SPLIT and len(round_.hands) == rules.max_hands:
        return f"You can't split to more than {rules.max_hands} hands."
    if action is Action.SPLIT and hand.split_ace and not rules.resplits_aces:
        return "Aces split only once."
    if action in (Action.HIT, Action.DOUBLE) and hand.split_ace:
        return "A split ace takes one card only."
    if action is Action.DOUBLE and hand.from_split and not rules.doubles_after_split:
        return "This table has no double after a split."
    if action is Action.DOUBLE and not rules.may_double(hand.total, soft=hand.total != hand.hard):
        return f"This table doubles only on a hard {min(rules.doubles_on or ())} to 11."
    cost = {Action.DOUBLE: hand.bet, Action.SPLIT: hand.bet, Action.INSURE: hand.bet / 2}
    is_free = action is Action.INSURE and round_.is_even_money
    if action in cost and cost[action] > round_.chips and not is_free:
        return f"You don't have the chips to {action}."
    return None


def act(round_: Round, action: Action) -> Round:
    if reason := refusal(round_, action):
        raise IllegalAction(reason)
    noted = round_._replace(moves=(*round_.moves, (round_.own, action)))
    return _after(noted, action).seen_from(round_.own)


def replay(round_: Round, actions: Iterable[str]) -> list[Round]:
    """Every state that a round for one seat passes through, from `round_` on."""
    return replay_moves(round_, ((round_.own, action) for action in actions))


def replay_moves(round_: Round, moves: Iterable[tuple[int, str]]) -> list[Round]:
    """As `replay`, for any number of seats. Each state is seen from the same box as `round_`."""
    states = [round_]
    for box, action in moves:
        states.append(act(states[-1].seen_from(box), Action(action)).seen_from(round_.own))
    return states


def decisions(round_: Round) -> list[Round]:
    """The state before each of its own box's actions."""
    dealt = deal_to(round_.rules, round_.shoe, [(b.bet, b.chips_before) for b in round_.boxes])
    states = replay_moves(dealt.seen_from(round_.own), round_.moves[:-1])
    return [
        state for state, move in zip(states, round_.moves, strict=False) if move[0] == state.own
    ]


def needs_shuffle(rules: Rules, left: Sequence[Card]) -> bool:
    """Whether a shoe that a round leaves with these cards retires."""
    return len(left) <= rules.retire_at or sum(map(points, left)) < ROUND_POINTS


def _after(round_: Round, action: Action) -> Round:
    hand = round_.hand
    match action:
        case Action.HIT:
            return _play_on(_player_draws(round_))
        case Action.STAY:
            return _next_hand(round_)
        case Action.DOUBLE:
            return _next_hand(_player_draws(_with(round_, hand._replace(bet=2 * hand.bet))))
        case Action.SPLIT:
            halves = (
                Hand(bet=hand.bet, from_split=True).with_card(round_.rules, card, place)
                for card, place in zip(hand.cards, hand.places, strict=True)
            )
            return _play_on(_player_draws(_with(round_, *halves)))
        case Action.SURRENDER:
            return _next_hand(_with(round_, hand._replace(surrendered=True)))
        case Action.INSURE | Action.DECLINE:
            if action is Action.INSURE:
                round_ = _with_box(round_, insurance=hand.bet / 2)
            return round_ if round_.waiting_for else _open(round_)


def _open(round_: Round) -> Round:
    """The dealer checks for a natural, and then the first box plays."""
    if round_.rules.dealer_checks and round_.dealer.natural:
        return _end(round_)
    return _turn_of(round_._replace(phase=Phase.PLAYER), 0)


def _turn_of(round_: Round, box: int) -> Round:
    if box == len(round_.boxes):
        return _end(round_)
    round_ = round_._replace(turn=box, own=box)
    return _turn_of(round_, box + 1) if _is_paid(round_, round_.hand) else _play_on(round_)


def _play_on(round_: Round) -> Round:
    hand = round_.hand
    ace_is_done = hand.split_ace and refusal(round_, Action.SPLIT)
    if hand.bust or ace_is_done or (hand.total == BLACKJACK and round_.rules.stays_at_21):
        return _next_hand(round_)
    return round_


def _next_hand(round_: Round) -> Round:
    if round_.active + 1 < len(round_.hands):
        return _play_on(_player_draws(_with_box(round_, active=round_.active + 1)))
    return _turn_of(round_, round_.turn + 1)


def _end(round_: Round) -> Round:
    """The dealer draws if a hand waits for a total.

    Without a hole card, a natural or insurance may still need the dealer's second card.
    """
    hands = [hand for box in round_.boxes for hand in box.hands]
    if not all(hand.bust or hand.surrendered or _is_paid(round_, hand) for hand in hands):
        while dealer_draws(round_.rules, round_.dealer.hard, round_.dealer.aces):
            round_ = _dealer_draws(round_)
    elif len(round_.dealer.cards) == 1 and any(
        b.insurance or b.hands[0].natural for b in round_.boxes
    ):
        round_ = _dealer_draws(round_)
    return round_._replace(phase=Phase.OVER)


def _is_paid(round_: Round, hand: Hand) -> bool:
    """Whether it is a natural that needs no turn."""
    return hand.natural and bool(round_.rules.natural_pays)


def _with(round_: Round, *hands: Hand) -> Round:
    """Put `hands` in the place of the hand in play."""
    box = round_.boxes[round_.own]
    return _with_box(round_, hands=(*box.hands[: box.active], *hands, *box.hands[box.active + 1 :]))


def _with_box(round_: Round, **changes: Any) -> Round:
    boxes, own = round_.boxes, round_.own
    return round_._replace(boxes=(*boxes[:own], boxes[own]._replace(**changes), *boxes[own + 1 :]))


def _player_draws(round_: Round) -> Round:
    hand = round_.hand.with_card(round_.rules, round_.shoe[round_.drawn], round_.drawn)
    return _with(round_, hand)._replace(drawn=round_.drawn + 1)


def _dealer_draws(round_: Round) -> Round:
    dealer = round_.dealer.with_card(round_.rules, round_.shoe[round_.drawn], round_.drawn)
    return round_._replace(dealer=dealer, drawn=round_.drawn + 1)
