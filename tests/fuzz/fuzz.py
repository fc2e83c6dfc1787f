"""Fuzz one reader: ``python tests/fuzz/fuzz.py events|scripts|json -max_total_time=180``.

Needs the `fuzz` extra. Anything but a `TabletopError` is a finding, and so is input that is
accepted but does not read back or play on.
"""

import sys
from contextlib import redirect_stdout, suppress
from io import StringIO
from json import dumps, loads
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["tabletop_rules"]):
    from tabletop_rules import Record, SetupError, TabletopError, scenarios
    from tabletop_rules.catalog import GAMES
    from tabletop_rules.cli._run import narrate
    from tabletop_rules.core._json import decode

scenarios._branches.MAX_BRANCHES = 500  # Instrumented, the real limit would pass for a hang.

TESTS = Path(__file__).parent.parent
SAVES = [path.read_bytes() for path in sorted((TESTS / "saves").rglob("*.json"))]
SCRIPTS = [
    f"{parts[0]}scenario:{part}".encode()
    for path in sorted(TESTS.parent.glob("[et]*/**/*.scenario"))
    for parts in [path.read_text().split("scenario:")]
    for part in parts[1:]
]
SCRIPTS.append('game: black ice\nplayers: red = A, "B;\\" #"; yellow = \u201cC\u201d # x'.encode())
SCRIPTS.append(
    "\uff47ame\uff1ablack ice\nrules: senior_gap\uff1dsix\uff0cstock.toll=0\n#1\n"
    "1. rolled [⚂-3\u20e3-one]\u2026\n- expect\u200e not red small at C 1!".encode()
)
LINES = sorted({line for script in SCRIPTS for line in script.splitlines()})


def load(data):
    for game in GAMES.values():
        with suppress(TabletopError):
            yield Record.from_json(game, data)


RECORDS = [record for save in SAVES if b"events" not in save for record in load(save)]
EVENTS = [
    dumps(record.game.to_dict(event)).encode()
    for record in RECORDS
    for event in record.game.legal_events(record.state)[-2:]
]


def play_on(record):
    game, rng = record.game, Random(0)
    assert Record.from_json(game, record.to_json()) == record
    game.render_text(record.state)
    for _ in range(3):
        if not game.outcome(record.state):
            record = record.append(game.random_event(record.state, rng))
            assert game.from_json(game.to_json(record.state)) == record.state


def events(data):
    text = data.decode(errors="replace")
    for record in RECORDS:
        game, state = record.game, record.state
        try:
            event = game.parse_event(text, state)
        except TabletopError:
            continue
        assert game.parse_event(str(event), state) == event
        assert game.why_not(state, event) or game.step(state, text).event == event


def scripts(data):
    try:
        found = scenarios.parse(data)
    except TabletopError:
        return
    with redirect_stdout(StringIO()):
        results = list(narrate(decode(data), found, tuple(GAMES.values())))
    for result in results:
        str(result).encode()
        if result:
            play_on(result.record)
            with suppress(SetupError):
                scenarios.write(result.record).encode()


def json(data):
    for record in list(load(data)):
        play_on(record)
    for record in RECORDS:
        game, event = record.game, None
        with suppress(ValueError, RecursionError):  # From `loads`, or a `FormatError`.
            event = game.event_from_dict(loads(data))
        if event:
            assert game.event_from_dict(game.to_dict(event)) == event
            if refusal := game.why_not(record.state, event):
                dumps(game.to_dict(refusal), allow_nan=False)


if __name__ == "__main__":
    target, seeds = {
        "events": (events, LINES),
        "scripts": (scripts, SCRIPTS),
        "json": (json, SAVES + EVENTS),
    }[sys.argv[1]]
    with TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], corpus, "-timeout=5", *sys.argv[2:]], target)
        atheris.Fuzz()
