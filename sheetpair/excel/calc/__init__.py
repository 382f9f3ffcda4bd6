"""A workbook that is open in LibreOffice Calc. This runs in LibreOffice's own Python."""
