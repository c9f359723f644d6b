"""The games' rules: pure functions of a night's entries."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from scorekeeper.errors import Refused
from scorekeeper.games.base import AnyGame
from scorekeeper.i18n import _

# Each game's package, and its class in there.
_CLASSES = {
    "doppelkopf": "Doppelkopf",
    "bambuti": "Bambuti",
    "domino": "Domino",
}


@cache
def _load(key: str) -> AnyGame:
    name = _CLASSES[key]
    game: AnyGame = getattr(import_module(f"{__name__}.{key}"), name)()
    return game


class _Games(Mapping[str, AnyGame]):
    """A game loads when it is first asked for, so the start at one table does not wait for the others."""

    def __getitem__(self, key: str) -> AnyGame:
        return _load(key)

    def __iter__(self) -> Iterator[str]:
        return iter(_CLASSES)

    def __len__(self) -> int:
        return len(_CLASSES)


GAMES = _Games()


def game_named(key: str) -> AnyGame:
    if key not in GAMES:
        raise Refused(_("The game “{game}” is unknown. Known: {known}.").format(game=key[:40], known=", ".join(GAMES)))
    return GAMES[key]
