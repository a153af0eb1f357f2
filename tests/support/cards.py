import json
from pathlib import Path

from blackjack import house_rules
from blackjack.cards import DECK
from blackjack.round import deal, replay

DATA = Path(__file__).parent.parent / "data"


def data(name):
    return json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))


def stacked(top, decks=1):
    """Whole decks, with `top` first."""
    rest = list(DECK * decks)
    for card in top.split():
        rest.remove(card)
    return (*top.split(), *rest)


def play(rules, top, *actions, **stake):
    return replay(deal(rules, stacked(top, rules.decks), **stake), actions)[-1]


def random_rules(rng):
    fields = {name: rng.choice(choices) for name, choices in house_rules.FIELDS.items()}
    return house_rules.from_fields(
        fields | ({"surrender": "none"} if fields["hole"] == "none" else {})
    )
