"""The site's one streak. Any practice feeds it, and so do the daily hands."""

import itertools
import math
from datetime import datetime, timedelta

from common.zones import zone_named
from learn.models import Learner


def days_kept(learner: Learner, now: datetime) -> set[int]:
    """The days that count so far. `now` is by the player's clock."""
    return _stored(learner, now) | set(lost_to_travel(learner, now))


def length(kept: set[int], today: int) -> int:
    """Days in a row, up to today or yesterday. A traveller's last day can be after today."""
    last = max([today - 1, *kept])
    return next(days for days in itertools.count() if last - days not in kept)


def lost_to_travel(learner: Learner, now: datetime) -> range:
    """Putting the clock ahead shortens a day, or skips it. So a flight that does excuses one.

    Both zones are read at the same moment, so a change of the clocks is no flight.
    """
    if not (learner.zone and learner.days):
        return range(0)
    there = now.astimezone(zone_named(learner.zone))
    ahead = now.replace(tzinfo=None) - there.replace(tzinfo=None)
    missed = range(max(_stored(learner, now)) + 1, now.toordinal())
    return missed if len(missed) <= math.ceil(ahead / timedelta(days=1)) else range(0)


def merge(own: Learner, guest: Learner) -> None:
    """A flight may lie between one's last practice and the other's next."""
    earlier, later = sorted((own, guest), key=lambda learner: learner.days[-1:])
    if resumed := next((day for day in later.days if [day] > earlier.days[-1:]), 0):
        then = datetime.fromordinal(resumed).replace(tzinfo=zone_named(later.zone))
        own.credit(lost_to_travel(earlier, then))
    own.zone = later.zone or earlier.zone
    own.days = sorted({*own.days, *guest.days})
    own.credit(guest.credited)


def _stored(learner: Learner, now: datetime) -> set[int]:
    return {*learner.days, *(day for day in learner.credited if day <= now.toordinal())}
