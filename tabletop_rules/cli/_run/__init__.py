"""``tabletop-rules run``. Start at `command`."""
