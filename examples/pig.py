"""A third game, written outside the library: the folk dice game Pig.

From `GAME` alone it gets records, scenarios (`pig.scenario`), simulation and the laws
(`test_pig.py`). Run ``python examples/pig.py`` to simulate it.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tabletop_rules import (
    Game,
    IllegalEventError,
    NotationError,
    Option,
    Outcome,
    Refusal,
    RuleText,
    SetupError,
    Step,
)

RULEBOOK = {
    "P1": RuleText("Rolling", "Roll a die as often as you dare, adding up. A 1 loses that total."),
    "P2": RuleText("Holding", "Hold to bank the total. Banked or lost, the turn then passes."),
    "P3": RuleText("Winning", "The first to bank the goal wins."),
}
GOAL = Option(name="goal", kind="number", default=100, minimum=1, rule="P3", help="What wins.")
SIDES = ("north", "south")
ROLLS = tuple(f"rolled {die}" for die in range(1, 7))
HELD = "held"


class Rules(NamedTuple):
    goal: int = GOAL.default


class State(NamedTuple):
    rules: Rules
    banked: tuple[int, int] = (0, 0)
    side: int = 0
    total: int = 0


class Effect(NamedTuple):
    kind: str
    rule: str

    def __str__(self) -> str:
        return f"The total is {self.kind}."


def read_options(options: Mapping[str, str]) -> Rules:
    goal = options.get("goal", str(GOAL.default))
    if set(options) - {"goal"} or not goal.isdecimal() or not int(goal):
        raise SetupError("Pig's one option is goal, a positive number.", options=["goal"])
    return Rules(int(goal))


def write_options(rules: Rules) -> dict[str, str]:
    return {"goal": str(rules.goal)}


def new_game(
    rules: Rules = Rules(),  # noqa: B008 (it is immutable)
    *,
    players: Mapping[str, str | Sequence[str]] | None = None,
    given: str | Iterable[str] = (),
) -> State:
    if players or given:
        raise SetupError("Pig takes neither names nor givens.")
    return State(rules)


def parse_event(text: str, state: State) -> str:
    """An event here is simply its own canonical text."""
    if (event := " ".join(text.lower().split())) not in (*ROLLS, HELD):
        raise NotationError("Say 'rolled 1' to 'rolled 6', or 'held'.")
    return event


def outcome(state: State) -> Outcome[str] | None:
    best = max(state.banked)
    return Outcome(SIDES[state.banked.index(best)], "goal") if best >= state.rules.goal else None


def legal_events(state: State) -> tuple[str, ...]:
    return () if outcome(state) else (*ROLLS, HELD) if state.total else ROLLS


def step(state: State, text: str) -> Step[State, str, Effect]:
    event = parse_event(text, state)
    if outcome(state):
        raise IllegalEventError(Refusal("game-over", "P3", "The game is over."))
    if event not in legal_events(state):
        raise IllegalEventError(Refusal("nothing-to-hold", "P2", "Roll first."))
    passed = state._replace(side=1 - state.side, total=0)
    if event == HELD:
        north, south = state.banked
        banked = (north, south + state.total) if state.side else (north + state.total, south)
        return Step(passed._replace(banked=banked), event, (Effect("banked", "P2"),))
    if (die := ROLLS.index(event) + 1) == 1:
        return Step(passed, event, (Effect("lost", "P1"),))
    return Step(state._replace(total=state.total + die), event, (Effect("raised", "P1"),))


def side_of(state: State, text: str) -> str:
    return SIDES[state.side]


def is_chance(state: State, text: str) -> bool:
    return parse_event(text, state) in ROLLS


def position_key(state: State) -> State:
    """A total past the goal is as good as the goal, so there are only so many positions."""
    return state._replace(total=min(state.total, state.rules.goal - state.banked[state.side]))


GAME: Game[Rules, State, str, Effect] = Game(
    name="pig",
    read_options=read_options,
    write_options=write_options,
    new_game=new_game,
    step=step,
    parse_event=parse_event,
    legal_events=legal_events,
    outcome=outcome,
    # The rest is optional, and is for lobbies, servers and exact odds.
    options=(GOAL,),
    rulebook=RULEBOOK,
    side_of=side_of,
    is_chance=is_chance,
    position_key=position_key,
)

if __name__ == "__main__":
    from tabletop_rules.simulation import Simulation

    print(Simulation(GAME, new_game()).run(1000))
