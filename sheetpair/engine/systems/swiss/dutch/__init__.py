"""The FIDE Dutch system (C.04.3, 2026). Bare article numbers belong to that chapter."""
