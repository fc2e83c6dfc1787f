"""``tabletop-rules play``. Start at `command`."""
