"""A list of rounds that opens as quickly with a million as with a thousand."""

import contextlib
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.functional import cached_property

# How many rounds past the current page are counted.
LOOK_AHEAD = 2000


class _MoreThan(int):
    """A count that stopped early. The admin shows it in four places, each as "2000+"."""

    def __str__(self) -> str:
        return f"{int(self)}+"


class ShortCountPaginator(Paginator):  # type: ignore[type-arg]
    """Counts at most `LOOK_AHEAD` rounds past the current page."""

    def __init__(self, request: HttpRequest, rounds: Any, per_page: int) -> None:
        super().__init__(rounds, per_page)
        self.rounds = rounds
        self.horizon = LOOK_AHEAD
        with contextlib.suppress(ValueError):
            self.horizon += per_page * min(max(int(request.GET.get("p", 1)) - 1, 0), 10**9)

    @cached_property
    def has_more(self) -> bool:
        return bool(self.rounds.values_list("pk")[self.horizon : self.horizon + 1])

    @cached_property
    def count(self) -> int:
        return _MoreThan(self.horizon) if self.has_more else int(self.rounds.count())
