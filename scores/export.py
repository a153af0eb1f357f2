"""Rounds as CSV, streamed so that any number fit in memory."""

import csv
import io
import itertools
import re
from collections.abc import Callable, Iterable, Iterator

import pymongo
from django.http import StreamingHttpResponse

from common.numbers import number
from scores.models import Round

COLUMNS = (
    "round", "played_at", "source", "table", "winner", "winning_hand", "dealer", "hands",
    "actions", "bets", "insurance", "net", "deck", "commitment", "player_seed", "server_seed",
    "position", "report_id", "rules",
)  # fmt: skip
# Small, because other heavy work waits while a chunk is made.
CHUNK = 100
_FORMULA = "=+-@\uff1d\uff0b\uff0d\uff20"
# A spreadsheet that splits on another separator than the comma doesn't see our quotes either.
_HIDDEN_FORMULA = re.compile(rf'(?<=[;\t\r\n])(?=[\s"]*[{re.escape(_FORMULA)}])')


# Given some rounds, it names who played each.
Players = Callable[[list[Round]], list[str]]


def csv_response(
    rounds: Iterator[Round], *, spreadsheet: bool = False, players: Players | None = None
) -> StreamingHttpResponse:
    """With `players`, there is a last column for them.

    The file for a spreadsheet differs in two ways that a program would misread. It starts with a
    byte-order mark, and has apostrophes inside users' text.
    """
    guard = _escape_formulas if spreadsheet else _escape_formula

    def rows(chunk: list[Round]) -> Iterator[Iterable[object]]:
        ends = [[guard(name)] for name in players(chunk)] if players else [[]] * len(chunk)
        return ([*_row(round_, guard), *end] for round_, end in zip(chunk, ends, strict=True))

    chunks = map(rows, in_chunks(rounds))
    first, *others = (*COLUMNS, "player") if players else COLUMNS
    header = ("\ufeff" * spreadsheet + first, *others)
    name = "rounds-spreadsheet.csv" if spreadsheet else "rounds.csv"
    return StreamingHttpResponse(
        itertools.chain([_lines([header])], map(_lines, chunks)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def in_chunks(rounds: Iterator[Round]) -> Iterator[list[Round]]:
    while True:
        # MongoDB would count the whole export against the time limit for one operation.
        with pymongo.timeout(0):
            chunk = list(itertools.islice(rounds, CHUNK))
        if not chunk:
            return
        yield chunk


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _row(round_: Round, guard: Callable[[str], str]) -> Iterable[object]:
    stake, shuffle = round_.stake, round_.shuffle
    return (
        round_.pk,
        round_.played_at.isoformat(timespec="seconds"),
        round_.source,
        round_.table,
        round_.winner,
        " ".join(round_.hand),
        " ".join(round_.dealer.get("cards", [])),
        " | ".join(" ".join(hand["cards"]) for hand in round_.hands),
        " ".join(round_.actions),
        " | ".join(str(hand["bet"]) for hand in round_.hands) if stake else "",
        stake.get("insurance"),
        number(round_.net or 0) if stake else "",
        round_.deck,
        shuffle.get("commitment"),
        guard(shuffle.get("player_seed", "")),
        shuffle.get("server_seed"),
        round_.position if shuffle else "",
        guard(round_.report_id),
        round_.rules_text,
    )


def _escape_formula(text: str) -> str:
    """An apostrophe stops a spreadsheet from running users' text as a formula.

    Text that starts with an apostrophe gets one too, so that removing one gives the text back.
    """
    risky = text[:1].isspace() or text.startswith(("'", *_FORMULA))
    return f"'{text}" if risky else text


def _escape_formulas(text: str) -> str:
    return _HIDDEN_FORMULA.sub("'", _escape_formula(text))
