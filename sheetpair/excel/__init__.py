"""The workbook: its layout, cells to Event and back, and the two ways to reach its cells."""
