"""manage.py simulate"""

import functools
import json
import signal
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

import blackjack
from benchmarks.processes import ROOT, environment

pytest.importorskip("numba", reason="the simulate extra isn't installed")


def simulate(*args):
    out = StringIO()
    call_command("simulate", "--rounds=1e5", "--seed=1", *args, stdout=out)
    return out.getvalue()


def command(folder, *args):
    """With a database that isn't there."""
    env = environment(folder, MONGODB_URI="mongodb://127.0.0.1:1/none")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell's background job ignores Ctrl+C, and so would the children of tests that run as one.
    hear = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(
        [sys.executable, *args], cwd=ROOT, env=env, text=True, preexec_fn=hear, **pipes
    )


def test_its_json_and_its_text_are_the_librarys_result():
    args = ("--rules=decks=2&dealt=65", "--bets=0,5,10,20,30,40,50", "--indices=5", "--others=2")
    rules, bets = blackjack.casino_rules(decks=2, dealt=65), (0, 5, 10, 20, 30, 40, 50)
    wanted = blackjack.simulate(rules, rounds=10**5, seed=1, bets=bets, indices=5, others=2)
    found = json.loads(simulate(*args, "--json"))
    for name in ("rounds", "win", "win_error", "deviation", "n0", "score"):
        assert found[name] == getattr(wanted, name)
    assert [at["count"] for at in found["counts"]] == list(range(-10, 11))
    assert sum(at["share"] for at in found["counts"]) == pytest.approx(1)
    assert f"{wanted.win:+.2f} (standard error {wanted.win_error:.2f})" in simulate(*args)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("--rules=Decks = 2, soft17=H17; dealt=0.5 decks", "--rules=decks=2&soft17=hit&dealt=75"),
        ("--rules=?table=custom&blackjack=6%3A5", "--rules=blackjack=6:5"),
        ("--bets=$5 5 10 20 40 80 1k", "--bets=5,5,10,20,40,80,1000"),
        ("--bets=5-5-10-20-40-80-90", "--bets=5,5,10,20,40,80,90"),
        ("--tags=−1, +1, 1, 1, 1, 1, 0, 0, 0, -1", "--indices=ALL"),
        ("--rounds=20,000", "--rounds=2E4"),
        ("--indices=0", "--indices=None"),
    ],
)
def test_options_as_people_type_them(typed, clean):
    assert simulate(typed, "--json") == simulate(clean, "--json")


def test_other_tags_play_basic_strategy_and_may_be_halves():
    halves = "--tags=-1,0.5,1,1,1.5,1,0.5,0,-0.5,-1"
    assert simulate(halves) == simulate(halves, "--indices=none") != simulate("--indices=none")


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--rules=deck=2"], "'deck' is not one"),
        (["--rules=dealt=95"], "from 50 to 90"),
        (["--rules=table=classic"], "casino rules"),
        (["--bets=10,20"], "7 whole numbers"),
        (["--bets=-10,1,1,1,1,1,1"], "from 0 to 100,000"),
        (["--bets=5,0,0,0,0,0,0", "--sit-out=0"], "every round"),
        (["--tags=0,1,1,1,1,1,1,0,0,-1"], "these make 8"),
        (["--tags=1,-1"], "10 numbers"),
        (["--tags=0,1,1,1,1,0,0,0,0,-1", "--indices=all"], "must be none"),
        (["--rules=decks=1", "--others=2"], "from 0 to 1"),
        (["--rounds=0"], "from 1 to"),
        (["--rounds=1e99"], "from 1 to"),
        (["--rounds=lots"], "whole number"),
        (["--jobs=0"], "from 1 to"),
        (["--seed=-1"], "from 0 to"),
    ],
)
def test_a_bad_option_gets_one_line(args, words):
    with pytest.raises(CommandError, match=words) as raised:
        simulate(*args)
    assert "\n" not in str(raised.value)


def test_so_does_an_unknown_one(tmp_path):
    _, error = command(tmp_path, "manage.py", "simulate", "--deks", "2").communicate()
    assert error == "CommandError: unrecognized arguments: --deks 2.\n"


def test_ctrl_c_prints_what_it_has_so_far(tmp_path):
    with command(tmp_path, "manage.py", "simulate", "--rounds=1e9", "--json") as process:
        progress = ""
        while "/1.00G" not in progress:
            progress += (letter := process.stderr.read(1))
            assert letter, progress
        process.send_signal(signal.SIGINT)
        out, error = process.communicate()
    assert (process.returncode, "Traceback" in error) == (130, False)
    assert 0 < json.loads(out)["rounds"] < 10**9


def test_without_the_extra_one_line_says_how_to_get_it(tmp_path):
    script = "import sys; sys.modules['numba'] = None; from blackjack_site.cli import manage; "
    _, error = command(tmp_path, "-c", script + "manage(['manage.py', 'simulate'])").communicate()
    assert ("run.py simulate" in error, error.count("\n")) == (True, 1)


def test_the_site_never_imports_it(tmp_path):
    script = (
        "import django, os, sys; os.environ['DJANGO_SETTINGS_MODULE'] = 'blackjack_site.settings';"
        "django.setup(); import blackjack_site.urls; print('numba' in sys.modules)"
    )
    assert command(tmp_path, "-c", script).communicate()[0] == "False\n"
