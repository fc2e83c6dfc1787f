"""Making a Hypothesis test of a *claim*: a function that asserts something of `(before, step)`."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from itertools import pairwise
from typing import Any, TypeAlias

from ..core._messages import SetupError, quote
from ..records import Record
from ._games import Games, print_at_a_failure
from ._tape import hypothesis

Test: TypeAlias = Callable[..., None]
Decorator: TypeAlias = Callable[[Test], Test]

_RECORDS = 750
_SETTINGS = "_hypothesis_internal_use_settings"  # Where `@settings` leaves itself on a test.


def on_every_step(games: Games) -> Decorator:
    records = games.records_with_steps()

    def decorate(claim: Test) -> Test:
        profile = hypothesis.settings.default
        inner: Any = hypothesis.given(steps_of=records)(_on_a_record(claim))

        @wraps(claim)
        def test(*args: object, **fixtures: object) -> None:
            vars(inner).update(vars(test))  # A `@seed` or `@settings` above has run by now.
            setattr(inner, _SETTINGS, _with_our_defaults(getattr(test, _SETTINGS), profile))
            inner(*args, **fixtures)

        vars(test).update(vars(inner), __signature__=signature(inner))
        return test

    return decorate


def _with_our_defaults(chosen: hypothesis.settings, profile: Any) -> hypothesis.settings:
    """`@settings` copies whatever it is not told from the `profile`. Put our own values there."""
    ours: dict[str, Any] = {"max_examples": max(_RECORDS, profile.max_examples), "deadline": None}
    checks = hypothesis.HealthCheck.too_slow, hypothesis.HealthCheck.filter_too_much
    return hypothesis.settings(
        chosen,
        **{name: ours[name] for name in ours if getattr(chosen, name) is getattr(profile, name)},
        suppress_health_check=[*chosen.suppress_health_check, *checks],  # True claims trip these.
        phases=set(chosen.phases)
        - {hypothesis.Phase.explain},  # It is slow, and a tape has no parts.
    )


def _on_a_record(claim: Callable[..., object]) -> Test:
    """The claim with a record, `steps_of`, in place of its `before` and `step`."""
    others = dict(signature(claim).parameters)
    names = ["before", "step"] if {"before", "step"} <= others.keys() else [*others][-2:]
    if len(names) < 2 or "self" in names:
        raise SetupError(f"{claim.__name__} must take (before, step).")

    @wraps(claim)
    def test(*args: object, steps_of: Record, **fixtures: object) -> None:
        was_tried = False
        for before, after in pairwise(reversed([*steps_of._backward()])):
            pair = {names[0]: before.state, names[1]: after._last}
            try:
                returned = claim(*args, **fixtures, **pair)
            except hypothesis.errors.UnsatisfiedAssumption:
                continue  # `assume` skips only this step.
            except BaseException:
                print_at_a_failure(after)
                raise
            if returned is not None:
                raise SetupError(f"{claim.__name__} returned {quote(returned)}. Use assert.")
            was_tried = True
        hypothesis.assume(was_tried)

    kept = [others[name] for name in others if name not in names]
    vars(test)["__signature__"] = Signature([*kept, Parameter("steps_of", Parameter.KEYWORD_ONLY)])
    return test
