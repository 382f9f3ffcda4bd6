"""FIDE's tournament report file: TRF-16, the JaVaFo and bbpPairings extensions, TRF-2026."""
