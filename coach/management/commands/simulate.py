import contextlib
import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, NoReturn

from django.core.management import BaseCommand, CommandError, CommandParser

from blackjack.counting.count import COUNTS
from blackjack.simulation.options import Options, Simulation
from coach.strategy.simulation_form import SimulationForm
from common.forms import first_error
from game.house_wording import rule_lines

_HELP = {
    "rules": 'house rules, such as "decks=6&soft17=hit"; default: the Casino\'s',
    "bets": "for true counts of 0 or less to +6 or more; default: 10,10,20,40,60,80,100",
    "sit-out": "also sit out at this true count or less, as in --sit-out=-1",
    "indices": "all, none, or how many of the best; default: all with Hi-Lo's tags, else none",
    "tags": "from the ace to the ten; default: Hi-Lo's, --tags=-1,1,1,1,1,1,0,0,0,-1",
    "others": "how many basic-strategy players act before you; default: 0",
    "rounds": "default: 1e8",
    "seed": "to repeat a run; default: a new one",
    "jobs": "default: one for each core",
}
_FIGURES = ("rounds", "win", "win_error", "deviation", "n0", "score")
_INTERRUPTED = 130


class Command(BaseCommand):
    help = "Deal many rounds to a card counter, and say what they win. Ctrl+C stops early."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.error = _refuse  # type: ignore[method-assign]
        for name, words in _HELP.items():
            parser.add_argument(f"--{name}", help=words)
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *_: Any, **given: Any) -> None:
        if not (form := SimulationForm(given)).is_valid():
            raise CommandError(first_error(form))
        options, found = form.cleaned_data["options"], None
        with contextlib.suppress(KeyboardInterrupt):
            for so_far in _with_progress(options, form.cleaned_data["jobs"]):
                found = so_far
        if not found:
            raise CommandError("Stopped before any round was dealt.", returncode=_INTERRUPTED)
        self.stdout.write(_as_json(options, found) if given["json"] else _as_text(options, found))
        if found.rounds < options.rounds:
            sys.exit(_INTERRUPTED)


def _refuse(message: str) -> NoReturn:
    """In one line, where argparse would print the whole usage too."""
    hint = " Write a value that starts with a minus after =." * ("expected one" in message)
    print(f"CommandError: {message}.{hint}", file=sys.stderr)
    sys.exit(2)


def _with_progress(options: Options, jobs: int | None) -> Iterator[Simulation]:
    try:
        from tqdm import tqdm

        from blackjack.simulation import run
    except ModuleNotFoundError:
        raise CommandError(
            "The simulator is an extra. Run `python3 run.py simulate`, which installs it, "
            'or `pip install "blackjack-site[simulate]"`.'
        ) from None
    print("Getting ready...", file=sys.stderr)
    results = run.progress(options, jobs)
    yield (first := next(results))
    with tqdm(
        total=options.rounds,
        initial=first.rounds,
        unit=" rounds",
        unit_scale=True,
        leave=False,
        mininterval=0.2 if sys.stderr.isatty() else 5,
    ) as bar:
        for found in results:
            bar.update(found.rounds - bar.n)
            yield found


def _as_json(options: Options, found: Simulation) -> str:
    figures = {name: getattr(found, name) for name in _FIGURES}
    return json.dumps(figures | {"seed": options.seed, "counts": list(map(asdict, found.counts))})


def _as_text(options: Options, found: Simulation) -> str:
    ramp, best, bets = options.ramp, options.best, ", ".join(map(str, options.ramp.bets))
    sitting = "" if ramp.sit_out is None else f", sitting out at {ramp.sit_out:+} or less"
    indices = {None: "all indices", 0: "no indices", 1: "the best index"}.get(
        best, f"the best {best} indices"
    )
    stopped = f" of {options.rounds:,}, stopped early" * (found.rounds < options.rounds)
    lines = [
        ", ".join(rule_lines(options.rules)),
        f"Bets {bets}{sitting}; {indices}; other players: {options.others}",
        f"Tags {', '.join(f'{tag:g}' for tag in options.tags)}",
        f"Rounds {found.rounds:,}{stopped}; seed {options.seed}",
        "",
        f"Win in 100 rounds   {found.win:+,.2f} (standard error {found.win_error:,.2f})",
        f"Standard deviation  {found.deviation:,.1f}",
        f"N0                  {f'{found.n0:,.0f} rounds' if found.n0 else 'none'}",
        f"SCORE               {f'{found.score:.1f}' if found.score else 'none'}",
        "",
        "True count      Share     Edge    Error",
        *(
            f"{_name(at.count):<12}{at.share:>9.2%}{at.edge:>+9.2%}{at.edge_error:>9.2%}"
            for at in found.counts
            if at.share
        ),
    ]
    return "\n".join(lines)


def _name(count: int) -> str:
    ends = {int(COUNTS[0]): " or less", int(COUNTS[-1]): " or more"}
    return (f"{count:+}" if count else "0") + ends.get(count, "")
