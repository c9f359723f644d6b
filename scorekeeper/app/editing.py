"""What a dialog saves. While it is open, another laptop or window may change what it shows."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from msgspec import Struct, structs

from scorekeeper.errors import Stale
from scorekeeper.i18n import _

T = TypeVar("T")


class Editing(Generic[T]):
    """`read` gives what is stored at the moment, and `shown` is what it gave at first.

    Each field of a struct and each key of a dict is a thing of its own. Any other value is one thing.
    """

    def __init__(self, read: Callable[[], T]) -> None:
        self._read = read
        self.shown = self._warned_of = read()

    def result(self, edited: T) -> T:
        """What is stored now, with what `edited` changes in `shown`. Overruling a change is refused the first time."""
        now, clashes = self._read(), list[object]()
        result: T = _merged(self.shown, edited, now, clashes)
        if clashes and now != self._warned_of:
            self._warned_of = now
            text = _("What you have changed was also changed elsewhere in the meantime. Confirm again to replace that.")
            raise Stale(text)
        return result


_ABSENT = object()


def _merged(shown: Any, edited: Any, now: Any, clashes: list[object]) -> Any:
    if edited in (shown, now):
        return now
    if now == shown:
        return edited
    versions = shown, edited, now
    if isinstance(now, Struct) and type(shown) is type(edited) is type(now):
        return structs.replace(now, **_merged_keys(map(structs.asdict, versions), clashes))
    if all(isinstance(one, dict) or one is _ABSENT for one in versions):
        kept = _merged_keys(({} if one is _ABSENT else one for one in versions), clashes)
        return kept if kept or edited is not _ABSENT else _ABSENT
    clashes.append(now)
    return edited


def _merged_keys(versions: Iterable[dict[Any, Any]], clashes: list[object]) -> dict[Any, Any]:
    shown, edited, now = versions
    merged = {
        key: _merged(shown.get(key, _ABSENT), edited.get(key, _ABSENT), now.get(key, _ABSENT), clashes)
        for key in now | edited
    }
    return {key: value for key, value in merged.items() if value is not _ABSENT}
