"""A stand-in for Excel on macOS, under xlwings' real `_xlmac`."""
