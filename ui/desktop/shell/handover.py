"""Files that are opened with the program go to the window that is already running on that database."""

import json
import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtNetwork import QLocalServer, QLocalSocket

_WAIT_MS, _BUSY_MS = 2000, 15_000


def _name(database: Path) -> str:
    return f"scorekeeper-{zlib.crc32(os.fsencode(Path.home()) + os.fsencode(database.resolve())):08x}"


def _connected(database: Path) -> QLocalSocket | None:
    socket = QLocalSocket()
    socket.connectToServer(_name(database))
    return socket if socket.waitForConnected(_WAIT_MS) else None


def hand_over(database: Path, files: Sequence[Path]) -> bool:
    """False if no window has taken them."""
    if (socket := _connected(database)) is None:
        return False
    socket.write(json.dumps([str(file.absolute()) for file in files]).encode() + b"\n")
    # On Windows the write ends only once the window has read it.
    socket.waitForBytesWritten(_BUSY_MS)
    taken = not socket.bytesToWrite()
    socket.disconnectFromServer()
    return taken


class Receiver(QLocalServer):
    """A socket of the system's, not of the network, that only this user can reach."""

    def __init__(self, parent: QObject, database: Path, open_files: Callable[[list[Path]], object]) -> None:
        super().__init__(parent)
        self._open_files = open_files
        self.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self.newConnection.connect(self._receive)
        # A killed window leaves its socket behind; one that still answers keeps it.
        if _connected(database) is None:
            self.removeServer(_name(database))
            self.listen(_name(database))

    def _receive(self) -> None:
        socket = self.nextPendingConnection()
        while not socket.canReadLine() and socket.waitForReadyRead(_WAIT_MS):
            pass
        line = socket.readLine().data()
        socket.deleteLater()
        with suppress(ValueError, TypeError):
            self._open_files([Path(name) for name in json.loads(bytes(line))])
