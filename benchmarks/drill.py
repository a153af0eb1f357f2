"""An answer in the drill, against an action at a table."""

import gzip
import json
import random
import re
from functools import partial
from pathlib import Path

from benchmarks import report, throughput
from benchmarks.players import FRAGMENT, JSON, Browser, Player
from benchmarks.processes import Site
from blackjack.odds.chart import basic_strategy
from blackjack.odds.decision import Decision
from blackjack.rules import CASINO

EARLIER = 10_000
_DRILL = "/learn/drill/?table=casino"
_TIMES = 400
_RIGHT = 0.85


class _Student(Browser):
    """Answers by the chart, and sometimes at random."""

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.rng = random.Random(21)
        self.state = json.loads(self.fetch(_DRILL, headers=JSON))

    def as_json(self) -> None:
        self.state = json.loads(self.fetch(_DRILL, self._form(), JSON))

    def as_html(self) -> None:
        felt = gzip.decompress(self.fetch(_DRILL, self._form(), FRAGMENT)).decode()
        if not (asked := re.search(r'name="asked" value="(\w+)"', felt)):  # The day's last.
            self.state = json.loads(self.fetch(_DRILL, headers=JSON))
            return
        *player, dealer = re.findall("..", asked[1])
        question = {"player": player, "dealer": dealer}
        self.state = {"step": self.state["step"] + 1, "question": question}

    def _form(self) -> str:
        question = self.state["question"]
        decision = Decision.for_hand(CASINO, question["player"], [question["dealer"]])
        knows = self.rng.random() < _RIGHT
        action = (
            basic_strategy(CASINO).play(decision) if knows else self.rng.choice(decision.actions)
        )
        return f"step={self.state['step']}&action={action}"


def run(folder: Path, uri: str) -> None:
    print("An answer in the drill, against an action at the Casino table")
    with Site(folder, workers=1, MONGODB_URI=f"{uri}/drill") as site:
        veteran = _Student(site.port)
        for _ in range(EARLIER):
            veteran.as_json()
        for name, step_of, answer in (
            ("JSON", throughput.json_step, _Student.as_json),
            ("HTML", throughput.html_step, _Student.as_html),
        ):
            for student, earlier in ((_Student(site.port), 0), (veteran, EARLIER)):
                action = step_of(Player(site.port, "casino"))
                label = f"as {name}, after {earlier:,} answers"
                report.compare(label, action, partial(answer, student), times=_TIMES, most=2)
