"""How often the strategies refute a false claim, and how well the failure shrinks.

python tests/benchmarks/false_claims/measure.py rates    # Or: shrinking, or passing.

Every run has the default settings, less any deadline and the database of failures.
"""

import argparse
import re
import time
from collections import Counter
from importlib import import_module
from statistics import median
from typing import NamedTuple

import hard_claims
import race_claims
import tag_claims
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tabletop_rules import black_ice, freeze_tag
from tabletop_rules.black_ice import strategies as ice
from tabletop_rules.freeze_tag import strategies as tag

STRATEGIES = {black_ice: ice, freeze_tag: tag}
WAYS = "every_step", "records", "steps", "states", "states with events"
DEFAULTS = settings(settings.get_profile("default"), deadline=None, database=None)


class Claims(NamedTuple):
    game: object
    rules: object
    states: list
    steps: list

    def for_way(self, way):
        """A record can refute any claim. The other ways each suit one shape of claim."""
        if way in ("every_step", "records"):
            return self.states + self.steps
        return self.states if way == "states" else self.steps


def seen_claims():
    return [
        Claims(
            black_ice,
            black_ice.Rules(),
            race_claims.STATES + hard_claims.ICE_STATES,
            race_claims.STEPS + hard_claims.ICE_STEPS,
        ),
        Claims(black_ice, None, [], race_claims.STEPS_UNDER_OPTIONS),
        Claims(
            freeze_tag,
            None,
            tag_claims.STATES + hard_claims.TAG_STATES,
            tag_claims.STEPS + hard_claims.TAG_STEPS,
        ),
    ]


def claims_in(name):
    module = import_module(name)
    return [
        Claims(black_ice, black_ice.Rules(), module.ICE_STATES, module.ICE_STEPS),
        Claims(freeze_tag, None, module.TAG_STATES, module.TAG_STEPS),
    ]


def run(claims, way, number, check):
    """One property test, as a user would write it. It calls `check(states, steps)`."""
    game, strategies = claims.game, STRATEGIES[claims.game]

    def every_step(before, step):
        check([before, step.state], [(before, step)])

    if way == "every_step":
        return seed(number)(strategies.every_step(claims.rules)(every_step))()

    def records(record):
        steps = [*record.replay()]
        states = [record.start, *(step.state for step in steps)]
        check(states, [*zip(states, steps, strict=False)])

    def steps(pair):
        check([], [pair])

    def states(state):
        check([state], [])

    def states_with_events(state, data):
        if not game.outcome(state):
            check([], [(state, game.step(state, data.draw(strategies.events(state))))])

    test = dict(zip(WAYS[1:], (records, steps, states, states_with_events), strict=True))[way]
    drawn = [getattr(strategies, way.split()[0])(claims.rules)]
    drawn += [st.data()] if test is states_with_events else []
    return seed(number)(DEFAULTS(given(*drawn)(test)))()


def refutes(claims, claim, states, steps):
    return any(map(claim, states)) if claim in claims.states else any(claim(*s) for s in steps)


def refuting_examples(claims, way, number):
    """By claim. What Hypothesis generates does not depend on the claim, so one run serves all."""
    counts = Counter()

    def tally(states, steps):
        counts.update(c for c in claims.for_way(way) if refutes(claims, c, states, steps))

    run(claims, way, number, tally)
    return counts


def rates(groups, way, seeds):
    caught = Counter()
    for claims in groups:
        for number in seeds:
            counts = refuting_examples(claims, way, number)
            caught.update({claim: int(claim in counts) for claim in claims.for_way(way)})
    share = caught.total() / len(caught) / len(seeds)
    print(f"{way}: {share:.1%} of {len(caught)} claims on {len(seeds)} seeds")
    for claim, count in caught.items():
        if count < len(seeds):
            print(f"    {count} of {len(seeds)}: {claim.__doc__}")


def shrunk(claims, claim, way, number):
    """Seconds of CPU, and the events and tokens of the printed scenario; or `None` for a pass."""

    def check(states, steps):
        assert not refutes(claims, claim, states, steps)

    began = time.process_time()
    try:
        run(claims, way, number, check)
    except AssertionError as error:
        seconds = time.process_time() - began
        (script,) = [note for note in error.__notes__ if note.startswith("format: 1")]
        events = re.findall(r"^(?!given |expect |\w+: ).+", script, re.MULTILINE)
        tokens = re.findall(r"^given (?!red |yellow ).* at (.*)", script, re.MULTILINE)
        blocks = re.findall(r"[a-f]\d+", " ".join(tokens))
        return seconds, len(events) + (way == "states with events"), len(blocks)
    return None


def shrinking(groups, way, seeds):
    for game in STRATEGIES:
        tried = [
            (claims, c) for claims in groups if claims.game is game for c in claims.for_way(way)
        ]
        found = [shrunk(*each, way, seeds[at % len(seeds)]) for at, each in enumerate(tried)]
        seconds, events, tokens = zip(*filter(None, found), strict=True)
        print(
            f"{way}, {game.GAME.name}: median (worst) of {len(seconds)} failures: "
            f"{median(seconds):.1f} ({max(seconds):.1f}) s, {median(events)} ({max(events)}) "
            f"events, {median(tokens)} ({max(tokens)}) tokens"
        )


def passing(groups, way, seeds):
    for claims in groups:
        began = time.process_time()
        for number in seeds:
            run(claims, way, number, lambda states, steps: None)
        seconds = (time.process_time() - began) / len(seeds)
        rules = "default rules" if claims.rules else "any rules"
        print(f"{way}, {claims.game.GAME.name}, {rules}: {seconds:.2f} s")


if __name__ == "__main__":
    measures = {each.__name__: each for each in (rates, shrinking, passing)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    for name in "held_out", "harder", "unseen":
        flag, about = f"--{name.replace('_', '-')}", f"the claims in {name}.py"
        parser.add_argument(flag, dest="claims", action="store_const", const=name, help=about)
    parser.add_argument("--way", choices=WAYS, action="append", help="by default, all five")
    parser.add_argument("--seeds", type=int, default=10)
    options = parser.parse_args()
    for way in options.way or WAYS:
        groups = claims_in(options.claims) if options.claims else seen_claims()
        measures[options.measure](groups, way, range(options.seeds))
