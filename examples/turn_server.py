"""The heart of a server for players who may not trust each other. `docs/serving.md` explains it.

Call `Server.handle` from your web framework's route, with the side and player from your own login.
"""

import sqlite3
from contextlib import closing
from random import SystemRandom
from typing import Any

from tabletop_rules import HostGame


class Server:
    """Stores each game's state, and the count of its events."""

    def __init__(self, game: HostGame, path: str) -> None:
        self.game, self.path = game, path
        self.query("CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, count, state)")

    def query(self, sql: str, *values: object) -> Any:
        """The first row, if any. Threads must not share a connection, so each call opens one."""
        with closing(sqlite3.connect(self.path, isolation_level=None)) as db:
            return next(iter(db.execute(sql, values).fetchall()), None)

    def add(self, state: Any) -> int:
        """Store a new game, and return its id."""
        save = self.game.to_json(state)
        return int(self.query("INSERT INTO games VALUES (NULL, 0, ?) RETURNING id", save)[0])

    def handle(self, game_id: int, side: str, player: str, count: int, text: str) -> Any:
        """Play a message from a client that has seen `count` events, and return the new state.

        If this raises, whether `PermissionError` or one of the library's errors, nothing has changed.
        """
        where = "WHERE id = ? AND count = ?"
        if row := self.query(f"SELECT state FROM games {where}", game_id, count):
            state = self.receive(self.game.from_json(row[0]), side, player, text)
            # This checks the count again, so of two messages that arrive together, one is played.
            update = f"UPDATE games SET state = ?, count = count + 1 {where} RETURNING id"
            if self.query(update, self.game.to_json(state), game_id, count):
                return state
        raise PermissionError("late or repeated")

    def receive(self, state: Any, side: str, player: str, text: str) -> Any:
        """Check the seat and the dice."""
        game, prompt = self.game, self.game.prompt(state)
        if text == "roll for me" and prompt and game.chances(state):
            if (side, player) != (prompt.side, prompt.player):
                raise PermissionError("not your roll")
            event = game.random_event(state, SystemRandom())
        elif game.is_chance(state, event := text):
            raise PermissionError("the server rolls")
        if game.side_of(state, event) not in (side, None):
            raise PermissionError("not your seat")
        return game.apply(state, event)
