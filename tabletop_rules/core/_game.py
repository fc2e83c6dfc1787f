"""The shape that every game has, so that shared tools can drive any of them."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import attrs

from ._data.plain import plain
from ._description import Option, RuleText
from ._errors import IllegalEventError, Refusal, wrong_type
from ._frozen_map import FrozenMap

RulesT = TypeVar("RulesT")
StateT = TypeVar("StateT")
EventT = TypeVar("EventT")
EffectT = TypeVar("EffectT")
SideT_co = TypeVar("SideT_co", bound=str, covariant=True)
RulesT_contra = TypeVar("RulesT_contra", contravariant=True)
StateT_co = TypeVar("StateT_co", covariant=True)
StateT_contra = TypeVar("StateT_contra", contravariant=True)
EventT_contra = TypeVar("EventT_contra", contravariant=True)

_DESCRIBED = (
    *("name", "goal", "sides", "max_players", "options", "rulebook", "tokens"),
    *("prompt_kinds", "event_kinds", "effect_kinds", "refusal_codes", "outcome_reasons"),
)


class Step(NamedTuple, Generic[StateT, EventT, EffectT]):
    """One transition: the new state, the event that led to it, and what the rules made of it."""

    state: StateT
    event: EventT
    effects: tuple[EffectT, ...]

    def _repr_svg_(self) -> str | None:
        """A notebook shows the new state's picture, if it has one."""
        draw = getattr(self.state, "_repr_svg_", None)
        return draw() if draw else None


@attrs.frozen
class Outcome(Generic[SideT_co]):
    """How a game ended. `winner` is ``None`` for a draw, which neither built-in game has."""

    winner: SideT_co | None
    reason: str
    # The reason in a player's words, such as "with more pieces left".
    _wording: str = attrs.field(default="", kw_only=True, eq=False, repr=False)

    def __str__(self) -> str:
        why = f", {self._wording}" if self._wording else f" ({self.reason})"
        return f"Winner: {self.winner}{why}." if self.winner else f"Draw{why}."


class _NewGame(Protocol[RulesT_contra, StateT_co]):
    def __call__(
        self,
        rules: RulesT_contra = ...,
        /,
        *,
        players: Mapping[str, str | Sequence[str]] | None = None,
        given: str | Iterable[str] = (),
    ) -> StateT_co: ...


class Narrate(Protocol[StateT_contra, EventT_contra]):
    def __call__(
        self, state: StateT_contra, event: EventT_contra | str, /, *, cite: bool = False
    ) -> str: ...


@attrs.frozen
class Narrator:
    """A built-in game's `narrate`. It plays the event with `step`, and `tell` words the result."""

    step: Callable[[Any, Any], Step[Any, Any, Any]]
    tell: Callable[[Any, Step[Any, Any, Any], bool], str]

    def __call__(self, state: object, event: object, *, cite: bool = False) -> str:
        return self.tell(state, self.step(state, event), cite)


