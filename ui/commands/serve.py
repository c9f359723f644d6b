import io
import json
import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorekeeper.errors import Refused
from scorekeeper.i18n import _, language
from ui.awake import kept_awake
from ui.commands.options import db_option, language_option, open_archive

if TYPE_CHECKING:
    from ui.phone.server import Happening, Server


@click.command("serve")
@click.option("--host", metavar="ADDRESS", help="Listen on this address alone. Default: on all of this computer's.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="0 takes a free one. Default: the last one.")
@click.option("--json", "as_json", is_flag=True, help="Print the addresses as one JSON line.")
@db_option
@language_option
def command(host: str | None, port: int | None, as_json: bool, db: Path | None) -> None:
    """Let phones follow and enter the latest unfinished night or tournament, until Ctrl+C."""
    # `--help` loads every command, and must not load the server.
    from ui.phone.addresses import EVERYWHERE
    from ui.phone.server import Server

    server = Server(*_to_serve(db), host or EVERYWHERE, port, (lambda _happening: None) if as_json else _report)
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, signal.default_int_handler)
    with suppress(KeyboardInterrupt), server, kept_awake():
        links = server.links()
        click.echo(json.dumps({"watch": links.watch, "tables": links.tables}) if as_json else _as_text(server))
        if misprint := server.misprint():
            click.echo(misprint, err=True)
        while server.running:
            time.sleep(0.2)


def _to_serve(db: Path | None) -> tuple[Path, int]:
    from scorekeeper.app.open_with_recovery import locate
    from scorekeeper.app.phones.served import latest_unfinished

    path, stored = locate(db), None
    if path.exists():
        with open_archive(path) as archive:
            stored = latest_unfinished(archive)
    if stored is None:
        raise Refused(_("There is no unfinished night or tournament. Begin one in the window first."), file=path)
    return path, stored.id


def _as_text(server: "Server") -> str:
    import segno

    from ui.phone.addresses import EVERYWHERE, addresses

    def with_code(title: str, url: str) -> str:
        picture = io.StringIO()
        segno.make_qr(url).terminal(picture, compact=True)
        return f"{title}: {url}\n{picture.getvalue()}"

    links = server.links()
    lines = [with_code(_("Watch"), links.watch)]
    if len(links.tables) == 1:
        lines.append(with_code(_("Enter"), links.tables[1]))
    else:
        lines += [_("Table {number}").format(number=number) + f": {url}" for number, url in links.tables.items()]
    others = [f"{one.ip} ({one.interface})" for one in addresses()[1:] if one.kind != "loopback"]
    if others and server.host == EVERYWHERE:
        lines.append(_("If no phone gets through, try --host with: {addresses}").format(addresses=", ".join(others)))
    return "\n".join([*lines, _("Phones must be on the same network. Ctrl+C stops.")])


def _report(happening: "Happening") -> None:
    from scorekeeper.app.archive import Endangered
    from scorekeeper.app.phones.served import PhoneChange

    if isinstance(happening, PhoneChange):
        # A reader that has gone away must not turn a booked hand into an error.
        with suppress(OSError):
            click.echo(_("Table {number}").format(number=happening.table) + f": {happening.words[language()]}")
            if happening.no_backup:
                click.echo(_("The night is stored, but no backup was made") + f": {happening.no_backup}", err=True)
    elif isinstance(happening, Endangered):
        click.echo(str(happening.refusal), err=True)
