"""Keys as this computer's keyboard names them."""

import re
import sys

# On a Mac, Qt binds Ctrl to Command and Alt to Option.
_ON_A_MAC = {"Ctrl": "⌘", "Strg": "⌘", "Alt": "⌥"}


def key_hint(text: str) -> str:
    """`text` is one of the program's own, already translated."""
    if sys.platform == "darwin":
        text = re.sub(r"\b(Ctrl|Strg|Alt)\b\+?", lambda found: _ON_A_MAC[found[1]], text)
    return text
