"""The words for house rules, and the games that players often meet."""

from dataclasses import dataclass, replace

from blackjack import house_rules
from blackjack.rules import CUSTOM, Rules
from game.wording import ABOUT, About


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
        "How much of the shoe is dealt before a shuffle. It matters only if you count cards.",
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
        "The usual table for small bets. Dealer hits soft 17. No surrender.",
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


def phrases(rules: Rules) -> dict[str, str]:
    """Each field's value in words."""
    return {
        name: FIELD_WORDS[name].choices[str(v)] for name, v in house_rules.to_fields(rules).items()
    }


def title(rules: Rules) -> str:
    """A table's name, or for the Custom table its preset's."""
    named = (preset.name for preset in PRESETS if preset.rules == rules)
    return next(named, rules.name.title())


def about(rules: Rules) -> About:
    """What the felt prints. The Custom table's depends on its rules."""
    if rules.name != CUSTOM.name:
        return ABOUT[rules.name]
    words = phrases(rules)
    return replace(
        ABOUT[rules.name],
        motto=words.pop("blackjack"),
        small_print=f"{words.pop('soft17')}\u00a0· Insurance pays 2 to 1",
        rules=tuple((None, phrase) for phrase in words.values()),
    )
