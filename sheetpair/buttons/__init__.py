"""What happens on a click in Excel or Calc. Only this package loads xlwings."""
