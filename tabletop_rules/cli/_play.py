"""``tabletop-rules play``."""

import io
import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from random import Random

from .._tools import Setup, default_start
from ..core._messages import SetupError, TabletopError, listed, visible
from ..core._text import MAX_TEXT
from ..records import Record
from ..scenarios._script import read_players
from ._arguments import add_game, options_from
from ._loading import Games, load
from ._process import standard_input
from ._saving import Autosave, Slot, claim, is_read_only, resolved
from ._specifics import view_of
from ._terminal import NAME, TerminalGame, computer_for, show


def add_flags(parser: ArgumentParser) -> None:
    add_game(parser, "--scenario", "--view")
    flag = parser.add_argument
    flag("--players", action="append", default=[], metavar="SIDE=NAMES", help="such as red=Ann,Bo")
    flag("--given", action="append", default=[], metavar="FACT", help="such as 'empty board'")
    meaning = "let the computer play this side; give it again with --resume"
    flag("--computer", action="append", default=[], metavar="SIDE", help=meaning)
    flag("--seed", type=int, metavar="N", help="make the dice repeatable")
    flag("--auto", action="store_true", help="play to the end, saving only at the start and end")
    flag("--save", metavar="FILE", help="save here after every event")
    flag("--overwrite", action="store_true", help="let --save replace another file")
    flag("--resume", metavar="FILE", help="go on from a save or script; a record is saved back")


def main(arguments: Namespace, games: Games) -> int:
    record, slot = (
        _resume(arguments, games) if arguments.resume else (_begin(arguments, games), None)
    )
    computer = computer_for(record.game, arguments.computer)
    path = resolved(arguments.save) if arguments.save else None
    if path and not (slot and slot.path == path):
        way_out = "Go on with it by --resume, or replace it by --overwrite."
        slot = claim(path, way_out, overwrite=arguments.overwrite)
    view = view_of(record.state, arguments.view, computer.sides)
    autosave = Autosave(slot)
    news = _start_saving(autosave, record, arguments)
    terminal = TerminalGame(record, computer, Random(arguments.seed), view, autosave)
    if arguments.auto:
        show(record, view, news)
        terminal.play_itself()
        return 0
    terminal.begin(news)
    for line in _typed_lines() if standard_input().isatty() else _piped_lines():
        if not terminal.obey(line):
            break
    if autosave.slot and autosave.failed:
        raise TabletopError(f"The last events could not be saved to {autosave.slot.path}.")
    return 0


def _start_saving(autosave: Autosave, record: Record, arguments: Namespace) -> list[str]:
    """Make the first save, and return what the player should know of saving."""
    slot = autosave.slot
    if slot is None:
        unsaved = arguments.resume and not arguments.auto
        return ["What you play now is not saved. To keep it, type: save FILE"] if unsaved else []
    if slot.seen and is_read_only(slot.path):
        return [visible(f"{slot.path} is read-only, so what you play will be saved beside it.")]
    news = autosave.save(record)
    when = "now and when play stops" if arguments.auto else "after every event"
    return [*news, visible(f"Saving to {(autosave.slot or slot).path} {when}.")]


def _begin(arguments: Namespace, games: Games) -> Record:
    if arguments.scenario is not None:
        raise SetupError("--scenario goes with --resume FILE.")
    if not arguments.game:
        raise SetupError(f"Name a game, {listed(games.by_name)}; or --resume one.")
    game, players = games.find(arguments.game), dict[str, list[str]]()
    for flag in arguments.players:
        for side, names in read_players(flag):
            players.setdefault(side, []).extend(names)
    sides = computer_for(game, arguments.computer).sides
    if sides and hasattr(default_start(game), "players"):
        players = {side: [NAME] for side in sides} | players
    return Record(game, Setup(options_from(arguments.rule), players, arguments.given).state(game))


def _resume(arguments: Namespace, games: Games) -> tuple[Record, Slot | None]:
    if arguments.rule or arguments.players or arguments.given:
        raise SetupError("A resumed game keeps its own rules, players and position.")
    game = games.find(arguments.game) if arguments.game else None
    record, saved = load(games, arguments.resume, game, arguments.scenario)
    path = resolved(arguments.resume)
    saves_back = saved and arguments.resume != "-" and path.is_file()
    return record, Slot(path, saved) if saves_back else None


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):
        import_module("readline")  # Gives `input` its editing keys, where the platform has it.
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")  # As Python reads the names of files.
    with suppress(EOFError):
        while True:
            yield input("> ")


def _piped_lines() -> Iterator[str]:
    """Yield each line as it arrives. A line that is too long is cut just past `MAX_TEXT`."""
    stdin = sys.stdin
    if isinstance(stdin, io.TextIOWrapper) and isinstance(stdin.buffer, io.BufferedReader):
        sys.stdout.flush()
        encoding = json.detect_encoding(stdin.buffer.peek(4))
        stdin.reconfigure(encoding=encoding, errors="strict", newline=None)
    try:
        while line := (rest := stdin.readline(MAX_TEXT + 2)):
            while rest and not rest.endswith("\n"):
                rest = stdin.readline(MAX_TEXT)
            yield line.removesuffix("\n")
            sys.stdout.flush()
    except UnicodeDecodeError:
        raise TabletopError("The input is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None
