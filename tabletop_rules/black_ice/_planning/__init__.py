"""Judging a board: where tokens do the most good, and which pieces they have shut in."""