@attrs.frozen(kw_only=True, repr=False)
class Game(Generic[RulesT, StateT, EventT, EffectT]):
    """A game as one value, which is what every shared tool takes.

    To describe a game of your own, give the eight fields from `name` to `outcome`. The manual's
    page "Your own game" explains them, and the optional ones. Use module-level functions, so that
    the value pickles. The tools count on these conventions:

    - A state is hashable, and has `rules`. It has `players` too, if the game has any.
    - `str(event)` is text that `parse_event` reads back.
    - An effect has a `kind` and a `rule`, and a prompt has a `side`.
    - `step` refuses an event by raising `IllegalEventError`.

    >>> from tabletop_rules import freeze_tag
    >>> game = freeze_tag.GAME
    >>> game.apply(game.new_game(), "penny hit nickel")
    <Freeze Tag, opening: penny 1 frozen>
    """

    name: str
    read_options: Callable[[Mapping[str, str]], RulesT]
    write_options: Callable[[RulesT], Mapping[str, str]]
    new_game: _NewGame[RulesT, StateT]
    step: Callable[[StateT, EventT | str], Step[StateT, EventT, EffectT]]
    parse_event: Callable[[str, StateT], EventT]
    legal_events: Callable[[StateT], Sequence[EventT]]
    outcome: Callable[[StateT], Outcome[str] | None]

    goal: str = ""  # How to win, for someone who has not read the rules.
    sides: tuple[str, ...] = ()
    max_players: int = 1  # On each side.
    options: tuple[Option, ...] = ()
    rulebook: Mapping[str, RuleText] = attrs.field(default=FrozenMap[RuleText]({}), hash=False)
    # Each token's name, mapped to the number of its rule.
    tokens: Mapping[str, str] = attrs.field(default=FrozenMap[str]({}), hash=False)
    prompt_kinds: tuple[str, ...] = ()
    event_kinds: tuple[str, ...] = ()
    effect_kinds: tuple[str, ...] = ()
    refusal_codes: tuple[str, ...] = ()
    outcome_reasons: tuple[str, ...] = ()
    random_model: str = ""  # What `random_event` assumes of the players, to label reports.
    prompt: Callable[[StateT], Any] | None = None
    chances: Callable[[StateT], Sequence[tuple[EventT, Fraction]]] | None = None
    random_event: Callable[[StateT, Random], EventT] | None = None
    holds: Callable[[StateT, str], bool] | None = None
    facts: Callable[[StateT], Sequence[str]] | None = None
    explain_fact: Callable[[StateT, str], str] | None = None
    effect_fields: Callable[[StateT, str], Mapping[str, Collection[object]]] | None = None
    to_json: Callable[[StateT], str] | None = None
    from_json: Callable[[str | bytes], StateT] | None = None
    to_dict: Callable[[Any], dict[str, Any]] | None = None
    render_text: Callable[[StateT], str] | None = None
    render_svg: Callable[[StateT], str] | None = None
    rematch: Callable[[StateT], StateT] | None = None
    side_of: Callable[[StateT, EventT | str], str | None] | None = None
    is_chance: Callable[[StateT, EventT | str], bool] | None = None
    event_from_dict: Callable[[object], EventT] | None = None
    position_key: Callable[[StateT], Hashable] | None = None  # The state without its turn count.
    turns_left: Callable[[StateT], int | None] | None = None  # Turns before the turn limit, if any.
    read_answer: Callable[[StateT, str, Random], EventT] | None = None
    narrate: Narrate[StateT, EventT] | None = None
    status: Callable[[StateT], str] | None = None

    def __attrs_post_init__(self) -> None:
        if isinstance(self.narrate, Narrator):  # A copy with another `step` tells what that does.
            object.__setattr__(self, "narrate", Narrator(self.step, self.narrate.tell))

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    def describe(self) -> dict[str, Any]:
        """All that a lobby or a client needs before the first event, as JSON-ready data.

        >>> from tabletop_rules import black_ice
        >>> about = black_ice.GAME.describe()
        >>> about["rulebook"][about["tokens"]["ducks"]]["text"]
        "Next turn, the piece's die takes it backward."
        """
        return {"kind": "game"} | {name: plain(getattr(self, name)) for name in _DESCRIBED}

    def apply(self, state: StateT, *events: EventT | str) -> StateT:
        """The state after these events."""
        for event in events:
            state = self.step(state, event).state
        return state

    def why_not(self, state: StateT, event: EventT | str) -> Refusal | None:
        """The refusal that `step` would raise, if any."""
        try:
            self.step(state, event)
        except IllegalEventError as error:
            return error.refusal
        return None


AnyGame = Game[Any, Any, Any, Any]


def check_game(game: AnyGame) -> AnyGame:
    if not isinstance(game, Game):
        raise wrong_type("a Game, such as black_ice.GAME", game)
    return game
