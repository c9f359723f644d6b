"""Check and compile the German catalogue: `python -m installer.catalogue`."""

import io
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).parent.parent
LOCALE = ROOT / "resources" / "locale"
KEYWORDS = DEFAULT_KEYWORDS | {"plural": (1, 2)}
_READERS = [("**.py", "python"), ("**.html", "jinja2")]

Key = tuple[str | None, str | tuple[str, ...]]


def source_texts() -> dict[Key, str]:
    """Every marked text as context and message, with the first file that has it."""
    found: dict[Key, str] = {}
    for package in ("scorekeeper", "ui", "resources"):
        for file, _line, message, _comments, context in extract_from_dir(ROOT / package, _READERS, keywords=KEYWORDS):
            found.setdefault((context, message), f"{package}/{file}")
    return found


def translations() -> Catalog:
    with (LOCALE / "de.po").open("rb") as file:
        return read_po(file)


def compiled() -> bytes:
    buffer = io.BytesIO()
    write_mo(buffer, translations())
    return buffer.getvalue()


def untranslated() -> dict[Key, str]:
    done = {(message.context, message.id) for message in translations() if message.id and message.string}
    return {key: file for key, file in source_texts().items() if key not in done}


if __name__ == "__main__":
    (LOCALE / "de.mo").write_bytes(compiled())
    missing = untranslated()
    for (_context, text), where in missing.items():
        print(f"{where}: no German for {text!r}")
    sys.exit(1 if missing else 0)
