"""Print figures, and keep count of the targets that they miss."""

import statistics
import time
from collections.abc import Callable

missed: list[str] = []


class Broken(Exception):
    """A promise didn't hold."""


def require(holds: object, promise: str) -> None:
    if not holds:
        raise Broken(promise)


def figure(name: str, value: str) -> None:
    print(f"  {name:<46}{value}", flush=True)


def ratio(
    name: str, value: float, detail: str, *, least: float = 0, most: float | None = None
) -> None:
    holds = value >= least and (most is None or value <= most)
    target = f">= {least}" if most is None else f"<= {most}"
    figure(name, f"{value:<7.2f}{target:<8}{'ok' if holds else 'MISSED':<8}{detail}")
    if not holds:
        missed.append(name)


def latency(seconds: list[float]) -> str:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return f"p50 {1000 * cuts[49]:.1f} ms, p99 {1000 * cuts[98]:.1f} ms"


def timed(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def compare(
    name: str, base: Callable[[], object], other: Callable[[], object], *, times: int, most: float
) -> None:
    """The ratio of their median times. They take turns, after five to warm up."""
    pairs = [(timed(base), timed(other)) for _ in range(times + 5)]
    bases, others = (list(each) for each in zip(*pairs[5:], strict=True))
    ratio(name, statistics.median(others) / statistics.median(bases), latency(others), most=most)
