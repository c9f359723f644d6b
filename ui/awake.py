"""Keeping the laptop and its screen awake while nobody touches it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Awake:
    """Holds from `set(True)` until `set(False)` or the program's end. A system that refuses sleeps as it is set to."""

    def __init__(self) -> None:
        self._release: threading.Event | None = None

    def set(self, wanted: bool) -> None:
        if wanted and self._release is None:
            self._release = threading.Event()
            # The system may be slow to answer. As a daemon, neither this thread nor wakepy's delays the program's end.
            threading.Thread(target=_hold, args=[self._release], name="awake", daemon=True).start()
        elif not wanted and self._release:
            self._release.set()
            self._release = None


@contextmanager
def kept_awake() -> Iterator[None]:
    awake = Awake()
    awake.set(True)
    try:
        yield
    finally:
        awake.set(False)


def _hold(release: threading.Event) -> None:
    from wakepy import keep

    with keep.presenting(on_fail="pass"):
        release.wait()
