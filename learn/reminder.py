"""A daily reminder, as a file for the player's own calendar."""

import uuid
from datetime import UTC, date, datetime, timedelta

from icalendar import Alarm, Calendar, Component, Event

_LENGTH = timedelta(minutes=10)


def calendar(now: datetime, trip: date | None, url: str) -> bytes:
    """From tomorrow, at about this time of day, until the eve of any trip.

    The time has no zone, so it follows the player's clock through flights and summer time.
    """
    start = now.replace(tzinfo=None, minute=now.minute // 15 * 15, second=0, microsecond=0)
    start += timedelta(days=1)
    repeat: dict[str, object] = {"freq": "daily"}
    if trip and trip >= start.date():
        repeat["count"] = max((trip - start.date()).days, 1)
    summary = "Blackjack practice"
    event = _with(
        Event(),
        # A later file is a new version of the same event, and not a second one.
        uid=uuid.uuid5(uuid.NAMESPACE_URL, url),
        sequence=int(now.timestamp()) // 60,
        dtstamp=now.astimezone(UTC),
        dtstart=start,
        dtend=start + _LENGTH,
        rrule=repeat,
        summary=summary,
        description=f"Today's hands, and your drill: {url}",
        url=url,
        transp="TRANSPARENT",
    )
    event.add_component(_with(Alarm(), action="DISPLAY", description=summary, trigger=timedelta()))
    whole = _with(Calendar(), prodid="-//Open Shoe//Reminder//EN", version="2.0")
    whole.add_component(event)
    return bytes(whole.to_ical())


def _with(component: Component, **properties: object) -> Component:
    for name, value in properties.items():
        component.add(name, value)
    return component
