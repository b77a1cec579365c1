"""The dialogs that preview a spreadsheet, pasted cells or stat blocks before they are imported."""
