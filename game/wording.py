"""The tables, and a finished round, put into words."""

from collections import Counter
from dataclasses import dataclass

from game.engine.hand import Hand
from game.engine.round import Round, Winner


@dataclass(frozen=True)
class About:
    summary: str
    # The two lines printed on the felt.
    motto: str
    small_print: str


ABOUT = {
    "classic": About(
        "One deck. An ace counts 11 or 1, and a blackjack wins at once.",
        "Closest to 21 wins",
        "Dealer draws to 16 and stands on all 17s · Aces count 11 or 1",
    ),
    "simple": About(
        "An ace is always 11, and the dealer takes no cards until you stay.",
        "Aces are always 11",
        "Dealer plays after you, draws to 16 and stands on 17",
    ),
    "casino": About(
        "Six decks and play chips. Double, split, surrender and insure.",
        "Blackjack pays 3 to 2",
        "Dealer stands on all 17s · Insurance pays 2 to 1",
    ),
}
# What the moves between rounds did.
NOTES = {"rebuy": "You have 1000 new chips.", "new-shoe": "The shoe is retired."}
HEADLINES = {Winner.PLAYER: "Player wins", Winner.DEALER: "Dealer wins", Winner.TIE: "Draw"}


def tally(wins: dict[Winner, int]) -> str:
    return f"Wins: Dealer {wins[Winner.DEALER]}, Player {wins[Winner.PLAYER]}"


def result(round_: Round, hand: Hand) -> str:
    """One word for one hand."""
    gain = round_.gain(hand)
    if hand.surrendered:
        return "Surrendered"
    if hand.bust:
        return "Bust"
    return "Won" if gain > 0 else "Lost" if gain < 0 else "Drawn"


def reason(round_: Round) -> str:
    hand, dealer, rules = round_.hand, round_.dealer, round_.rules
    if len(round_.hands) > 1:
        results = Counter(result(round_, hand).lower() for hand in round_.hands)
        hands = ", ".join(f"{count} {word}" for word, count in results.items())
        return f"Dealer {'busts with' if dealer.bust else 'has'} {dealer.total}. Hands: {hands}"
    if hand.surrendered:
        return "Player surrenders half the bet"
    if hand.bust:
        return f"Player busts with {hand.total}"
    if hand.natural and rules.natural_pays:
        return "Both have blackjack" if dealer.natural else "Player has blackjack"
    if dealer.natural and rules.dealer_checks:
        return "Dealer has blackjack"
    if dealer.bust:
        return f"Dealer busts with {dealer.total}"
    if hand.total == dealer.total:
        return f"Both have {hand.total}"
    return f"{max(hand.total, dealer.total)} beats {min(hand.total, dealer.total)}"
