import random
import re
import subprocess
import sys

import numpy as np
import pytest
from django.conf import settings

from blackjack.cards import DECK
from blackjack.shuffle import below, commitment, shuffle
from tests.support.cards import data

VECTORS = data("shuffles")["vectors"]


@pytest.mark.parametrize("vector", VECTORS, ids=range(len(VECTORS)))
def test_vector(vector):
    assert commitment(vector["server_seed"]) == vector["commitment"]
    cards = shuffle(vector["server_seed"], vector["player_seed"], vector["decks"])
    assert " ".join(cards) == vector["cards"]


def test_a_word_that_would_bias_the_draw_is_passed_over():
    limit = 2**32 - 2**32 % 52
    assert below(52, iter([limit, limit - 1])) == 51


def test_cards_land_evenly_over_positions():
    rng, shuffles = random.Random(21), 5200
    index, landed = {card: i for i, card in enumerate(DECK)}, np.zeros((52, 52))
    for _ in range(shuffles):
        landed[[index[card] for card in shuffle(rng.randbytes(32).hex(), "", 1)], range(52)] += 1
    expected, freedom = shuffles / 52, 51 * 51
    chi_square = ((landed - expected) ** 2 / expected).sum() * 51 / 52
    assert abs(chi_square - freedom) < 3.3 * (2 * freedom) ** 0.5  # p > 0.001


@pytest.mark.parametrize("vector", VECTORS, ids=range(len(VECTORS)))
def test_the_stand_alone_check_in_the_docs(vector):
    page = (settings.BASE_DIR / "docs/fair-shuffle.md").read_text(encoding="utf-8")
    (script,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)

    def run(server_seed):
        args = [vector["commitment"], server_seed, vector["player_seed"], str(vector["decks"])]
        command = [sys.executable, "-I", "-c", script, *args]
        return subprocess.run(command, capture_output=True, text=True)

    assert run(vector["server_seed"]).stdout.strip() == vector["cards"]
    assert "does not match" in run("ab" * 32).stderr
