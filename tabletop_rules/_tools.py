"""What records, scenarios, simulation, exact odds and the commands need of any `Game`.

That is setting it up from text, asking it a fact, playing it at random, and reporting on the play.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from html import escape
from random import Random
from typing import Any, NamedTuple, TypeAlias

from .core._facts import DeniedListError, read_reason
from .core._game import CheckedState, EventT, Game, HostGame, StateT, Step, check_game
from .core._messages import SetupError, TabletopError, listed, no_such_side, quote
from .core._text import Words


class Setup(NamedTuple):
    options: Mapping[str, str]
    players: Mapping[str, Sequence[str]]
    given: Sequence[str]

    def state(self, game: Game[Any, StateT, Any, Any]) -> StateT:
        rules = game.read_options(self.options)
        return game.new_game(rules, players=self.players or None, given=self.given)


def default_start(game: Game[Any, StateT, Any, Any]) -> StateT:
    """A new game with no options, names or givens."""
    check_game(game)
    return Setup({}, {}, []).state(game)


def setup_of(game: Game, state: Any) -> Setup:
    """A set-up for this position. The facts of a user's own game may not rebuild it exactly."""
    players = {str(side): list(names) for side, names in getattr(state, "players", {}).items()}
    setup = Setup(dict(game.write_options(state.rules)), players, [])
    if setup.state(game) == state:
        return setup
    if game.facts is None:
        raise SetupError(f"Only a new game of {game.name} can be written down, as it has no facts.")
    return setup._replace(given=list(game.facts(state)))


def amended(game: Game[Any, StateT, Any, Any], state: StateT, facts: str) -> StateT:
    if game.amend is None:
        raise TabletopError(f"There is no amend in {game.name}.")
    return game.amend(state, facts)


def changed_options(game: Game, rules: object) -> list[dict[str, str]]:
    """A dict for each non-default option. ``stock.toll`` and ``stock.ice`` share one dict."""
    usual = _by_option(game.write_options(game.read_options({})))
    options = _by_option(game.write_options(rules))
    return [entries for option, entries in options.items() if entries != usual.get(option)]


def _by_option(options: Mapping[str, str]) -> dict[str, dict[str, str]]:
    grouped: dict[str, dict[str, str]] = {}
    for name, value in options.items():
        grouped.setdefault(name.partition(".")[0], {})[name] = value
    return grouped


# Asking a fact

ABOUT_WINNER = re.compile(r"(?:no\s++)?winner\b", re.IGNORECASE)
UNKNOWN_FACT = ValueError, LookupError  # What a host's game may raise for an unknown fact.
_DENIALS = re.compile(r"\A(?:not\s++)++", re.IGNORECASE)


def holds(game: Game, state: object, text: str) -> bool:
    """Ask the game's own `holds`. If it cannot read ``not`` or a ``winner`` fact, supply those."""
    if isinstance(game, HostGame):  # Its own grammar has all of this, and more.
        return game.holds(state, text)
    denials, fact = split_denials(text)
    if game.holds:
        if is_own_fact(game, state, "gibberish"):  # A misspelt fact would just be false.
            raise SetupError(f"{game.name}'s holds must raise NotationError at an unknown fact.")
        try:
            return bool(game.holds(state, text))
        except UNKNOWN_FACT as error:
            if isinstance(error, DeniedListError) or not (denials or ABOUT_WINNER.match(fact)):
                raise
    if denials:
        return holds(game, state, fact) == (denials % 2 == 0)
    return _winner_holds(game, state, fact)


def is_own_fact(game: Game, state: object, text: str) -> bool:
    """Whether the game's own `holds` reads the text, as true or as false."""
    with suppress(*UNKNOWN_FACT):
        if game.holds:
            game.holds(state, text)
            return True
    return False


def split_denials(text: str) -> tuple[int, str]:
    fact = _DENIALS.sub("", text)
    return len(text.split()) - len(fact.split()), fact


def _winner_holds(game: Game, state: object, text: str) -> bool:
    """Judge a ``winner`` fact. If the game lists no sides or reasons, use its outcome's."""
    outcome = game.outcome(state)
    winner, reason = (outcome.winner, outcome.reason) if outcome else (None, None)
    words = Words(text)
    if words.take("no"):
        words.need("winner")
        words.end()
        return winner is None
    if not words.take("winner"):
        raise words.error(f"'winner SIDE' or 'no winner', as {game.name} has no other facts,")
    words.take("the")
    named = words.need(*game.sides) if game.sides else words.take(*filter(None, [winner]))
    if not named:
        raise words.error(f"{winner or 'a side that has won'}, as {game.name} lists no sides,")
    unlisted = f"{reason or 'the reason for a win'}, as {game.name} lists no outcome_reasons,"
    reasons = [*dict.fromkeys(filter(None, [*game.outcome_reasons, reason]))]
    because = read_reason(words, reasons, "" if game.outcome_reasons else unlisted)
    words.end()
    return named == winner and because in (None, reason)


# Play: who chooses an event, and when to stop

Policy: TypeAlias = Callable[[StateT, Random], EventT | str]

DICE = object()  # In place of a side.
UNFINISHED = "unfinished"
TIED, NEXT_RACE = "tied", "board-cleared"  # Kinds of effect, in a game that replays a tie.
NEW_TURN = "turn-started"  # A kind of effect.
OUTSIDE_TURNS = "placement", "play again"  # Kinds of prompt.
# Why a search has too many states.
COUNTS_MATTER = " The turn's number is part of each, since a limit or your own code depends on it."
LEAVE_TIES_OUT = f" A tie leads to another race, which until={TIED!r} leaves out."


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
