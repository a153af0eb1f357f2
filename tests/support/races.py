import threading
from concurrent.futures import ThreadPoolExecutor


def at_once(*calls):
    """Run each call in a thread of its own, all from the same instant."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
