"""Amounts as people write them: "$1,500", "1.5k", "1,00,000", "2,5" or "4 hours"."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal

# The words that may follow a number, each with what it multiplies the number by.
Units = Mapping[str, Decimal | int]

_MONEY = ("chip", "chips", "dollar", "dollars", "euro", "euros", "pound", "pounds")
CHIPS: Units = dict.fromkeys((*_MONEY, "usd", "eur", "gbp"), 1) | {"k": 1000, "m": 1_000_000}
HOURS: Units = dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), Decimal(1)) | dict.fromkeys(
    ("min", "mins", "minute", "minutes"), Decimal(1) / 60
)

_LONGEST = 40
_MINUS_SIGNS = str.maketrans("−\u2013\u2014", "---")
_AMOUNT = re.compile(r"(?P<sign>[+-]?) ?(?P<digits>[\d.,][\d.,'\u2019 ]*?) ?(?P<units>[a-z% ]*)")
# In threes, or as in India in twos and then a three. The decimal mark is another than theirs.
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,'\u2019 ])((\d{3}(?P=mark))*|(\d\d(?P=mark))+)\d{3})"
    r"((?!(?P=mark))[.,](?P<part>\d+))?"
)


class NotAnAmount(ValueError):
    pass


class UnclearMark(NotAnAmount):
    """ "1.500" is one and a half to some, and fifteen hundred to others."""


def read(text: str, units: Units) -> Decimal:
    text = unicodedata.normalize("NFKC", text).lower().translate(_MINUS_SIGNS)
    text = " ".join("".join(" " if unicodedata.category(c) == "Sc" else c for c in text).split())
    if len(text) > _LONGEST or not (found := _AMOUNT.fullmatch(text)):
        raise NotAnAmount
    amount = _number(found["digits"])
    for word in found["units"].split():
        if word not in units:
            raise NotAnAmount
        amount *= units[word]
    return -amount if found["sign"] == "-" else amount


def _number(digits: str) -> Decimal:
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}|\d{4,},\d{3}", digits):
        raise UnclearMark
    if grouped := _GROUPED.fullmatch(digits):
        return Decimal(f"{grouped['whole'].replace(grouped['mark'], '')}.{grouped['part'] or 0}")
    if re.fullmatch(r"\d+[.,]?\d*|[.,]\d+", digits):
        return Decimal(digits.replace(",", "."))
    raise NotAnAmount
