"""The workbook and the web page, as the window offers them."""
