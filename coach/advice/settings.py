"""A player's settings for the coach, and for counting at the tables."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpRequest

from blackjack.counting.ramp import USUAL, Ramp
from coach.advice.standard import Standard
from coach.strategy.ramps import RampForm, ramp_fields, ramp_in
from players import preferences

_SWITCHES = ("coach", "checks", "nodepth", "nototals")


@dataclass(frozen=True)
class Settings:
    coach: bool
    standard: Standard
    # The count's display: "off", "hidden" until it is tapped, or "shown".
    count: str
    checks: bool
    nodepth: bool
    nototals: bool
    ramp: Ramp | None

    @property
    def is_counting(self) -> bool:
        return self.count != "off" or any((self.checks, self.nodepth, self.nototals, self.ramp))

    @property
    def ramp_form(self) -> RampForm:
        return RampForm(initial=ramp_fields(self.ramp or USUAL))

    @property
    def query(self) -> str:
        """As its form would send them."""
        switches = {name: getattr(self, name) for name in _SWITCHES} | {"compare": self.ramp}
        fields = {name: "on" if is_on else "off" for name, is_on in switches.items()}
        bets = ramp_fields(self.ramp) if self.ramp else {}
        return urlencode({"standard": self.standard, "count": self.count} | fields | bets)

    @classmethod
    def of(cls, chosen: dict[str, str]) -> "Settings":
        return cls(
            standard=Standard(chosen.get("standard", Standard.BASIC)),
            count=chosen.get("count", "off"),
            ramp=ramp_in(chosen),
            **{name: chosen.get(name) == "on" for name in _SWITCHES},
        )


def settings_of(request: HttpRequest) -> Settings:
    return Settings.of(preferences.chosen(request))
