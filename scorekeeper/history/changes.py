"""A change: one thing that someone did, as it is stored and as it travels."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from scorekeeper.i18n import language

# A record's fields by name. None is the same as absent.
Fields = dict[str, Any]

# The values of a night's `deleted`. What is in the trash can be restored; what is gone was undone;
# what was moved is in another group.
TRASH, GONE, MOVED = "trash", "gone", "moved"
# In the year 4199. Times beyond it would overflow the order of nights.
LAST_TIME = 2**46
ID_LENGTH = 20
ChangeId = Annotated[str, Meta(pattern=f"^[0-9a-f]{{{ID_LENGTH}}}$")]
_RECORD = re.compile(r"(night|player|season|booking|points|rules|settings):[\w@-]{1,64}", re.ASCII)


class Edit(Struct, frozen=True, array_like=True, gc=False):
    """What a change does to one record. `parents` are the changes that had edited it last; none, if it begins here."""

    parents: tuple[str, ...]
    fields: Fields


class Header(Struct, frozen=True, array_like=True, gc=False):
    """`time` is in milliseconds, `label` by language, and `parents` are the latest changes that its database held.

    `salt` keeps two equal changes apart.
    """

    time: Annotated[int, Meta(ge=0, le=LAST_TIME)]
    label: dict[str, Annotated[str, Meta(max_length=1000)]]
    parents: tuple[ChangeId, ...]
    salt: str


class Change(Struct, frozen=True):
    """Its id is the checksum of `encoded()`, so the parts are kept as the JSON that they came in."""

    id: str
    header: Header
    raw_header: Raw
    edits: dict[str, Raw]

    def encoded(self) -> bytes:
        return msgspec.json.encode((self.raw_header, self.edits))


def checksum(data: bytes) -> str:
    from hashlib import sha256

    return sha256(data).hexdigest()[:ID_LENGTH]


def digest(*parts: object) -> str:
    """The same on every laptop for equal values."""
    return checksum(msgspec.json.encode(parts, order="sorted"))


def make_change(
    time: int, label: Mapping[str, str], parents: Sequence[str], edits: Mapping[str, Edit], salted: bool = True
) -> Change:
    header = Header(time, dict(label), tuple(sorted(parents)), os.urandom(6).hex() if salted else "")
    raw = Raw(msgspec.json.encode(header)), {record: Raw(msgspec.json.encode(edit)) for record, edit in edits.items()}
    return Change(checksum(msgspec.json.encode(raw)), header, *raw)


def decode_change(change_id: str, data: bytes) -> Change:
    """Raises ValueError unless this is a change."""
    raw_header, edits = msgspec.json.decode(data, type=tuple[Raw, dict[str, Raw]])
    change = Change(change_id, msgspec.json.decode(raw_header, type=Header), raw_header, edits)
    if change.encoded() != data or not all(map(_RECORD.fullmatch, edits)):
        raise ValueError(change_id)
    return change


def in_language(label: Mapping[str, str]) -> str:
    return label.get(language()) or label.get("en", "")


def kind_of(record: str) -> str:
    return record.partition(":")[0]


def uid_of(record: str) -> str:
    return record.partition(":")[2]
