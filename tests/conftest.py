"""Property-based tests are seeded and quick, unless `--hypothesis-profile=thorough` is given."""

from hypothesis import HealthCheck, settings

# Speed belongs in the benchmarks: a slow machine must not fail a test.
untimed = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow], database=None)
settings.register_profile("quick", untimed, derandomize=True, max_examples=100)
settings.register_profile("thorough", untimed, derandomize=False, max_examples=3000)
settings.load_profile("quick")
