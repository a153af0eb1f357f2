"""The words for house rules, and the games that players often meet."""

from dataclasses import dataclass, replace

from blackjack import house_rules
from blackjack.cards import DECK, points
from blackjack.rules import CASINO, CUSTOM, ROOM, ROUND_POINTS, Rules
from game.wording import ABOUT, About

_POINTS_A_CARD = sum(map(points, DECK)) / len(DECK)


@dataclass(frozen=True)
class FieldWords:
    label: str
    meaning: str
    # For each choice, a phrase that stands by itself.
    choices: dict[str, str]


FIELD_WORDS = {
    "decks": FieldWords(
        "Decks",
        "Fewer decks favour you a little.",
        {n: f"{n} deck{'s' * (n != '1')}" for n in house_rules.FIELDS["decks"]},
    ),
    "soft17": FieldWords(
        "Soft 17",
        "What the dealer does on a 17 that counts an ace as 11.",
        {"stand": "Dealer stands on soft 17", "hit": "Dealer hits soft 17"},
    ),
    "blackjack": FieldWords(
        "Blackjack",
        "What 21 on your first two cards wins. This rule matters most.",
        {
            pays: f"Blackjack pays {pays.replace(':', ' to ')}"
            for pays in house_rules.FIELDS["blackjack"]
        },
    ),
    "double": FieldWords(
        "Doubling",
        "Which two cards may double the bet for one more card.",
        {
            "any": "Double any two cards",
            "9-11": "Double hard 9 to 11",
            "10-11": "Double hard 10 or 11",
        },
    ),
    "das": FieldWords(
        "After a split",
        "Whether a split hand may double too.",
        {"yes": "Double after split", "no": "No double after split"},
    ),
    "hands": FieldWords(
        "Resplitting",
        "The most hands that splitting can make.",
        {n: f"Split to {n} hands" for n in house_rules.FIELDS["hands"]},
    ),
    "rsa": FieldWords(
        "Split aces",
        "Whether a split ace that draws an ace may split again.",
        {"no": "Aces split once", "yes": "Resplit aces"},
    ),
    "surrender": FieldWords(
        "Surrender",
        "Give up your hand and get half your bet back. It needs a hole card.",
        {"late": "Late surrender", "none": "No surrender"},
    ),
    "hole": FieldWords(
        "Hole card",
        "With none, a dealer's blackjack comes last and takes your doubles and splits too.",
        {"peek": "Dealer checks for blackjack", "none": "No hole card"},
    ),
    "dealt": FieldWords(
        "The cut",
        "How deep the shoe is dealt, which matters only if you count cards.",
        {share: f"{share}% dealt" for share in house_rules.FIELDS["dealt"]},
    ),
}


@dataclass(frozen=True)
class Preset:
    name: str
    summary: str
    rules: Rules

    @property
    def fields(self) -> house_rules.Fields:
        return house_rules.to_fields(self.rules)


PRESETS = (
    Preset(
        "Las Vegas 3:2",
        "Six decks. Dealer hits soft 17. You can surrender.",
        house_rules.from_fields({"soft17": "hit", "rsa": "yes"}),
    ),
    Preset(
        "Las Vegas 6:5",
        "Common for small bets. A blackjack pays less, so it is the worst here.",
        house_rules.from_fields({"soft17": "hit", "blackjack": "6:5", "surrender": "none"}),
    ),
    Preset(
        "Atlantic City",
        "Eight decks. Dealer stands on soft 17. No surrender.",
        house_rules.from_fields({"decks": 8, "surrender": "none"}),
    ),
    Preset(
        "Double deck",
        "Two decks. Dealer hits soft 17. No surrender.",
        house_rules.from_fields({"decks": 2, "soft17": "hit", "surrender": "none", "dealt": 65}),
    ),
    Preset(
        "European",
        "Dealer's second card comes last. Double 9 to 11 only.",
        house_rules.from_fields({"hole": "none", "double": "9-11"}),
    ),
)

GAMES = (
    Preset("Casino", "Six decks. Dealer stands on soft 17. You can surrender.", CASINO),
    *PRESETS,
)


def phrases(rules: Rules) -> dict[str, str]:
    """Each field's value in words."""
    fields = house_rules.to_fields(rules).items()
    return {name: FIELD_WORDS[name].choices[str(value)] for name, value in fields}


def cut_off(decks: int, dealt: int) -> str:
    """The same depth as counters often give it, such as "1.5 decks cut off"."""
    left = round(decks * (100 - dealt) / 100, 2)
    return f"{left:g} deck{'s' * (left != 1)} cut off"


def title(rules: Rules) -> str:
    """A table's name, or for the Custom table its preset's."""
    named = (preset.name for preset in PRESETS if preset.rules == rules)
    if rules.name == ROOM.name:
        return title(house_rules.as_game(rules))
    return next(named, rules.name.title())


def full_title(rules: Rules) -> str:
    """Where the game has no name, it says how it differs from the Casino's."""
    if title(rules) != CUSTOM.name.title():
        return title(rules)
    usual = phrases(CASINO).values()
    return " · ".join(words for words in phrases(rules).values() if words not in usual) or title(
        CASINO
    )


def rule_lines(rules: Rules) -> list[str]:
    """For any table, to stand beside its chart."""
    return list(phrases(rules).values()) if rules.betting else [ABOUT[rules.name].summary]


def about(rules: Rules) -> About:
    """What the felt prints. The Custom table's depends on its rules."""
    if rules.name not in (CUSTOM.name, ROOM.name):
        return ABOUT[rules.name]
    words = phrases(rules)
    if rules.name != ROOM.name and rules.retire_at * _POINTS_A_CARD < ROUND_POINTS:
        words["dealt"] += ", or less if a round might run out"
    return replace(
        ABOUT[CUSTOM.name],
        motto=words.pop("blackjack"),
        small_print=f"{words.pop('soft17')}\u00a0· Insurance pays 2 to 1",
        rules=tuple((None, phrase) for phrase in words.values()),
    )
