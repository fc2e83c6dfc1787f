"""Public values as JSON-ready data. The result must match the schemas in ``schemas/``."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from .._errors import NotationError, Refusal, wrong_type
from .._game import Outcome, Step
from .._sentences import quote
from .plain import keys_of, plain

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


def fields_of(
    kind: str, effects: Iterable[Any], values: Mapping[str, Collection[object]]
) -> dict[str, Collection[object]]:
    """The entries of `values` whose keys are fields of this kind of effect."""
    for effect in effects:
        if effect.kind == kind:
            return {key: values[key] for key in keys_of(effect) if key in values}
    raise NotationError(f"There is no effect kind {quote(kind)}.")
