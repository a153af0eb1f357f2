from django.test import Client

from tests.support.player import JSON, Player


class Friend:
    """A browser in a room, that plays through the JSON API."""

    def __init__(self, code, client=None):
        self.code, self.url, self.client = code, f"/room/{code}/", client or Client()

    @classmethod
    def host(cls, name="Ada", client=None, **fields):
        client = client or Client()
        made = client.post("/rooms/", {"name": name, "seconds": 0} | fields, headers=JSON)
        assert made.status_code == 201, made.content
        return cls(made.json()["room"], client)

    def invite(self, name):
        friend = Friend(self.code)
        friend.do("sit", name=name)
        return friend

    @property
    def state(self):
        return self.client.get(self.url, headers=JSON).json()

    @property
    def seat(self):
        state = self.state
        return next(seat for seat in state["seats"] if seat["seat"] == state["you"])

    @property
    def player(self):
        """The same browser, at a solo table."""
        return Player("casino", self.client)

    def post(self, move, headers=JSON, **fields):
        if "step" not in fields:
            fields["step"] = self.state.get("step") or 0
        return self.client.post(f"{self.url}{move}/", {"bet": 10} | fields, headers=headers)

    def do(self, *moves, **fields):
        for move in moves:
            response = self.post(move, **fields)
            assert response.status_code == 200, response.content
        return response.json()


def play_round(*friends, **fields):
    """All bet, and then stand."""
    for friend in friends:
        state = friend.do("bet", **fields)
    while state["phase"] in ("insurance", "player"):
        for friend in friends:
            if move := next((m for m in ("decline", "stay") if m in friend.state["actions"]), None):
                state = friend.do(move)
    return state
