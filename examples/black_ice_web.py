"""Black Ice in the browser: ``python examples/black_ice_web.py``. Needs the `web` extra.

The page, in `static/`, holds its game's record and sends it with each request. So the server keeps
nothing for it, and a repeated request plays nothing twice.
"""

import argparse
import mimetypes
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from threading import Lock
from typing import Any

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.serving import make_server

from tabletop_rules import (
    IllegalEventError,
    NotationError,
    Record,
    SetupError,
    TabletopError,
    black_ice,
)

Race = Record[black_ice.State, black_ice.Event, black_ice.Effect]
Json = dict[str, Any]

GAME = black_ice.GAME
MAX_REQUEST = 1_000_000
MAX_EVENTS = 20_000  # In a game that is sent here. A race takes about 130.
MAX_FILL = 80  # Placings in one request, since the computer takes a moment over each.
LOGGED_EVENTS = 200
FIELDS = {"text": str, "game": str, "computer": list, "upright": bool, "token": str, "team": str}
THIS_MACHINE = ["127.0.0.1", "localhost"]
OPEN = "Whoever can reach this machine can use this server, with no password and no encryption."


def load(save: str) -> Race:
    return Record.from_json(GAME, save, max_events=MAX_EVENTS)


def new_race(options: Any = None, players: Any = None) -> Race:
    return Record(GAME, black_ice.new_game(GAME.read_options(options or {}), players=players))


def read(state: black_ice.State, text: str, token: str | None, rng: Random) -> black_ice.Event:
    """A block alone, such as ``c17``, gets the `token` that is picked."""
    if token:
        with suppress(NotationError):
            return black_ice.read_answer(state, f"{token} at {text}", rng)
    return black_ice.read_answer(state, text, rng)


def play(race: Race, action: str, body: Json, rng: Random) -> Race:
    """The game after an action. Records are immutable, so one that raises has changed nothing."""
    computer, token = body.get("computer", []), body.get("token")

    def by_chance(state: black_ice.State, team: str | None = None) -> black_ice.Event:
        prompt = black_ice.prompt(state)
        if prompt and (team or prompt.side) in computer:
            return black_ice.Planner()(state, rng, team)
        return black_ice.random_event(state, rng)

    match action:
        case "game":
            return race
        case "event":
            event = read(race.state, body["text"], token, rng)
            if (side := black_ice.side_of(race.state, event)) in computer:
                abort(409, f"The computer plays {side}.")
            return race.append(event)
        case "chance":
            event = by_chance(race.state)
            if token and event.kind == "place":
                event = black_ice.Place(token, event.block, event.team)
            return race.append(event)
        case "fill":
            at_random = black_ice.random_placements(race.state, rng, body.get("team"))
            if not any(placing.team in computer for placing in at_random):
                return race.append(*at_random)
            for _ in at_random[:MAX_FILL]:
                race = race.append(by_chance(race.state, body.get("team")))
            return race
        case "undo":
            return race.undo()
        case "resume":
            return load(body["text"])
        case "new":
            return new_race(body.get("options"), body.get("players"))
    raise NotFound


def describe(race: Race, action: str, **drawing: Any) -> Json:
    """The position after an action, and the effects to play out before it is drawn."""
    state, effects = race.state, race.effects if action in ("event", "chance") else ()
    prompt = black_ice.prompt(state)
    racing = prompt and prompt.side and prompt.kind != "placement"
    return {
        "svg": {team: black_ice.render_svg(state, team, **drawing) for team in GAME.sides},
        "prompt": prompt and black_ice.to_dict(prompt),
        "status": black_ice.status(state),
        "turn": state.turn,
        "shut_in": black_ice.shut_in(state) if racing else (),
        "stock": state.stock_left(prompt.side) if prompt and prompt.side else {},
        "players": dict(state.players),
        "options": GAME.write_options(state.rules),
        "effects": [black_ice.to_dict(effect) for effect in effects],
    }


def story(race: Race) -> Iterator[Json]:
    """The latest events, newest first. Each was played `at` that length of the record."""
    for event in race.events[::-1][:LOGGED_EVENTS]:
        race = race.undo()
        yield {
            "at": len(race),
            "side": black_ice.side_of(race.state, event),
            "text": black_ice.narrate(race.state, event),
            "dice": dice(black_ice.prompt(race.state), event),
        }


