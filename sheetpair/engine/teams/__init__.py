"""Teams, their line-ups and matches, and team standings."""
