"""The type of the library's own games, which have the optional parts."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Protocol

import attrs

from ._game import Game, Narrate, Outcome, StateT_contra

if TYPE_CHECKING:  # The defaults let a host write a bare `HostGame`. Only a checker needs them.
    from typing_extensions import TypeVar

    RulesT = TypeVar("RulesT", default=Any)
    StateT = TypeVar("StateT", default=Any)
    EventT = TypeVar("EventT", default=Any)
    EffectT = TypeVar("EffectT", default=Any)
    PromptT = TypeVar("PromptT", default=Any)
    SideT = TypeVar("SideT", bound=str, default=Any)
else:
    from typing import TypeVar

    from ._game import EffectT, EventT, RulesT, StateT

    PromptT, SideT = TypeVar("PromptT"), TypeVar("SideT", bound=str)


class _RenderText(Protocol[StateT_contra]):
    def __call__(self, state: StateT_contra, /, *, captions: bool = True) -> str: ...


class _RenderSvg(Protocol[StateT_contra]):
    def __call__(
        self, state: StateT_contra, /, *, id_prefix: str = "", captions: bool = True
    ) -> str: ...


@attrs.frozen(kw_only=True, repr=False)
class HostGame(
    Game[RulesT, StateT, EventT, EffectT], Generic[RulesT, StateT, EventT, EffectT, PromptT, SideT]
):
    """A `Game` that has every optional function except `rematch`, so a host need check for none.

    Both built-in games are of this type, and so is every variant. It needs no type arguments.

    >>> from tabletop_rules import HostGame, catalog
    >>> def first_prompt(game: HostGame) -> str:
    ...     return game.status(game.new_game())
    >>> first_prompt(catalog.find("freeze tag"))
    'Pennies: flick penny 1, penny 2 or penny 3.'
    """

    sides: tuple[SideT, ...]
    outcome: Callable[[StateT], Outcome[SideT] | None]
    prompt: Callable[[StateT], PromptT | None]
    chances: Callable[[StateT], Sequence[tuple[EventT, Fraction]]]
    random_event: Callable[[StateT, Random], EventT]
    holds: Callable[[StateT, str], bool]
    facts: Callable[[StateT], Sequence[str]]
    explain_fact: Callable[[StateT, str], str]
    effect_fields: Callable[[StateT, str], Mapping[str, Collection[object]]]
    to_json: Callable[[StateT], str]
    from_json: Callable[[str | bytes], StateT]
    to_dict: Callable[[Any], dict[str, Any]]
    render_text: _RenderText[StateT]
    render_svg: _RenderSvg[StateT]
    side_of: Callable[[StateT, EventT | str], SideT | None]
    is_chance: Callable[[StateT, EventT | str], bool]
    event_from_dict: Callable[[object], EventT]
    position_key: Callable[[StateT], Hashable]
    turns_left: Callable[[StateT], int | None]
    read_answer: Callable[[StateT, str, Random], EventT]
    narrate: Narrate[StateT, EventT]
    status: Callable[[StateT], str]
