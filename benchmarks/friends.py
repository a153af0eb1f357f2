"""A player in a room, over HTTP."""

import json
from typing import Self

from benchmarks.players import JSON, Browser, State


class Friend(Browser):
    def __init__(self, port: int, code: str = "", address: str = "127.0.0.1") -> None:
        super().__init__(port, address)
        self.code = code
        self.state: State = {}
        self.fetch("/account/", headers=JSON)  # For the CSRF cookie.

    @classmethod
    def host(
        cls, port: int, *, seconds: int = 0, rounds: int = 0, address: str = "127.0.0.1"
    ) -> Self:
        host = cls(port, address=address)
        _, body = host.request("/rooms/", f"name=Host&seconds={seconds}&rounds={rounds}", JSON)
        host.state = json.loads(body)
        host.code = host.state["room"]
        return host

    @property
    def url(self) -> str:
        return f"/room/{self.code}/"

    def sit(self, name: str) -> Self:
        self.state = json.loads(self.fetch(f"{self.url}sit/", f"name={name}", JSON))
        return self

    def look(self, query: str = "") -> State:
        self.state = dict(json.loads(self.fetch(self.url + query, headers=JSON)))
        return self.state

    def move(self, action: str) -> tuple[str, str]:
        """The path and the form for an action."""
        return f"{self.url}{action}/", f"step={self.state['step']}&bet=1"

    def act(self, action: str) -> State:
        self.state = dict(json.loads(self.fetch(*self.move(action), JSON)))
        return self.state


def choice_in(state: State) -> str | None:
    """Hit below 17, as the dealer does. None if it isn't this player's turn."""
    actions = state["actions"]
    if "hit" not in actions:
        return next((action for action in ("bet", "decline", "stay") if action in actions), None)
    seat = next(seat for seat in state["seats"] if seat["seat"] == state["you"])
    return "hit" if seat["hands"][seat["active"]]["total"] < 17 else "stay"
