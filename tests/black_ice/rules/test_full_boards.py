"""Full boards, each played beside its mirror image."""

from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from race_laws import check_mirrored, check_transition, mirrored_rules, mirrored_text

from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import strategies

FULL = strategies.rules(track_length=42, stock=bi.Rules().stock, turn_limit=400)


class Race(RuleBasedStateMachine):
    @initialize(rules=FULL, seed=st.integers(0, 2**32))
    def begin(self, rules, seed):
        self.rng = Random(seed)
        self.state, self.mirror = bi.new_game(rules), bi.new_game(mirrored_rules(rules))

    def play(self, event):
        before = self.state
        self.state = bi.apply(before, event)
        self.mirror = bi.apply(self.mirror, mirrored_text(before, str(event)))
        check_transition(before, self.state)

    @rule(data=st.data())
    def take_some_events(self, data):
        for event in bi.random_placements(self.state, self.rng):
            self.play(event)
        for _ in range(3):
            if bi.prompt(self.state):
                self.play(data.draw(strategies.events(self.state)))

    @invariant()
    def the_mirror_agrees(self):
        check_mirrored(self.state, self.mirror)

    def teardown(self):
        """Every race ends: fair dice finish it long before this many events."""
        if hasattr(self, "state"):
            for _ in range(5000):
                if not bi.prompt(self.state) or bi.holds(self.state, "awaiting play again"):
                    return
                self.play(bi.random_event(self.state, self.rng))
                self.the_mirror_agrees()
            raise AssertionError("The race did not end.")


TestRace = Race.TestCase
TestRace.settings = settings(max_examples=20, stateful_step_count=20)
