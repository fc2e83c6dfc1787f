"""Transitions a second, beside the nearest peers. Needs the `bench` extra.

Every workload replays recorded random games, with legality checks and a new state for each
transition. They take turns within each round, so that a busy machine slows all of them alike.
"""

import os
import platform
import subprocess
import sys
import tracemalloc
from importlib.metadata import version
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import chess
import pyspiel

from tabletop_rules import analysis, black_ice, freeze_tag
from tabletop_rules.simulation import Simulation

ROUNDS = 31
EVENTS = 10_000


class Unseen(str):
    """Only plain strings are cached, so one of these is parsed afresh every time."""


def recorded(game, begin, keep=lambda state: True):
    """Starts with their events, from as many different games as it takes."""
    rng, games = Random(0), []
    while sum(len(events) for _, events in games) < EVENTS:
        start = state = begin(rng)
        events = []
        while game.prompt(state) and keep(state):
            events.append(game.random_event(state, rng))
            state = game.apply(state, events[-1])
        games.append((start, events))
    return games


def races(rules, keep=lambda state: True):
    def placed(rng):
        state = black_ice.new_game(rules)
        return black_ice.apply(state, *black_ice.random_placements(state, rng))

    return recorded(black_ice, placed, lambda state: black_ice.prompt(state).side and keep(state))


def placings(rules):
    return recorded(black_ice, lambda _: black_ice.new_game(rules), lambda state: not state.turn)


def on_both_tracks():
    """The same tokens and dice on tracks of 42 and 200, for as long as the moves are the same."""
    short, long = (black_ice.Rules(track_length=n, traffic="parallel") for n in (42, 200))
    placed = [(black_ice.new_game(long), events) for _, events in placings(short)]
    raced = races(short, lambda state: all(p.condition != "home" for p in state.pieces.values()))
    raced = [(start, events[:-1]) for start, events in raced]  # Less the move that got home.
    again = [
        (black_ice.new_game(long, given=black_ice.facts(start)), events) for start, events in raced
    ]
    return {"placings": (placings(short), placed), "race events": (raced, again)}


def ours(step, games):
    def replay():
        for start, events in games:
            state = start
            for event in events:
                state = step(state, event).state

    return replay, sum(len(events) for _, events in games)


def chess_games():
    rng, games = Random(0), []
    while sum(map(len, games)) < EVENTS:
        board, moves = chess.Board(), []
        while not board.is_game_over() and len(moves) < 100:
            move = rng.choice(list(board.legal_moves))
            moves.append((move, board.san(move)))
            board.push(move)
        games.append(moves)
    return games


def our_messages(game, games):
    """A server's work: load a save, play an event that came as text, and save again."""

    def serve():
        for first, texts in served:
            save = first
            for text in texts:
                save = game.to_json(game.apply(game.from_json(save), text))

    served = [(game.to_json(start), list(map(str, events))) for start, events in games]
    return serve, sum(len(texts) for _, texts in served)


def chess_messages(games):
    def serve():
        for moves in served:
            fen = chess.STARTING_FEN
            for move in moves:
                board = chess.Board(fen)
                assert board.is_valid()
                board.push_uci(move)
                fen = board.fen()

    served = [[move.uci() for move, _ in moves] for moves in games]
    return serve, sum(map(len, served))


