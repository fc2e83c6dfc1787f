"""The manual's server, called from two threads at once."""

from concurrent.futures import ThreadPoolExecutor
from doctest import DocTestParser
from threading import Barrier

import pytest
from manual import DOCS

MESSAGES = {"red": ("Ann", "a1"), "yellow": ("Cy", "f1")}


@pytest.fixture
def server():
    """The page's names, as they are before its first message."""
    names, page = {}, (DOCS / "serving.md").read_text(encoding="utf-8")
    for example in DocTestParser().get_examples(page.partition(">>> for message")[0]):
        exec(example.source, names)
    with names["folder"]:
        yield names


def test_of_two_messages_that_arrive_together_one_is_played_and_its_sender_is_told(server):
    game, receive, both_have_read = server["game"], server["receive"], Barrier(2, timeout=30)

    def receive_together(*message):
        both_have_read.wait()
        return receive(*message)

    def send(game_id, side):
        player, block = MESSAGES[side]
        try:
            return server["handle"](game_id, side, player, 0, f"{side} placed toll at {block}")
        except PermissionError as error:
            return str(error)

    server["receive"] = receive_together
    with ThreadPoolExecutor(2) as pool, server["connect"]() as db:
        for game_id in range(2, 102):
            save = game.to_json(server["start"])
            db.execute("INSERT INTO games VALUES (?, 0, ?)", (game_id, save))
            sides = dict(zip(pool.map(send, [game_id] * 2, MESSAGES), MESSAGES, strict=True))
            assert sides.keys() == {"played", "late or repeated"}
            [(count, save)] = db.execute("SELECT count, state FROM games WHERE id = ?", (game_id,))
            _, block = MESSAGES[sides["played"]]
            assert (count, game.from_json(save).tokens) == (1, {block: "toll"})
