"""Reading and writing whole files, within the limits and without leaving half a file behind."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scorekeeper import limits
from scorekeeper.errors import Refused, file_trouble
from scorekeeper.i18n import _


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise file_trouble(error, path) from None
    if len(data) > limits.FILE_BYTES:
        raise Refused(_("The file is larger than {limit} MB.").format(limit=limits.FILE_BYTES >> 20), file=path)
    return data


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes `path`'s place once it is whole. On any failure the old file stays."""
    scratch = path.parent / f".{path.name[:100]}.{os.getpid()}.part"
    try:
        scratch.touch()
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        scratch.replace(path)
    except OSError as error:
        raise file_trouble(error, path) from None
    finally:
        with suppress(OSError):
            scratch.unlink()
