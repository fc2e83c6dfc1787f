"""The model of play that simulation and exact odds share: who chooses an event, and when to stop."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from html import escape
from random import Random
from typing import Any, TypeAlias

from ..core._game import CheckedState, EventT, Game, StateT, Step
from ..core._messages import SetupError, listed, no_such_side, quote

Policy: TypeAlias = Callable[[StateT, Random], EventT | str]

DICE = object()  # In place of a side.
UNFINISHED = "unfinished"
TIED, NEXT_RACE = "tied", "board-cleared"  # Kinds of effect, in a game that replays a tie.
NEW_TURN = "turn-started"  # A kind of effect.
OUTSIDE_TURNS = "placement", "play again"  # Kinds of prompt.


def play_faults(game: Game, policies: object, until: object) -> Iterator[str]:
    if until is not None and game.effect_kinds and until not in game.effect_kinds:
        yield f"until must be {listed(game.effect_kinds)}, not {quote(until)}."
    if not isinstance(policies, Mapping) or not all(map(callable, policies.values())):
        yield f"policies must map a side to a function, not be {quote(policies)}."
    elif policies and not game.prompt:
        yield f"Policies need {game.name} to have a prompt, which says whose turn it is."
    elif game.sides:
        unknown = (side for side in policies if side not in game.sides)
        yield from (no_such_side(side, game.sides) for side in unknown)


def choosing_side(game: Game, state: object) -> Any:
    """The side whose policy gives the next event. `DICE` if dice decide, or nobody is asked."""
    if not game.prompt or (game.chances and game.chances(state)):
        return DICE
    return getattr(game.prompt(state), "side", None)


def check_sides(
    game: Game,
    policies: Mapping[Any, object],
    asked: object,
    state: object,
    events: Iterable[object],
) -> None:
    """Refuse a policy's event for another side, which a report would credit to the wrong player."""
    for event in events:
        side = game.side_of(state, event) if game.side_of else None
        if side not in (None, asked) and policies.get(side) != policies[asked]:
            raise SetupError(
                f"The policy for {asked}, '{name_of(policies[asked])}', gave {quote(str(event))}, "
                f"which is an event of {side}. legal_events can list both sides' events, so keep "
                f"those whose side_of is {asked}."
            )


def any_event(game: Game[Any, StateT, EventT, Any], state: StateT, rng: Random) -> EventT:
    """Draw with the game's `random_event`, or else by its `chances`, or else uniformly."""
    if game.random_event:
        return game.random_event(state, rng)
    if game.chances and (odds := game.chances(state)):
        return rng.choices([event for event, _ in odds], [float(p) for _, p in odds])[0]
    return rng.choice(game.legal_events(state))


def has_effect(step: Step, kind: str | None) -> bool:
    return kind is not None and any(effect.kind == kind for effect in step.effects)


def is_variant(game: Game, state: object) -> bool:
    """Whether this is one of our games, with a user's house rules or `step`."""
    return isinstance(state, CheckedState) and game.step != getattr(game, "_standard_step", None)


# Reports on such play


class ShownAsText:
    """IPython and notebooks show this as `str()` lays it out."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # IPython prefers a class's own `__repr__`, which attrs writes, to an inherited printer.
        cls._repr_pretty_ = cls._repr_pretty_  # type: ignore[method-assign]

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        # JupyterLab gives a bare <pre> the page's own font, which would break the columns.
        return f'<pre style="font-family: monospace">{escape(str(self))}</pre>'


def name_of(policy: object) -> str:
    return getattr(policy, "__name__", None) or str(policy)


def models_of(game: Game, policies: Mapping[Any, object]) -> dict[str, str]:
    """For each side, the name of the policy or random model that plays it."""
    usual = dict.fromkeys(map(str, game.sides or ["all"]), game.random_model or "random play")
    return usual | {str(side): name_of(policy) for side, policy in policies.items()}


def describe_models(models: Mapping[str, str]) -> str:
    if len(set(models.values())) == 1:
        return f"Results are those of: {next(iter(models.values()))}."
    return "Results are those of:" + "".join(
        f"\n  {side}: {model}" for side, model in models.items()
    )
