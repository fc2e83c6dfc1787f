"""Black Ice in the browser: ``python examples/black_ice_web.py``. Needs the `web` extra.

One game, on this machine only. The page is in `static/`, and decides nothing for itself.
"""

import argparse
from collections.abc import Callable
from random import Random
from threading import Lock
from typing import Any

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import make_server

from tabletop_rules import IllegalEventError, Record, TabletopError, black_ice

Race = Record[black_ice.State, black_ice.Event, black_ice.Effect]
Json = dict[str, Any]

MAX_REQUEST = 1_000_000
MAX_EVENTS = 20_000  # In an uploaded save. A race takes about 130.
LOGGED_EVENTS = 200


def new_race() -> Race:
    return Record(black_ice.GAME, black_ice.new_game())


def describe(race: Race, effects: tuple[black_ice.Effect, ...] = ()) -> Json:
    """All that the page shows. It plays `effects` out before it draws the new position."""
    state = race.state
    prompt = black_ice.prompt(state)
    recent = list(race.replay())[-LOGGED_EVENTS:]
    return {
        "svg": {team: black_ice.render_svg(state, team) for team in black_ice.Team},
        "prompt": prompt and black_ice.to_dict(prompt),
        "status": str(prompt or black_ice.outcome(state)),
        "stock": state.stock_left(prompt.side) if prompt and prompt.side else {},
        "effects": [black_ice.to_dict(effect) for effect in effects],
        "log": [[str(step.event), " ".join(map(str, step.effects))] for step in recent],
    }


def create_app(rng: Random) -> Flask:
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST, TRUSTED_HOSTS=["127.0.0.1", "localhost"])
    app.json.sort_keys = False  # type: ignore[attr-defined]
    race, lock = new_race(), Lock()

    # Records are immutable, so an action that raises has changed nothing.
    actions: dict[str, Callable[[Race, str], Race]] = {
        "event": lambda race, text: race.append(text),
        "chance": lambda race, _: race.append(black_ice.random_event(race.state, rng)),
        "fill": lambda race, _: race.append(*black_ice.random_placements(race.state, rng)),
        "undo": lambda race, _: race.undo(),
        "resume": lambda _, text: Record.from_json(black_ice.GAME, text, max_events=MAX_EVENTS),
        "new": lambda *_: new_race(),
    }

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("black_ice.html")

    @app.get("/api/game")
    def look() -> Json:
        return describe(race)

    @app.get("/api/save")
    def save() -> Response:
        download = {"Content-Disposition": "attachment; filename=black-ice.json"}
        return Response(race.to_json(), mimetype="application/json", headers=download)

    @app.post("/api/<action>")
    def act(action: str) -> Json:
        nonlocal race
        if action not in actions:
            abort(404)
        try:
            body = request.get_json()  # Other sites' pages cannot send this content type.
        except RecursionError:
            body = None
        if not isinstance(body, dict) or not isinstance(body.get("text"), str):
            abort(400, 'Send a JSON object with a "text".')
        with lock:
            race = actions[action](race, body["text"])
            return describe(race, race.effects if action in ("event", "chance") else ())

    @app.errorhandler(TabletopError)
    def refused(error: TabletopError) -> tuple[Json, int]:
        if isinstance(error, IllegalEventError):
            return black_ice.to_dict(error.refusal), 409
        return {"message": str(error)}, 400

    @app.errorhandler(HTTPException)
    def bad_request(error: HTTPException) -> tuple[Json, int]:
        return {"message": error.description}, error.code or 400

    return app


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    parser.add_argument("--seed", type=int, help="make the dice repeatable")
    arguments = parser.parse_args()
    app = create_app(Random(arguments.seed))
    server = make_server("127.0.0.1", arguments.port, app, threaded=True)
    print(f"Play at http://127.0.0.1:{server.port}/ and stop with Ctrl-C.", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
