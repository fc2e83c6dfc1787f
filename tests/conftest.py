from hypothesis import settings

# Seeded, so that a run passes or fails the same everywhere. Choose with --hypothesis-profile.
settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.register_profile("wide", settings.get_profile("quick"), max_examples=100)
settings.register_profile("thorough", max_examples=5000, deadline=None)  # Not seeded.
settings.load_profile("quick")
