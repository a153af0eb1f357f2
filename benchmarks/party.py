"""Friends who keep playing in a room through faults, and note what the site acknowledges."""

import json
from collections.abc import Callable
from typing import Any

from benchmarks.friends import Friend, choice_in
from benchmarks.players import Browser, State
from benchmarks.report import require

Send = Callable[[Browser, str, str | None], tuple[int, bytes]]

PEOPLE = 3


class Party:
    """With no clock, so every move is a player's own. A match's bets are hidden."""

    def __init__(self, port: int, *, is_match: bool) -> None:
        host = Friend.host(port, rounds=100 * is_match)
        self.friends = [host, *(Friend(port, host.code).sit(f"F{n}") for n in range(1, PEOPLE))]
        # The bets and actions that were acknowledged, for each seat.
        self.moves = [0] * PEOPLE
        self.rematches = 0

    def play_round(self, send: Send) -> None:
        """A move with no clear answer is sent again, as a person would."""
        if self._look(self.friends[0], send)["phase"] == "finished":
            self._move(self.friends[0], "rematch", send)
            self.rematches += 1
        for number, friend in enumerate(self.friends):
            self._look(friend, send)
            self._move(friend, "bet", send)
            self.moves[number] += 1
        while (state := self._look(self.friends[0], send))["phase"] in ("insurance", "player"):
            for number in range(PEOPLE) if state["turn"] is None else [state["turn"]]:
                friend = self.friends[number]
                self._move(friend, choice_in(self._look(friend, send)) or "", send)
                self.moves[number] += 1

    def audit(self, rounds_of: Callable[[Browser], list[dict[str, Any]]]) -> int:
        """Gives how many rounds are stored."""
        found = 0
        for number, friend in enumerate(self.friends):
            own = sorted(rounds_of(friend), key=lambda stored: stored["played_at"])
            moves = sum(1 + len(stored["actions"]) for stored in own)
            require(moves == self.moves[number], "Each bet and move is in exactly one round.")
            net = sum(stored["net"] for stored in own[100 * self.rematches :])
            chips = friend.look()["seats"][number]["chips"]
            require(chips == 1000 + net, "A seat's chips follow its rounds.")
            found += len(own)
        return found

    def _look(self, friend: Friend, send: Send) -> State:
        while (answer := send(friend, friend.url, None))[0] != 200:
            pass
        self._note(friend, json.loads(answer[1]), friend.state["step"])
        return friend.state

    def _move(self, friend: Friend, action: str, send: Send) -> None:
        while (answer := send(friend, *friend.move(action)))[0] not in (200, 409):
            pass
        body = json.loads(answer[1])
        self._note(friend, body.get("state", body), friend.state["step"] + 1)

    def _note(self, friend: Friend, state: State, step: int) -> None:
        require(state["step"] == step, "No acknowledged move in a room is lost or repeated.")
        require(state["version"] >= friend.state["version"], "A room never goes back.")
        if state["phase"] in ("insurance", "player"):
            require(state["dealer"]["cards"][1:] == [None], "The hole card is hidden.")
            require(not state["shuffle"]["server_seed"], "A live shoe's seed is hidden.")
        others = (seat for seat in state["seats"] if seat["seat"] != state["you"])
        require(
            not state["match"] or not any(s["bet"] for s in others), "A match's bets are hidden."
        )
        friend.state = state
