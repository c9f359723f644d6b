"""What is written down at a Bambuti table."""

from typing import Annotated

from msgspec import Meta

from scorekeeper.games.entries import Entry


class Layout(Entry, tag="layout", frozen=True):
    rows: dict[str, tuple[str, ...]]

    name_fields = ("rows",)


class Play(Entry, tag="play", frozen=True):
    player: str
    card: str
    slot: Annotated[int, Meta(ge=1, le=5)]
    row: str | None = None
    scoring_card: bool = False

    name_fields = ("player", "row")
    is_play = True
    is_numbered = True

    @property
    def owner(self) -> str:
        """Whose row the mask is laid on."""
        return self.player if self.row is None else self.row


class Pass(Entry, tag="pass", frozen=True):
    player: str

    name_fields = ("player",)
