"""One round as an immutable state machine: `deal` starts it and `act` moves it on."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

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


class Round(NamedTuple):
    rules: Rules
    shoe: Sequence[Card]
    # A table without betting plays for one notional chip, so that every round has a net.
    bet: int
    # The player's balance before the deal.
    chips_before: Decimal
    hands: tuple[Hand, ...]
    dealer: Hand
    drawn: int = 0
    active: int = 0
    phase: Phase = Phase.PLAYER
    insurance: Decimal = Decimal(0)
    actions: tuple[Action, ...] = ()

    @property
    def hand(self) -> Hand:
        """The hand in play."""
        return self.hands[self.active]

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
    """Start a round from the top of `shoe`."""
    check_bet(bet, chips_before)
    round_ = Round(rules, shoe, bet, chips_before, hands=(Hand(bet=Decimal(bet)),), dealer=Hand())
    for _ in range(rules.up_card + rules.hole_card):
        round_ = _dealer_draws(round_)
    round_ = _player_draws(_player_draws(round_))
    if Action.INSURE in rules.actions and points(round_.dealer.cards[0]) == 1:
        return round_._replace(phase=Phase.INSURANCE)
    return _open(round_)


def refusal(round_: Round, action: Action) -> str | None:
    """Why `action` is illegal now, or None. Actions are both offered and refused by this."""
    hand, rules = round_.hand, round_.rules
    if action not in rules.actions:
        return f"This table has no {action}."
    if round_.over:
        return "The round is over."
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
    round_ = round_._replace(actions=(*round_.actions, action))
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
            return _end(_with(round_, hand._replace(surrendered=True)))
        case Action.INSURE:
            return _open(round_._replace(insurance=hand.bet / 2))
        case Action.DECLINE:
            return _open(round_)


def replay(round_: Round, actions: Iterable[str]) -> list[Round]:
    """Every state that a round passes through, from `round_` on."""
    states = [round_]
    for action in actions:
        states.append(act(states[-1], Action(action)))
    return states


def needs_shuffle(rules: Rules, left: Sequence[Card]) -> bool:
    """Whether a shoe that a round leaves with these cards retires."""
    return len(left) <= rules.retire_at or sum(map(points, left)) < ROUND_POINTS


def _open(round_: Round) -> Round:
    """Settle naturals, or hand the turn to the player."""
    rules = round_.rules
    if (rules.dealer_checks and round_.dealer.natural) or (
        rules.natural_pays and round_.hand.natural
    ):
        return _end(round_)
    return _play_on(round_._replace(phase=Phase.PLAYER))


def _play_on(round_: Round) -> Round:
    hand = round_.hand
    ace_is_done = hand.split_ace and refusal(round_, Action.SPLIT)
    if hand.bust or ace_is_done or (hand.total == BLACKJACK and round_.rules.stays_at_21):
        return _next_hand(round_)
    return round_


def _next_hand(round_: Round) -> Round:
    if round_.active + 1 < len(round_.hands):
        return _play_on(_player_draws(round_._replace(active=round_.active + 1)))
    if not all(hand.bust for hand in round_.hands):
        while dealer_draws(round_.rules, round_.dealer.hard, round_.dealer.aces):
            round_ = _dealer_draws(round_)
    return _end(round_)


def _end(round_: Round) -> Round:
    """Without a hole card, a natural or insurance may still need the dealer's second card."""
    if len(round_.dealer.cards) == 1 and (round_.insurance or round_.hand.natural):
        round_ = _dealer_draws(round_)
    return round_._replace(phase=Phase.OVER)


def _with(round_: Round, *hands: Hand) -> Round:
    """Put `hands` in the place of the hand in play."""
    before, after = round_.hands[: round_.active], round_.hands[round_.active + 1 :]
    return round_._replace(hands=(*before, *hands, *after))


def _player_draws(round_: Round) -> Round:
    hand = round_.hand.with_card(round_.rules, round_.shoe[round_.drawn], round_.drawn)
    return _with(round_, hand)._replace(drawn=round_.drawn + 1)


def _dealer_draws(round_: Round) -> Round:
    dealer = round_.dealer.with_card(round_.rules, round_.shoe[round_.drawn], round_.drawn)
    return round_._replace(dealer=dealer, drawn=round_.drawn + 1)
