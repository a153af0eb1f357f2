"""House rules: the Casino's game, with the fields that real casinos vary."""

import functools
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from blackjack.rules import CASINO, CUSTOM, MAX_DECKS, Action, Rules

# The percentages of a shoe that can be dealt.
DEPTHS = range(50, 91)
# Each field's choices as text. The first is the Casino's.
FIELDS = {
    "decks": ("6", *(str(n) for n in range(1, MAX_DECKS + 1) if n != 6)),
    "soft17": ("stand", "hit"),
    "blackjack": ("3:2", "6:5", "1:1"),
    "double": ("any", "9-11", "10-11"),
    "das": ("yes", "no"),
    "hands": ("4", "3", "2"),
    "rsa": ("no", "yes"),
    "surrender": ("late", "none"),
    "hole": ("peek", "none"),
    "dealt": ("75", *(str(n) for n in DEPTHS if n != 75)),
}
_PAYOUTS = {"3:2": Decimal("1.5"), "6:5": Decimal("1.2"), "1:1": Decimal(1)}
_DOUBLES: dict[str, tuple[int, ...] | None] = {"any": None, "9-11": (9, 10, 11), "10-11": (10, 11)}
_TEXTS: dict[object, str] = {value: text for text, value in (_PAYOUTS | _DOUBLES).items()}

Fields = dict[str, int | str]


class BadRules(ValueError):
    pass


def from_fields(given: Mapping[str, object]) -> Rules:
    """The Custom table's rules. A field that is left out is the Casino's."""
    return _build(tuple(str(given.get(name) or "") for name in FIELDS))


def game(fields: Mapping[str, object]) -> Rules:
    """Under the name of the table that deals them: the Casino's, if they are its rules."""
    rules = from_fields(fields)
    return CASINO if rules == CASINO else rules


def as_game(rules: Rules) -> Rules:
    """The same rules, named as `game` names them."""
    return game(to_fields(rules))


@functools.lru_cache(maxsize=256)  # Every request at the Custom table loads its rules.
def _build(texts: tuple[str, ...]) -> Rules:
    given = dict(zip(FIELDS, texts, strict=True))
    chosen = {name: given[name] or choices[0] for name, choices in FIELDS.items()}
    if chosen["dealt"] not in FIELDS["dealt"]:
        raise BadRules(f"dealt must be a whole percentage from {DEPTHS[0]} to {DEPTHS[-1]}.")
    for name, choices in FIELDS.items():
        if chosen[name] not in choices:
            raise BadRules(f"{name} must be one of {', '.join(choices_of(name))}.")
    peeks = chosen["hole"] == "peek"
    if given["surrender"] == "late" and not peeks:
        raise BadRules("surrender must be none when hole is none: that game has no surrender.")
    surrenders = peeks and chosen["surrender"] == "late"
    return replace(
        CUSTOM,
        decks=int(chosen["decks"]),
        dealt=int(chosen["dealt"]),
        hits_soft_17=chosen["soft17"] == "hit",
        natural_pays=_PAYOUTS[chosen["blackjack"]],
        doubles_on=_DOUBLES[chosen["double"]],
        doubles_after_split=chosen["das"] == "yes",
        max_hands=int(chosen["hands"]),
        resplits_aces=chosen["rsa"] == "yes",
        actions=tuple(action for action in Action if surrenders or action is not Action.SURRENDER),
        hole_card=peeks,
        dealer_checks=peeks,
    )


def to_fields(rules: Rules) -> Fields:
    """The reverse of `from_fields`, for a table with betting."""
    return {
        "decks": rules.decks,
        "soft17": "hit" if rules.hits_soft_17 else "stand",
        "blackjack": _TEXTS[rules.natural_pays or 0],
        "double": _TEXTS[rules.doubles_on],
        "das": "yes" if rules.doubles_after_split else "no",
        "hands": rules.max_hands,
        "rsa": "yes" if rules.resplits_aces else "no",
        "surrender": "late" if Action.SURRENDER in rules.actions else "none",
        "hole": "peek" if rules.hole_card else "none",
        "dealt": rules.dealt,
    }


def is_offered(rules: Rules) -> bool:
    """Whether some choice of the fields gives these rules."""
    try:
        return from_fields(to_fields(rules)) == rules
    except (BadRules, KeyError):
        return False


def load(table: Rules, stored: Mapping[str, object] | None) -> Rules:
    """The reverse of `dump`. Where nothing is stored, they are the table's own."""
    return replace(from_fields(stored), name=table.name) if stored else table


def dump(rules: Rules) -> Fields:
    """The fields to store. A table without betting has none, since its rules are fixed."""
    return to_fields(rules) if rules.betting else {}


def choices_of(name: str) -> list[str]:
    """A field's choices as they are listed for people."""
    choices = list(FIELDS[name])
    return sorted(choices) if choices[0].isdigit() else choices
