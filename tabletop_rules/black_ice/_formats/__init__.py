"""The game as text: events, facts and givens."""
