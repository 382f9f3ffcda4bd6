"""Swiss systems for teams. Bare article numbers belong to FIDE's team Swiss, C.04.6."""
