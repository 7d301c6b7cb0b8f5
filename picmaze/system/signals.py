"""The signals that ask a program to stop."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def signals_held() -> Iterator[None]:
    """A stop that comes within the block takes effect at its end."""
    with ExitStack() as afterwards:
        stops_due = afterwards.enter_context(ExitStack())

        def hold(stop: int, _: object) -> None:
            stops_due.callback(signal.raise_signal, stop)

        if threading.current_thread() is threading.main_thread():  # no other is interrupted
            for stop in STOPS:
                if (handler := signal.getsignal(stop)) is not None:
                    afterwards.callback(signal.signal, stop, handler)
                    signal.signal(stop, hold)
        yield


@contextmanager
def terminal_ignored() -> Iterator[None]:
    """Processes that start in this block ignore Ctrl-C and hang-ups, and leave them to this one."""
    with ExitStack() as afterwards:
        for stop in {*STOPS} - {signal.SIGTERM}:
            with suppress(ValueError):  # only the main thread may set a handler
                afterwards.callback(signal.signal, stop, signal.signal(stop, signal.SIG_IGN))
        yield
