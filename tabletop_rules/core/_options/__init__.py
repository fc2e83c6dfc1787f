"""A game's options: declaring them, and reading and writing them as text."""
