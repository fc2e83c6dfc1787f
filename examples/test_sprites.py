"""Testing a host against the engine: ``pytest examples/test_sprites.py``.

A Hypothesis *state machine* plays a run of events, and makes a check after each. Misspell "crashed"
in the host, and this fails. It prints a scenario for the first state, and then each event drawn.
"""

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tabletop_rules import black_ice
from tabletop_rules.black_ice import strategies


def blocks_of(state):
    return {name: piece.block for name, piece in state.pieces.items() if piece.block}


class Sprites:
    """The host. It knows no rule: it moves its pictures of the pieces as the effects say."""

    def __init__(self, state):
        self.blocks = blocks_of(state)

    def show(self, effect):
        if effect.kind == "moved":
            self.blocks[effect.piece] = effect.to_block
        elif effect.kind == "crashed":
            del self.blocks[effect.piece]
        elif effect.kind == "board-cleared":
            self.blocks = dict(effect.blocks)


class SpritesFollowTheRace(RuleBasedStateMachine):
    @initialize(state=strategies.states(black_ice.Rules()))
    def start(self, state):
        self.state, self.host = state, Sprites(state)

    @rule(data=st.data())
    def play(self, data):
        if not black_ice.outcome(self.state):
            step = black_ice.step(self.state, data.draw(strategies.events(self.state)))
            self.state = step.state
            for effect in step.effects:
                self.host.show(effect)

    @invariant()
    def each_sprite_is_on_its_block(self):
        assert self.host.blocks == blocks_of(self.state)


TestSprites = SpritesFollowTheRace.TestCase
TestSprites.settings = settings(
    stateful_step_count=10,
    deadline=None,
    phases=set(Phase) - {Phase.explain},  # Explaining makes a failure several times slower.
)
