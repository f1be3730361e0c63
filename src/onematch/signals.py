"""The ways in which a person stops a program: Ctrl+C, `kill`, and closing its terminal."""

import signal
from collections.abc import Callable


def on_stop(handler: Callable[[int, object], None]) -> None:
    """A signal that is ignored, as under `nohup`, stays so."""
    for each in signal.Signals:
        stops = each.name in ("SIGINT", "SIGTERM", "SIGHUP")  # Windows lacks the last
        if stops and signal.getsignal(each) != signal.SIG_IGN:
            signal.signal(each, handler)