def dice(prompt: black_ice.Prompt | None, event: black_ice.Event) -> list[tuple[object, str]]:
    """What each die or the chip showed, and what it was for."""
    if event.kind == "flip":
        return [("yes" if event.yes else "no", "chip")]
    if event.kind != "roll" or not prompt:
        return []
    if prompt.kind != "roll":
        return [(event.dice[0], prompt.kind.removesuffix(" roll"))]
    sizes = {drive.die: drive.piece.size for drive in prompt.drives}
    if len(event.dice) < 3:  # The team rolled only for the pieces that can move.
        sizes = dict(enumerate(drive.piece.size for drive in prompt.drives if drive.can_move))
    return [(face, sizes.get(die, "spare")) for die, face in enumerate(event.dice)]


def checked_body() -> Json:
    try:
        body = request.get_json()  # Other sites' pages cannot send this content type.
    except RecursionError:
        body = None
    if not isinstance(body, dict) or "text" not in body:
        abort(400, 'Send a JSON object with a "text".')
    for name, kind in FIELDS.items():
        if not isinstance(body.get(name, kind()), kind):
            abort(400, f'"{name}" has the wrong type.')
    return body


def create_app(rng: Random, host: str = "127.0.0.1") -> Flask:
    # Windows takes files' types from its registry. A browser refuses these under any other type.
    for suffix, kind in {".html": "html", ".css": "css", ".js": "javascript"}.items():
        mimetypes.add_type(f"text/{kind}", suffix)
    app = Flask(__name__)
    names = THIS_MACHINE if host in THIS_MACHINE else None  # Others may know it by any name.
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST, TRUSTED_HOSTS=names)
    app.json.sort_keys = False  # type: ignore[attr-defined]

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("black_ice.html")

    @app.get("/api/about")
    def about() -> Json:
        return GAME.describe()

    @app.post("/api/<action>")
    def act(action: str) -> Json:
        body = checked_body()
        if "game" not in body:
            return act_on_shared(action, body)
        race = play(load(body["game"]) if body["game"] else new_race(), action, body, rng)
        if len(race) > MAX_EVENTS:
            abort(409, f"A game here can have {MAX_EVENTS:,} events, and this one is full.")
        view = describe(race, action, heading=False, upright=body.get("upright", False))
        return view | {"game": race.to_json(), "story": [*story(race)]}

    @app.errorhandler(TabletopError)
    def refused(error: TabletopError) -> tuple[Json, int]:
        if isinstance(error, IllegalEventError):
            return black_ice.to_dict(error.refusal), 409
        options = [*filter(None, error.options)] if isinstance(error, SetupError) else ()
        return {"message": str(error), "options": options}, 400

    @app.errorhandler(HTTPException)
    def bad_request(error: HTTPException) -> tuple[Json, int]:
        return {"message": error.description}, error.code or 400

    # Requests that bring no game, as a script's may, share this one. The page never uses it.
    shared, lock = new_race(), Lock()

    @app.get("/api/game")
    def look() -> Json:
        return describe_shared(shared, "game")

    @app.get("/api/save")
    def save() -> Response:
        download = {"Content-Disposition": "attachment; filename=black-ice.json"}
        return Response(shared.to_json(), mimetype="application/json", headers=download)

    def act_on_shared(action: str, body: Json) -> Json:
        nonlocal shared
        with lock:
            shared = play(shared, action, body, rng)
            return describe_shared(shared, action)

    def describe_shared(race: Race, action: str) -> Json:
        recent = list(race.replay())[-LOGGED_EVENTS:]
        log = [[str(step.event), " ".join(map(str, step.effects))] for step in recent]
        return describe(race, action) | {"log": log}

    return app


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help=f"0.0.0.0 lets a phone in. {OPEN}")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    parser.add_argument("--seed", type=int, help="make the dice repeatable")
    arguments = parser.parse_args()
    app = create_app(Random(arguments.seed), arguments.host)
    server = make_server(arguments.host, arguments.port, app, threaded=True)
    if arguments.host in THIS_MACHINE:
        print(f"Play at http://{arguments.host}:{server.port}/ and stop with Ctrl-C.", flush=True)
    else:
        print(f"{OPEN} Stop it with Ctrl-C.", flush=True)
        server.log_startup()  # It gives the address to type into a phone.
    server.serve_forever()


if __name__ == "__main__":
    main()
