from hypothesis import settings

# Seeded, so that a run passes or fails the same everywhere.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("thorough", max_examples=5000, deadline=None)
settings.load_profile("seeded")
