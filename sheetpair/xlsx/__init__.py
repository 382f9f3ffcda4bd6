"""Reading and changing the parts of a workbook file. It knows no chess."""
