"""What happens on a click in Excel. Only this package loads xlwings."""
