"""The signals that ask a program to stop, and two ways to keep them from a delicate step."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

#: Ctrl-C, a request to end, and a terminal that has closed. Windows lacks the last.
STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
FROM_THE_TERMINAL = [stop for stop in STOPS if stop != signal.SIGTERM]


@contextmanager
def signals_held() -> Iterator[None]:
    """A stop that comes within the block takes effect at its end."""
    # On the way out, the usual handlers are put back first, and then the stops are raised again.
    with ExitStack() as stops_due, ExitStack() as usual_handlers:

        def hold(stop: int, _: object) -> None:
            stops_due.callback(signal.raise_signal, stop)

        if threading.current_thread() is threading.main_thread():  # no other is interrupted
            for stop in STOPS:
                usual = signal.getsignal(stop)
                if usual is not None:  # a handler that Python did not set could not be put back
                    usual_handlers.callback(signal.signal, stop, usual)
                    signal.signal(stop, hold)
        yield


@contextmanager
def terminal_ignored() -> Iterator[None]:
    """Processes that start in this block ignore Ctrl-C and hang-ups, and leave them to this one."""
    with ExitStack() as usual_handlers:
        for stop in FROM_THE_TERMINAL:
            with suppress(ValueError):  # only the main thread may set a handler
                usual = signal.signal(stop, signal.SIG_IGN)
                usual_handlers.callback(signal.signal, stop, usual)
        yield
