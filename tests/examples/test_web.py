"""The web example's routes."""

import json
from random import Random
from unittest.mock import Mock

import pytest
from optional import need

from tabletop_rules import Record, black_ice

web = need("black_ice_web", "web")


@pytest.mark.parametrize(
    ("path", "request_", "status"),
    [
        ("event", {"json": {"text": "rolled 9,9,9"}}, 409),
        ("event", {"json": {"text": "wat \ud800"}}, 400),
        ("event", {"json": {"text": 3}}, 400),
        ("event", {"json": ["text"]}, 400),
        ("event", {"data": "{", "content_type": "application/json"}, 400),
        ("event", {"data": b"\xff", "content_type": "application/json"}, 400),
        ("event", {"data": "[" * 500_000, "content_type": "application/json"}, 400),
        ("new", {"data": '{"text": ""}', "content_type": "text/plain"}, 415),
        ("new", {"json": {"text": "x" * 1_000_001}}, 413),
        ("new", {"json": {"text": ""}, "headers": {"Host": "elsewhere.example"}}, 400),
        ("resume", {"json": {"text": '{"format": 1}'}}, 400),
        ("cheat", {"json": {"text": ""}}, 404),
    ],
    ids=range(12),
)
def test_a_bad_request_harms_no_game(path, request_, status):
    client = web.create_app(Random(0)).test_client()
    client.post("/api/fill", json={"text": ""})
    before = client.get("/api/save").data
    response = client.post(f"/api/{path}", **request_)
    assert (response.status_code, bool(response.json["message"])) == (status, True)
    assert client.get("/api/save").data == before
    assert len(json.loads(before)["events"]) == 74


def test_requests_that_bring_no_game_share_one():
    client = web.create_app(Random(0)).test_client()
    assert client.post("/api/event", json={"text": "placed ice at c17"}).json["stock"]["ice"] == 7
    assert client.get("/api/game").json["log"] == [["placed ice at c17", "Red places ice at c17."]]
    save = client.get("/api/save").text
    for action, events in [("chance", 2), ("fill", 74), ("undo", 73), ("new", 0)]:
        assert len(client.post(f"/api/{action}", json={"text": ""}).json["log"]) == events
    reply = client.post("/api/resume", json={"text": save}).json
    assert (reply["status"], reply["prompt"]["side"]) == (
        "Yellow: place a token (37 left).",
        "yellow",
    )
    assert (list(reply["svg"]), reply["effects"]) == (["red", "yellow"], [])


def save_of(*events, **set_up):
    return Record(black_ice.GAME, black_ice.new_game(**set_up)).append(*events).to_json()


def test_a_request_that_brings_its_game_can_be_repeated_and_leaves_nothing_behind():
    client, body = web.create_app(Random(0)).test_client(), {"text": "3 5 1"}
    body["game"] = save_of(given="red large wrecked")
    first, again = (client.post("/api/event", json=body).json for _ in "12")
    assert first == again
    assert first["game"] == save_of("rolled 3,5,1", given="red large wrecked")
    assert first["story"][0]["dice"] == [[3, "small"], [5, "medium"], [1, "spare"]]
    assert client.get("/api/save").text == save_of()


@pytest.mark.parametrize("text", ["3 5", "large 5, medium 3"])
def test_each_die_of_a_short_roll_is_shown_for_its_piece(text):
    body = {"text": text, "game": save_of(given="red small home")}
    story = web.create_app(Random(0)).test_client().post("/api/event", json=body).json["story"]
    assert story[0]["dice"] == [[3, "medium"], [5, "large"]]


@pytest.mark.parametrize(
    ("action", "fields", "status", "message"),
    [
        ("event", {"game": {}}, 400, '"game" has the wrong type'),
        ("event", {"game": "{"}, 400, "JSON"),
        ("chance", {"computer": "red"}, 400, '"computer" has the wrong type'),
        ("event", {"text": "yellow placed ice at a3", "computer": ["yellow"]}, 409, "plays yellow"),
        ("new", {"options": {"senior_gap": 4}}, 400, "text to text"),
        ("new", {"options": ["senior_gap"]}, 400, "text to text"),
        ("new", {"players": {"red": [3]}}, 400, "A name is text"),
        ("chance", {"token": "banana"}, 409, "banana"),
        ("chance", {"token": 3}, 400, '"token" has the wrong type'),
        ("cheat", {}, 404, "not found"),
    ],
)
def test_a_bad_request_with_a_game_is_explained(action, fields, status, message):
    client = web.create_app(Random(0)).test_client()
    response = client.post(f"/api/{action}", json={"text": "", "game": "", **fields})
    assert (response.status_code, message in response.json["message"]) == (status, True)


def test_a_game_never_grows_too_long_to_be_sent_back(monkeypatch):
    monkeypatch.setattr(web, "MAX_EVENTS", 1)
    body = {"text": "", "game": save_of("rolled 1,1,1", given="empty board")}
    client = web.create_app(Random(0)).test_client()
    assert client.post("/api/game", json=body).status_code == 200
    assert "is full" in client.post("/api/chance", json=body).json["message"]


@pytest.mark.parametrize(
    ("flags", "host", "says", "status"),
    [
        ([], "127.0.0.1", "Play at http://127.0.0.1:8000/", 400),
        (["--host", "0.0.0.0"], "0.0.0.0", "with no password", 200),
    ],
)
def test_only_the_host_flag_opens_the_server(monkeypatch, capsys, flags, host, says, status):
    monkeypatch.setattr(web, "make_server", make_server := Mock(return_value=Mock(port=8000)))
    monkeypatch.setattr("sys.argv", ["black_ice_web.py", *flags])
    web.main()
    listens_on, _, app = make_server.call_args.args
    assert (listens_on, says in capsys.readouterr().out) == (host, True)
    assert app.test_client().get("/api/about", base_url="http://192.0.2.7").status_code == status
