"""The program as a process. Stopping it unwinds the run, so that no scratch file stays."""

import os
import sys
import threading

from onematch.signals import on_stop


def _exit_within(seconds: float, status: int) -> None:
    """A thread that is downloading or compiling cannot be told to stop."""
    deadline = threading.Timer(seconds, os._exit, [status])
    deadline.daemon = True
    deadline.start()


def run() -> None:
    stopped = 0

    def stop(number: int, frame: object) -> None:
        nonlocal stopped
        if not stopped:  # a second signal would cut the tidying short
            stopped = 128 + number
            _exit_within(10, stopped)
            raise KeyboardInterrupt

    on_stop(stop)
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115  (pythonw has none)
    try:
        from onematch.cli import main

        sys.exit(main())
    finally:
        if stopped:
            _exit_within(1, stopped)
            sys.exit(stopped)


if __name__ == "__main__":
    run()
