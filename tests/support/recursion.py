"""A second opinion on the odds: a plain memoised recursion that shares no code with the engine."""

from collections import Counter
from functools import cache


def action_values(table, hand, up, unseen):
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


def split_value(fields, card, up, unseen):
    """Plays out every hand of a split, with resplits, then the dealer. For small shoes only.

    Each hand follows the best strategy for the shoe that the split began with.
    """
    natural = {1: 10, 10: 1}.get(up)
    peek = fields["hole"] == "peek"

    def total(cards):
        return sum(cards) + 10 * (1 in cards and sum(cards) <= 11)

    def draws(shoe):
        for c, n in enumerate(shoe, 1):
            if n:
                yield c, n / sum(shoe), (*shoe[: c - 1], n - 1, *shoe[c:])

    @cache
    def dealer(shoe, cards):
        hits = total(cards) == 17 != sum(cards) and fields["soft17"] == "hit"
        if total(cards) >= 17 and not hits:
            return {"natural" if cards == (1, 10) else total(cards): 1.0}
        ends = Counter()
        for c, chance, rest in draws(shoe):
            for end, later in dealer(rest, tuple(sorted((*cards, c)))).items():
                ends[end] += chance * later
        return ends

    def settle(shoe, hands):
        """After a peek, a deal with a natural is one that didn't happen."""

        def gain(mine, end):
            if end == "natural":
                return 0 if peek else -1
            return -1 if mine > 21 else 1 if end > 21 else (mine > end) - (mine < end)

        ends = dealer(shoe, (up,)).items()
        return sum(chance * bet * gain(mine, end) for end, chance in ends for mine, bet in hands)

    @cache
    def options(shoe, cards):
        worth = {"stay": settle(shoe, [(total(cards), 1)])}
        if card == 1 or total(cards) >= 21:
            return worth
        more = [(p, rest, tuple(sorted((*cards, c)))) for c, p, rest in draws(shoe)]
        worth["hit"] = sum(p * max(options(rest, held).values()) for p, rest, held in more)
        least = {"any": 0, "9-11": 9, "10-11": 10}[fields["double"]]
        allowed = not least or (least <= sum(cards) <= 11 and 1 not in cards)
        if len(cards) == 2 and fields["das"] == "yes" and allowed:
            worth["double"] = sum(p * settle(rest, [(total(held), 2)]) for p, rest, held in more)
        return worth

    def choice(cards):
        drawn = Counter(cards) - Counter([card])
        worth = options(tuple(n - drawn[c] for c, n in enumerate(unseen, 1)), cards)
        return max(worth, key=worth.get)

    @cache
    def play(shoe, cards, waiting, done, most):
        def finish(shoe, cards, bet):
            hands = tuple(sorted((*done, (min(total(cards), 22), bet))))
            return play(shoe, (card,), waiting - 1, hands, most) if waiting else settle(shoe, hands)

        if cards == (card, card) and len(done) + 1 + waiting < most:
            return play(shoe, (card,), waiting + 1, done, most)
        action = "hit" if len(cards) == 1 else choice(cards)
        if action == "stay":
            return finish(shoe, cards, 1)
        more = [(p, rest, tuple(sorted((*cards, c)))) for c, p, rest in draws(shoe)]
        if action == "double":
            return sum(p * finish(rest, held, 2) for p, rest, held in more)
        return sum(p * play(rest, held, waiting, done, most) for p, rest, held in more)

    most = 2 if card == 1 and fields["rsa"] == "no" else fields["hands"]
    joint = max(play(tuple(unseen), (card,), 1, (), hands) for hands in (2, most))
    return joint / (1 - unseen[natural - 1] / sum(unseen) if peek and natural else 1)
