"""FIDE title norms (B.01 article 1.4, in force since 2024)."""
