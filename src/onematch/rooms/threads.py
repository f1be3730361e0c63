"""The server's threads, which all start before it serves."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier


def started_pool(count: int, name: str) -> ThreadPoolExecutor:
    """A thread that the system refused later on would end the heartbeat or the journal for good."""
    pool, together = ThreadPoolExecutor(count, name), Barrier(count)
    try:
        list(pool.map(Barrier.wait, [together] * count))
    finally:
        together.abort()  # or those that did start would wait for ever
    return pool
