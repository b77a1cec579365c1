"""Passing a file to the window that already has a library open, through a socket that is private to this user."""

import os
import time
from functools import partial
from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

PATIENCE = 4.0  # seconds, since the window may still be starting
_END = b"\0"  # which no path holds


def hand_over(folder: Path, file: Path, patience: float = PATIENCE) -> bool:
    """Offer a file to the open window, and return whether it was taken. A command that holds the library takes none."""
    socket, deadline = QLocalSocket(), time.monotonic() + patience
    socket.connectToServer(_name_for(folder))
    while not socket.waitForConnected(100):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
        socket.connectToServer(_name_for(folder))
    socket.write(os.fsencode(file.absolute()) + _END)
    return socket.waitForReadyRead(round(patience * 1000))


class Receiver(QObject):
    """Takes the files that are handed over for a library. Only the holder of its lock may make one."""

    received = Signal(Path)

    def __init__(self, parent: QObject, folder: Path) -> None:
        super().__init__(parent)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._accept)
        QLocalServer.removeServer(_name_for(folder))  # a crash leaves it behind
        self._server.listen(_name_for(folder))

    def _accept(self) -> None:
        while socket := self._server.nextPendingConnection():
            socket.readyRead.connect(partial(self._read, socket, bytearray()))
            socket.disconnected.connect(socket.deleteLater)

    def _read(self, socket: QLocalSocket, message: bytearray) -> None:
        message += socket.readAll().data()
        if message.endswith(_END):
            socket.write(_END)
            socket.flush()
            self.received.emit(Path(os.fsdecode(bytes(message[:-1]))))


def _name_for(folder: Path) -> str:
    return f"tiltyard-{sha256(os.fsencode(os.path.normcase(folder.resolve()))).hexdigest()[:20]}"
