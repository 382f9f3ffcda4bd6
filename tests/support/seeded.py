"""Hypothesis's settings for a quick property test that draws the same examples on every run."""

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.internal.conjecture import providers

# Hypothesis mixes in the numbers that it finds in whatever modules are loaded, so the examples
# would depend on the order of the tests. It has no setting for that, hence the pinned version.
assert callable(providers._get_local_constants)
providers._get_local_constants = providers.Constants


def seeded(key, examples):
    chosen = settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[Phase.explicit, Phase.generate],  # Shrinking takes minutes.
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: seed(key)(chosen(test))
