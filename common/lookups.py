"""Lookups on lists and dicts. The backend asks each for its MongoDB filter."""

from typing import Any

from django.db import NotSupportedError
from django.db.models import Lookup, lookups


class AnyOf(lookups.In):
    """`cards__any=["KH", "KS"]`: the list has at least one of these."""

    lookup_name = "any"
    prepare_rhs = False

    def get_prep_lookup(self) -> list[Any]:
        return _items(self.rhs)

    def as_filter(self, path: str) -> dict[str, Any]:
        return {path: {"$in": self.rhs}}


class AtLeast(Lookup):
    """`cards__at_least=(2, ["KH", "KS"])`: so many of the list's items are among these."""

    lookup_name = "at_least"
    prepare_rhs = False

    def as_filter(self, path: str) -> dict[str, Any]:
        times, items = self.rhs
        among = {"$in": ["$$this", {"$literal": _scalars(items)}]}
        found = {"$filter": {"input": {"$ifNull": [f"${path}", []]}, "cond": among}}
        return {"$expr": {"$gte": [{"$size": found}, int(times)]}}


class Contains(Lookup):
    """`hand__contains=["KH"]` or `dealer__contains={"total": 21}`, as on Django's JSONField."""

    lookup_name = "contains"
    prepare_rhs = False

    def as_filter(self, path: str) -> dict[str, Any]:
        is_list = {"$type": "array"}
        if not isinstance(self.rhs, dict):
            items = _scalars(self.rhs)
            return {path: is_list | ({"$all": items} if items else {})}
        if not all(str(key).isidentifier() for key in self.rhs):
            raise NotSupportedError("`contains` takes plain names as keys.")
        _scalars(self.rhs.values())
        return {path: {"$not": is_list}} | {
            f"{path}.{key}": {"$eq": value, "$exists": True, "$not": is_list}
            for key, value in self.lhs.output_field.get_prep_value(self.rhs).items()
        }


def _items(given: Any) -> list[Any]:
    """One string or number stands for a list of one."""
    if hasattr(given, "resolve_expression"):
        raise NotSupportedError("A list or dict can't be compared with an expression.")
    return [given] if isinstance(given, str | int | float) else list(given)


def _scalars(given: Any) -> list[Any]:
    if not all(isinstance(item, str | int | float | None) for item in _items(given)):
        raise NotSupportedError("This lookup takes only strings and numbers.")
    return _items(given)
