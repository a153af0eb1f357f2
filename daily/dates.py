"""Which dates have hands."""

from datetime import date, timedelta

from django.utils import timezone

# The Line Islands' clock, where each date begins.
_FIRST_ZONE = timedelta(hours=14)
_OPEN_FOR = timedelta(days=365)


def is_open(day: date) -> bool:
    now = timezone.now()
    return now.date() - _OPEN_FOR <= day <= (now + _FIRST_ZONE).date()


class DateConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)
