"""Scripts that build the workbooks, docs and installer, and compare pairings with peers."""
