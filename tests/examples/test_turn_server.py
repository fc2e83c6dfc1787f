"""The example server checks the seat, the dice and the order."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from turn_server import Server

from tabletop_rules import black_ice

PLAYERS = {"red": ["Ann", "Bo"], "yellow": "Cy"}
START = black_ice.new_game(black_ice.Rules(stock={"toll": 1}), players=PLAYERS)
MESSAGES = {"red": ("Ann", "a1"), "yellow": ("Cy", "f1")}


@pytest.fixture
def server(tmp_path):
    return Server(black_ice.GAME, str(tmp_path / "games.db"))


def reply(server, *message):
    try:
        server.handle(*message)
    except PermissionError as error:
        return str(error)
    return "played"


def test_only_the_right_player_is_heard_and_only_once(server):
    game_id = server.add(START)
    for *message, expected in [
        ("red", "Ann", 0, "yellow placed toll at a30", "not your seat"),
        ("yellow", "Cy", 0, "yellow placed toll at a30", "played"),
        ("red", "Ann", 1, "red placed toll at f30", "played"),
        ("red", "Ann", 2, "red rolled 6,6,6", "the server rolls"),
        ("red", "Bo", 2, "roll for me", "not your roll"),
        ("red", "Ann", 2, "roll for me", "played"),
        ("red", "Ann", 2, "roll for me", "late or repeated"),
    ]:
        assert reply(server, game_id, *message) == expected


def test_of_two_messages_that_arrive_together_one_is_played_and_its_sender_is_told(server):
    receive, both_have_read = server.receive, Barrier(2, timeout=30)

    def receive_together(*message):
        both_have_read.wait()
        return receive(*message)

    def send(game_id, side):
        player, block = MESSAGES[side]
        return reply(server, game_id, side, player, 0, f"{side} placed toll at {block}")

    server.receive = receive_together
    with ThreadPoolExecutor(2) as pool:
        for game_id in (server.add(START) for _ in range(100)):
            sides = dict(zip(pool.map(send, [game_id] * 2, MESSAGES), MESSAGES, strict=True))
            assert sides.keys() == {"played", "late or repeated"}
            count, save = server.query("SELECT count, state FROM games WHERE id = ?", game_id)
            _, block = MESSAGES[sides["played"]]
            assert (count, black_ice.from_json(save).tokens) == (1, {block: "toll"})
