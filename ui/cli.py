"""The entry point."""

import io
import sys

from scorekeeper.errors import Refused
from scorekeeper.i18n import set_language, system_language


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows writes to a pipe or file in its old code page, which lacks the minus sign.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    set_language(system_language())
    try:
        if len(sys.argv) > 1:
            from ui.commands.group import cli

            cli(prog_name="scorekeeper")
        else:
            # The start from a desktop icon has no arguments to parse, and need not wait for click.
            from ui.desktop.shell.launch import run_window

            sys.exit(run_window(None))
    except Refused as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
