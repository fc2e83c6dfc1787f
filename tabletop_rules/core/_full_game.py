"""The type of the library's own games, which have the optional parts."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, Generic, Protocol, TypeVar

import attrs

from ._game import EffectT, EventT, Game, Outcome, RulesT, StateT

PromptT = TypeVar("PromptT")
SideT = TypeVar("SideT", bound=str)
StateT_contra = TypeVar("StateT_contra", contravariant=True)


class _RenderText(Protocol[StateT_contra]):
    def __call__(self, state: StateT_contra, /, *, captions: bool = True) -> str: ...


class _RenderSvg(Protocol[StateT_contra]):
    def __call__(
        self, state: StateT_contra, /, *, id_prefix: str = "", captions: bool = True
    ) -> str: ...


@attrs.frozen(kw_only=True, repr=False)
class FullGame(
    Game[RulesT, StateT, EventT, EffectT], Generic[RulesT, StateT, EventT, EffectT, PromptT, SideT]
):
    """A `Game` in which every optional function except `rematch` is required and exactly typed.

    `Game` itself cannot take more type arguments: hosts' annotations give it four.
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
