"""The dialog that previews a spreadsheet, or pasted cells, before they are imported."""
