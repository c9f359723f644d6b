"""The shapes in which a game asks a group for its rules. All text is already translated."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct

from scorekeeper.errors import Refused
from scorekeeper.games.wording import Setting

Written = tuple[int, ...]
Found = TypeVar("Found")


class NoFit(Refused):
    """No setting gives this answer together with the earlier ones."""


class Party(Struct, frozen=True):
    """One side of a sample hand, as it lies on the table."""

    name: str
    players: str
    figure: str
    unit: str
    won: bool
    calls: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()


class HandQuestion(Struct, frozen=True):
    """Answered with one number for each of `blanks`. `likely` are the answers that get a button."""

    title: str
    parties: tuple[Party, ...]
    blanks: tuple[str, ...]
    likely: tuple[Written, ...]


class PlainQuestion(Struct, frozen=True):
    """Answered with a value for each of `settings`. Those that are not `common` wait behind a click."""

    title: str
    settings: tuple[Setting, ...]
    values: Mapping[str, Any]


class Finder(ABC, Generic[Found]):
    """One step of the rule finder. Each answer gives a new one, so going back is taking the one before."""

    # None at the end.
    question: HandQuestion | PlainQuestion | None
    # Where in the questions this is, such as 'Counting · question 3'.
    stage: str
    # How far along, from 0 to 1.
    progress: float
    # The likeliest rules that fit all answers so far.
    rules: Found

    @abstractmethod
    def write(self, figures: Written) -> Self:
        """Answer a hand. Raises `NoFit`."""

    @abstractmethod
    def choose(self, values: Mapping[str, Any]) -> Self:
        """Answer a plain question. Raises `Refused`."""

    @abstractmethod
    def idle(self, values: Mapping[str, Any]) -> set[str]:
        """The settings of a plain question that have no effect under these values."""

    @abstractmethod
    def skip(self) -> Self:
        """The group does not know, or it never happens."""

    @abstractmethod
    def by_hand(self, always: bool) -> Self:
        """After `NoFit`: the table will enter the value of such hands itself, or of all hands."""

    @abstractmethod
    def how_by_hand(self) -> str: ...

    @abstractmethod
    def remarks(self) -> list[str]:
        """What the group should know beside the rules: what was assumed, and what it enters by hand."""
