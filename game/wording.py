"""The words for actions, tables, rules and finished rounds. Each has this one source."""

from collections import Counter
from dataclasses import dataclass

from blackjack.hand import Hand
from blackjack.round import Round, Winner
from blackjack.rules import Action
from common.numbers import number


@dataclass(frozen=True)
class ActionWords:
    name: str
    # At the tables without betting. Everywhere else a button has the name.
    button: str
    key: str
    # As in "Take a card: over 100 hands...", and "...where hitting would lose".
    advice: str
    doing: str


ACTIONS = {
    Action.HIT: ActionWords("Hit", "Hit me", "H", "Take a card", "hitting"),
    Action.STAY: ActionWords("Stand", "Stay", "S", "Stand", "standing"),
    Action.DOUBLE: ActionWords("Double", "Double", "D", "Double", "doubling"),
    Action.SPLIT: ActionWords("Split", "Split", "P", "Split", "splitting"),
    Action.SURRENDER: ActionWords("Surrender", "Surrender", "R", "Surrender", "surrendering"),
    Action.INSURE: ActionWords("Insure", "Insure", "I", "Insure", "insuring"),
    Action.DECLINE: ActionWords("Decline", "Decline", "N", "Decline", "declining"),
}

# A rule's sentence. With an action, it starts with that action's name.
Rule = tuple[Action | None, str]


@dataclass(frozen=True)
class About:
    summary: str
    # The two lines printed on the felt.
    motto: str
    small_print: str
    rules: tuple[Rule, ...] = ()


SHARED_RULES: tuple[Rule, ...] = (
    (None, "Get closer to 21 than the dealer without going over."),
    (Action.HIT, "takes a card, and"),
    (Action.STAY, "ends your turn: at Classic and Simple they are “Hit me” and “Stay”."),
    (None, "Jacks, queens and kings count 10. A hand is soft while an ace in it counts 11."),
    (None, "The dealer then draws to 16 and stands on 17, unless the game's rules say otherwise."),
    (None, "Equal totals are a draw, also called a push."),
)
ABOUT = {
    "classic": About(
        "Hit or stay, with no betting. An ace counts 11 or 1.",
        "Closest to 21 wins",
        "Dealer draws to 16 and stands on all 17s · Aces count 11 or 1",
        (
            (None, "The deck is shuffled before every round."),
            (None, "An ace counts 11, or 1 where 11 would bust."),
            (None, "The dealer shows one card and hides one."),
            (None, "A blackjack is 21 on your first two cards. Only a dealer's blackjack ties it."),
        ),
    ),
    "simple": About(
        "As Classic, but an ace is always 11, and the dealer waits.",
        "Aces are always 11",
        "Dealer plays after you, draws to 16 and stands on 17",
        (
            (None, "One deck, shuffled before every round."),
            (None, "Two aces make 22, which is a bust."),
            (None, "21 on two cards is just 21."),
        ),
    ),
    "casino": About(
        "Six decks and play chips. Double, split, surrender and insure.",
        "Blackjack pays 3 to 2",
        "Dealer stands on all 17s · Insurance pays 2 to 1",
        (
            (None, "You start with 1000 chips, and bet 1 to 500. If you run out, rebuy for free."),
            (None, "A blackjack pays 3 to 2. The dealer checks for one under an ace or a ten."),
            (Action.DOUBLE, "your bet on any first two cards, and take exactly one more."),
            (Action.SPLIT, "two cards of equal value, up to four hands."),
            (None, "Split aces get one card each."),
            (Action.SURRENDER, "your first two cards, and get half the bet back."),
            (Action.INSURE, "against a dealer's ace for half the bet. It pays 2 to 1."),
        ),
    ),
    "custom": About(
        "Pick the house rules, to practise for a real casino.",
        "",
        "",
        (
            (None, "The Custom table deals every other game with chips, and has its own balance."),
            (None, "It plays as the Casino does, but for the rules that you pick."),
            (None, "A new game brings a new shoe, once your round is over. You keep your chips."),
        ),
    ),
}
# What the moves between rounds did.
NOTES = {
    "rebuy": "You have 1000 new chips.",
    "new-shoe": "The next deal is from a new shoe.",
    "rules": "The rules are set.",
}
HEADLINES = {Winner.PLAYER: "Player wins", Winner.DEALER: "Dealer wins", Winner.TIE: "Draw"}


def tally(wins: dict[Winner, int]) -> str:
    return f"Wins: Dealer {wins[Winner.DEALER]}, Player {wins[Winner.PLAYER]}"


def verdict(round_: Round) -> str:
    """The headline at a table with betting, where what counts is the chips."""
    if net := round_.net:
        return f"You {'win' if net > 0 else 'lose'} {number(abs(net))}"
    return "You break even" if round_.insurance or len(round_.hands) > 1 else "Push"


def result(round_: Round, hand: Hand) -> str:
    """One word for one hand."""
    gain = round_.gain(hand)
    if hand.surrendered:
        return "Surrendered"
    if hand.bust:
        return "Bust"
    if gain:
        return "Won" if gain > 0 else "Lost"
    return "Push" if round_.rules.betting else "Drawn"


def reason(round_: Round) -> str:
    hand, dealer, rules = round_.hand, round_.dealer, round_.rules
    if len(round_.hands) > 1:
        results = Counter(result(round_, hand).lower() for hand in round_.hands)
        hands = ", ".join(f"{count} {word}" for word, count in results.items())
        holding = "blackjack" if dealer.natural else dealer.total
        return f"Dealer {'busts with' if dealer.bust else 'has'} {holding}. Hands: {hands}"
    if hand.surrendered:
        return "You surrendered half the bet"
    if hand.bust:
        return f"{'You bust' if rules.betting else 'Player busts'} with {hand.total}"
    if hand.natural and rules.natural_pays:
        yours = "You have blackjack" if rules.betting else "Player has blackjack"
        return "Both have blackjack" if dealer.natural else yours
    if dealer.natural and rules.natural_beats_21:
        return "Dealer has blackjack"
    if dealer.bust:
        return f"Dealer busts with {dealer.total}"
    if hand.total == dealer.total:
        return f"Both have {hand.total}"
    return f"{max(hand.total, dealer.total)} beats {min(hand.total, dealer.total)}"
