"""The command that opens the dialog. That is imported when first wanted, which keeps the start quick."""

from tiltyard.ui.library.window import LibraryWindow
from tiltyard.ui.widgets.actions import action


def add_generate_command(home: LibraryWindow) -> None:
    def open_dialog() -> None:
        from tiltyard.ui.generating.dialog import GenerateDialog

        home.commit()
        GenerateDialog(home).open()

    command = action(home, "&Generate an encounter…", open_dialog, "Ctrl+G", "dice")
    home.add_command("file", command)
    home.workspace.generate_requested.connect(command.trigger)
