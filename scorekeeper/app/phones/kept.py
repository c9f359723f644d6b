"""What a phone keeps between two requests. It is sealed, so the laptop can trust it without storing it."""

import hmac
from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec import Struct

from scorekeeper.app.phones.seen import Seen


class Word(Struct, frozen=True):
    """What the phone was told last."""

    tone: Literal["saved", "news", "trouble"]
    title: str
    text: str = ""

    @property
    def sentence(self) -> str:
        return (" " if self.title.endswith(".") else " – ").join(filter(None, [self.title, self.text]))


class Kept(Struct, frozen=True, omit_defaults=True):
    """One page of one phone."""

    seen: Seen
    drafts: Any = None
    habits: dict[str, Any] = {}
    # As typed, while they are being handed in.
    totals: dict[str, str] | None = None
    # The same, while something else is entered in between.
    shelved: dict[str, str] = {}
    word: Word | None = None
    cautions: tuple[str, ...] = ()
    # What is entered has lost its table, and is only on show.
    stranded: bool = False

    def sealed(self, secret: str) -> str:
        text = msgspec.json.encode(self).decode()
        return f"{_seal(text, secret)} {text}"


def unsealed(sealed: str, secret: str) -> Kept | None:
    seal, _space, text = sealed.partition(" ")
    if hmac.compare_digest(seal.encode(), _seal(text, secret).encode()):
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(text, type=Kept)
    return None


def _seal(text: str, secret: str) -> str:
    return hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()[:32]
