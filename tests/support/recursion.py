"""A second opinion on the odds: a plain memoised recursion that shares no code with the engine."""

from functools import cache


def expected_values(table, hand, up, unseen):
    """Cards are points with the ace as 1. `unseen` counts each, with the hole card among them."""
    casino = table == "casino"
    # The dealer has checked, so the hole card is not this.
    ruled_out = {1: 10, 10: 1}.get(up) if casino else None

    def total(hard, aces):
        if table == "simple":
            return hard + 10 * aces
        return hard + 10 if aces and hard <= 11 else hard

    def without(shoe, card):
        return (*shoe[: card - 1], shoe[card - 1] - 1, *shoe[card:])

    def dealer_cards(shoe, never=None):
        cards = [(card, n) for card, n in enumerate(shoe, 1) if n and card != never]
        size = sum(n for _, n in cards)
        return [(card, n / size) for card, n in cards]

    def player_cards(shoe):
        if not ruled_out:
            return dealer_cards(shoe)
        hole = dict(dealer_cards(shoe, ruled_out))
        return [(c, (n - hole.get(c, 0)) / (sum(shoe) - 1)) for c, n in enumerate(shoe, 1) if n]

    @cache
    def dealer(shoe, hard, aces, never=None):
        """The chances of 17, 18, 19, 20, 21 and a bust."""
        chances = [0.0] * 6
        for card, chance in dealer_cards(shoe, never):
            points = total(hard + card, aces + (card == 1))
            if points >= 17:
                chances[min(points, 22) - 17] += chance
            else:
                rest = dealer(without(shoe, card), hard + card, aces + (card == 1))
                for end, later in enumerate(rest):
                    chances[end] += chance * later
        return chances

    def stay(shoe, hard, aces):
        mine = total(hard, aces)
        *ends, bust = dealer(shoe, up, int(up == 1), ruled_out)
        return bust + sum(p * ((mine > end) - (mine < end)) for end, p in enumerate(ends, 17))

    def draw(then, shoe, hard, aces):
        value = 0.0
        for card, chance in player_cards(shoe):
            after = hard + card, aces + (card == 1)
            if total(*after) > 21:
                value -= chance
            elif chance > 1e-15:
                value += chance * then(without(shoe, card), *after)
        return value

    @cache
    def best(*state):
        return max(stay(*state), draw(best, *state))

    def best_or_double(*state):
        return max(best(*state), 2 * draw(stay, *state))

    state = tuple(unseen), sum(hand), hand.count(1)
    values = {"hit": draw(best, *state), "stay": stay(*state)}
    if casino and len(hand) == 2:
        values |= {"double": 2 * draw(stay, *state), "surrender": -0.5}
        if hand[0] == hand[1]:
            then = stay if hand[0] == 1 else best_or_double
            values["split"] = 2 * draw(then, state[0], hand[0], int(hand[0] == 1))
    return values
