"""Drawing lots that every machine draws alike."""

from hashlib import blake2b


def lot(seed: str, purpose: str, *concerned: object) -> int:
    """A 64-bit number that depends only on these, so one more player redraws nobody else."""
    text = "\x1f".join(map(str, (seed, purpose, *concerned)))
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())
