"""Reading options, positions and play from a *tape* of random bytes (see `testing._tape`)."""
