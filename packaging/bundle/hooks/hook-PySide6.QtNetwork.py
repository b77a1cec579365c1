"""QtNetwork without its plugins or OpenSSL. The app uses only its local socket, and never the network."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

hiddenimports, binaries, datas = add_qt6_dependencies(__file__)
binaries = [each for each in binaries if "plugins" not in Path(each[0]).parts]
