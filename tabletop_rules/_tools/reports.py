"""Shared by the reports of simulation and exact odds: notebook display, and naming the players."""

from collections.abc import Mapping
from html import escape
from typing import Any

from ..core._game import Game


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
