"""The workbook, as the window offers it."""