def messages_and_pictures(race, flicks):
    """Each is far slower than a step, so a round has a tenth of the games."""
    race, flicks, moves = (games[: len(games) // 10] for games in (race, flicks, chess_games()))
    starts, empty = [start for start, _ in race], black_ice.new_game()
    workloads = {
        "A python-chess message": chess_messages(moves),
        "A race message": our_messages(black_ice, race),
        "A Freeze Tag message": our_messages(freeze_tag, flicks),
        "render_svg": (lambda: list(map(black_ice.render_svg, starts)), len(starts)),
        "Listing every placing": (lambda: list(black_ice.legal_events(empty)), 1),
    }
    rates = measured(workloads)
    for name, own in rates.items():
        cost = ratio(rates["A python-chess message"], own)
        print(f"{name}: {1000 / median(own):.2f} ms, times python-chess's message {cost}")


def chess_workloads():
    games, start = chess_games(), chess.Board()

    def typed():
        for moves in games:
            board = start
            for move, _ in moves:
                assert board.is_legal(move)
                board = board.copy(stack=False)
                board.push(move)

    def text():
        for moves in games:
            board = start
            for _, san in moves:
                board = board.copy(stack=False)
                board.push_san(san)

    return (typed, sum(map(len, games))), (text, sum(map(len, games)))


def backgammon_workload():
    rng, games, start = Random(0), [], pyspiel.load_game("backgammon").new_initial_state()
    while sum(map(len, games)) < EVENTS:
        state = start.clone()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        games.append(state.history())

    def replay():
        for actions in games:
            state = start
            for action in actions:
                state = state.clone()
                state.apply_action_with_legality_check(action)

    return replay, sum(map(len, games))


def bytes_per_state(games):
    """Of every state kept, less what was there before. Effects and events are let go."""
    ours(black_ice.step, games)[0]()  # Fills the caches of effects, which are no state's cost.
    tracemalloc.start()
    kept = []
    for state, events in games:
        kept += [state := black_ice.step(state, event).state for event in events]
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / len(kept)


def import_time(game):
    code = "import attrs, time; t = time.perf_counter(); import {}; print(time.perf_counter() - t)"
    command = [sys.executable, "-c", code.format(game.__name__)]
    with TemporaryDirectory() as cache:  # With bytecode on disk, as after an install.
        env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        taken = [float(subprocess.check_output(command, env=env)) for _ in range(ROUNDS + 1)]
    times = [1000 * each for each in taken[1:]]
    return f"{median(times):.0f} ms ({min(times):.0f} to {max(times):.0f})"


def seconds(work, *arguments, **options):
    began = perf_counter()
    work(*arguments, **options)
    return perf_counter() - began


def measured(workloads):
    """For each workload, its rate in each round."""
    rates = {name: [] for name in workloads}
    for _ in range(ROUNDS):
        for name, (replay, count) in workloads.items():
            rates[name].append(count / seconds(replay))
    return rates


def odds_and_plans():
    game = black_ice.GAME
    home = [f"{piece} home" for piece in black_ice.Piece if piece.size != "small"]
    tokens = ["toll at a5", "ice at a9", "ducks at a30", "troll at f20", "ducks at f12"]
    start = black_ice.new_game(given=home + tokens)
    rounds = [
        (
            seconds(analysis.odds, game, start, exact=False),
            seconds(analysis.odds, game, start),
            seconds(Simulation(game, start).run, 10_000),
        )
        for _ in range(5)
    ]
    floats, fractions, simulated = zip(*rounds, strict=True)
    print(f"Odds of {analysis.odds(game, start, exact=False).positions:,} positions, of 5 rounds:")
    for name, times in (("floats", floats), ("fractions", fractions)):
        print(f"  in {name}: {median(times):.2f} s, over 10,000 games' {ratio(times, simulated)}")
    placing = Simulation(
        game, game.new_game(), policies={"red": black_ice.Planner()}, max_events=74
    )
    times = [seconds(placing.record, number) for number in range(ROUNDS)]
    print(f"The planner's whole stock: {median(times):.2f} s (at most {max(times):.2f})")


def ratio(rates, others):
    ratios = [rate / other for rate, other in zip(rates, others, strict=True)]
    return f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def main():
    usual = black_ice.Rules()
    race = races(usual)
    as_text = [(start, [str(event) for event in events]) for start, events in race]
    unseen = [(start, list(map(Unseen, texts))) for start, texts in as_text]
    flicks = recorded(
        freeze_tag, lambda _: freeze_tag.new_game(freeze_tag.Rules(limited_borders=True))
    )
    moves, san = chess_workloads()
    workloads = {
        "python-chess, typed": moves,
        "python-chess, as text": san,
        "OpenSpiel backgammon": backgammon_workload(),
        "race events, typed": ours(black_ice.step, race),
        "placings, typed": ours(black_ice.step, placings(usual)),
        "flicks, typed": ours(freeze_tag.step, flicks),
        "race events, as text": ours(black_ice.step, as_text),
        "race events, as unseen text": ours(black_ice.step, unseen),
        "race events, track of 200": ours(black_ice.step, races(black_ice.Rules(track_length=200))),
    }
    shown, tracks = list(workloads), on_both_tracks()
    for work, (short, long) in tracks.items():
        workloads[work, 42] = ours(black_ice.step, short)
        workloads[work, 200] = ours(black_ice.step, long)
    rates = measured(workloads)

    peers = ", ".join(f"{name} {version(name)}" for name in ("attrs", "chess", "open_spiel"))
    print(f"Python {platform.python_version()}, {peers}; medians of {ROUNDS} rounds")
    print(f"{'':<28}{'a second':>10}  times python-chess (least to most)")
    for name in shown:
        peer = rates["python-chess, as text" if "text" in name else "python-chess, typed"]
        print(f"{name:<28}{median(rates[name]):>10,.0f}  {ratio(rates[name], peer)}")
    for work in tracks:
        cost = ratio(rates[work, 42], rates[work, 200])
        print(f"The same {work}, time on a track of 200 over time on 42: {cost}")
    messages_and_pictures(race, flicks)
    print(f"A kept race state: {bytes_per_state(race):.0f} bytes")
    for game in (freeze_tag, black_ice):
        print(f"Importing {game.__name__}, after attrs: {import_time(game)}")
    odds_and_plans()


if __name__ == "__main__":
    main()
