"""The shape that every game has, so that shared tools can drive any of them."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Never, NoReturn, Protocol, Self, TypeVar

import attrs

from ._messages import IllegalEventError, Refusal, WrongTypeError, wrong_type
from ._values import FrozenMap, plain


@attrs.frozen(kw_only=True)
class Option:
    """One option, as a form needs it. `rule` is the rule that explains it, and `help` is a sentence.

    A ``switch`` is true or false, and a ``choice`` one of `choices`. A ``number`` is whole, from
    `minimum` to `maximum`, and a ``limit`` is such a number or ``None``. The kinds ``counts`` and
    ``tables`` map a token to one such number, or to six.

    >>> from tabletop_rules import freeze_tag
    >>> option = freeze_tag.GAME.options[2]
    >>> option.name, option.kind, option.default, option.minimum, option.maximum
    ('pennies', 'number', 3, 1, 5)
    """

    name: str
    kind: str
    default: Any = attrs.field(hash=False)
    choices: tuple[str, ...] = ()
    minimum: int | None = None
    maximum: int | None = None
    rule: str = ""
    help: str = ""


def _unwrapped(text: str) -> str:
    paragraphs = re.split(r"\n\s*\n", text.strip())
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


@attrs.frozen
class RuleText:
    """One entry of a rulebook, as plain text. Give it `text` wrapped and indented as you like.

    Each paragraph becomes one line, with a blank line between. The first states the rule.

    >>> from tabletop_rules import black_ice
    >>> black_ice.GAME.rulebook["BI7"]
    RuleText(title='Toll', text="The piece misses its team's next turn.")
    """

    title: str
    text: str = attrs.field(converter=_unwrapped)


class Rulebook(FrozenMap[RuleText]):
    """The rules in a game's ``rules.md``, by number. The file is read when a rule is first wanted.

    A rule begins ``**BI7 Toll.**``, and runs to the next rule, heading or code example.
    """

    def __init__(self, package: str) -> None:
        self._package = package

    @cached_property
    def _entries(self) -> dict[str, RuleText]:  # type: ignore[override]
        from importlib.resources import files  # Imported here because the import is slow.

        page = files(self._package).joinpath("rules.md").read_text(encoding="utf-8")
        rules = re.findall(r"(?ms)^\*\*([A-Z]+\d+) (.+?)\.\*\* (.+?)(?=^\*\*|^#|^```|\Z)", page)
        return {number: RuleText(title, _unmarked(text)) for number, title, text in rules}


def _unmarked(markdown: str) -> str:
    """Strip Markdown: a link keeps its words, code is quoted, and a bullet becomes a paragraph."""
    text = re.sub(r"\[(.+?)\]\(.+?\)", r"\1", markdown)
    return text.replace("`", "'").replace("*", "").replace("\n- ", "\n\n")


if TYPE_CHECKING:  # The defaults let a bare `Game` stand for any game. Only a checker needs them.
    from typing_extensions import TypeVar as Defaulted

    RulesT = Defaulted("RulesT", default=Any)
    StateT = Defaulted("StateT", default=Any)
    EventT = Defaulted("EventT", default=Any)
    EffectT = Defaulted("EffectT", default=Any)
    PromptT = Defaulted("PromptT", default=Any)
    SideT_co = Defaulted("SideT_co", bound=str, covariant=True, default=Any)
    # The type of a function that a game leaves out: `None`, or `Never` if it leaves none out.
    Absent_co = Defaulted("Absent_co", bound=None, covariant=True, default=None)
else:
    RulesT, StateT, EventT, EffectT = map(TypeVar, ["RulesT", "StateT", "EventT", "EffectT"])
    PromptT, SideT_co, Absent_co = map(TypeVar, ["PromptT", "SideT_co", "Absent_co"])

RulesT_contra = TypeVar("RulesT_contra", contravariant=True)
StateT_co = TypeVar("StateT_co", covariant=True)
StateT_contra = TypeVar("StateT_contra", contravariant=True)
EventT_contra = TypeVar("EventT_contra", contravariant=True)

_NONE: Any = None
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


class _RenderText(Protocol[StateT_contra]):
    def __call__(self, state: StateT_contra, /, *, captions: bool = True) -> str: ...


class _RenderSvg(Protocol[StateT_contra]):
    def __call__(
        self, state: StateT_contra, /, *, id_prefix: str = "", captions: bool = True
    ) -> str: ...


@attrs.frozen
class Narrator:
    """A built-in game's `narrate`. It plays the event with `step`, and `tell` words the result."""

    step: Callable[[Any, Any], Step]
    tell: Callable[[Any, Step, bool], str]

    def __call__(self, state: object, event: object, *, cite: bool = False) -> str:
        return self.tell(state, self.step(state, event), cite)


