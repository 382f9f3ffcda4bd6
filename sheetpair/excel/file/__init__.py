"""A closed workbook, changed by splicing XML so that all we do not own stays as it is."""
