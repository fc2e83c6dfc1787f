"""``tabletop-rules simulate``. Start at `command`."""