@attrs.frozen(kw_only=True, repr=False)
class Game(Generic[RulesT, StateT, EventT, EffectT, PromptT, SideT_co, Absent_co]):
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
    outcome: Callable[[StateT], Outcome[SideT_co] | None]

    goal: str = ""  # How to win, for someone who has not read the rules.
    sides: tuple[SideT_co, ...] = ()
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
    prompt: Callable[[StateT], PromptT | None] | Absent_co = _NONE
    chances: Callable[[StateT], Sequence[tuple[EventT, Fraction]]] | Absent_co = _NONE
    random_event: Callable[[StateT, Random], EventT] | Absent_co = _NONE
    holds: Callable[[StateT, str], bool] | Absent_co = _NONE
    facts: Callable[[StateT], Sequence[str]] | Absent_co = _NONE
    amend: Callable[[StateT, str | Iterable[str]], StateT] | Absent_co = _NONE
    explain_fact: Callable[[StateT, str], str] | Absent_co = _NONE
    effect_fields: Callable[[StateT, str], Mapping[str, Collection[object]]] | Absent_co = _NONE
    to_json: Callable[[StateT], str] | Absent_co = _NONE
    from_json: Callable[[str | bytes], StateT] | Absent_co = _NONE
    to_dict: Callable[[Any], dict[str, Any]] | Absent_co = _NONE
    render_text: Callable[[StateT], str] | Absent_co = _NONE
    render_svg: Callable[[StateT], str] | Absent_co = _NONE
    rematch: Callable[[StateT], StateT] | None = None
    side_of: Callable[[StateT, EventT | str], SideT_co | None] | Absent_co = _NONE
    is_chance: Callable[[StateT, EventT | str], bool] | Absent_co = _NONE
    event_from_dict: Callable[[object], EventT] | Absent_co = _NONE
    position_key: Callable[[StateT], Hashable] | Absent_co = _NONE  # The state without counts.
    turns_left: Callable[[StateT], int | None] | Absent_co = _NONE  # Before the turn limit.
    read_answer: Callable[[StateT, str, Random], EventT] | Absent_co = _NONE
    narrate: Narrate[StateT, EventT] | Absent_co = _NONE
    status: Callable[[StateT], str] | Absent_co = _NONE

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]  # Takes fewer types too.

    def __attrs_post_init__(self) -> None:
        if isinstance(self.narrate, Narrator):  # A copy with another `step` tells what that does.
            object.__setattr__(self, "narrate", Narrator(self.step, self.narrate.tell))

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))  # Or Hypothesis would print every field, and the whole rulebook.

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


@attrs.frozen(kw_only=True, repr=False)
class HostGame(Game[RulesT, StateT, EventT, EffectT, PromptT, SideT_co, Never]):
    """A `Game` that has every optional function except `rematch`, so a host need check for none.

    Both built-in games are of this type, and so is every variant. It needs no type arguments.

    >>> from tabletop_rules import HostGame, catalog
    >>> def first_prompt(game: HostGame) -> str:
    ...     return game.status(game.new_game())
    >>> first_prompt(catalog.find("freeze tag"))
    'Pennies: flick penny 1, penny 2 or penny 3.'
    """

    render_text: _RenderText[StateT]
    render_svg: _RenderSvg[StateT]
    _standard_step: object = None  # A copy keeps this, so it shows whether `step` was replaced.
    _every_flick: object = None  # Freeze Tag has this for a search, as `legal_events` lists few.


def check_game(game: Game) -> Game:
    if not isinstance(game, Game):
        raise wrong_type("a Game, such as black_ice.GAME", game)
    return game


class CheckedState:
    """The base of a frozen state that only its game can make."""

    __slots__ = ()

    def __init__(self, *private: NoReturn, **fields: NoReturn) -> None:
        raise WrongTypeError("A state comes from new_game, step or from_json, which check it.")

    def __deepcopy__(self, memo: object) -> Self:
        return self  # Search frameworks deep-copy at every node, and nothing in here can change.

    def _recounted(self, change: Callable[[str, int], Any]) -> Self:
        """A copy with `change` applied to each count, of ``turns`` or of ``ties``."""
        raise NotImplementedError

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))  # Or Hypothesis would print the private fields.


_KINDS: dict[type, str] = {Outcome: "outcome", Refusal: "refusal"}


def described(
    value: Any, known: tuple[type, ...], to_dict: Callable[[Any], dict[str, Any]]
) -> dict[str, Any]:
    """A game's `to_dict` for any value except a state. `known` lists the game's own types."""
    if isinstance(value, Step):
        state, event, *effects = map(to_dict, (value.state, value.event, *value.effects))
        return {"kind": "step", "state": state, "event": event, "effects": effects}
    if not isinstance(value, (*known, *_KINDS)):
        wanted = "this game's state, step, event, effect, prompt, outcome or refusal"
        raise wrong_type(wanted, value)
    data = {"kind": _KINDS.get(type(value)), **plain(value), "text": str(value)}
    if isinstance(value, Refusal):
        details = value.details.items()
        data["details"] |= {k: to_dict(v) for k, v in details if isinstance(v, (*known, Outcome))}
    return data
