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
    games.check_for_steps()
    records = games.records(printed=False)  # The test prints one only as far as the failing step.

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
    unset = {name: ours[name] for name in ours if getattr(chosen, name) is getattr(profile, name)}
    # A true claim can trip these checks. And to explain a failure is slow, but says nothing of a tape.
    checks = hypothesis.HealthCheck.too_slow, hypothesis.HealthCheck.filter_too_much
    phases = set(chosen.phases) - {hypothesis.Phase.explain}
    suppressed = [*chosen.suppress_health_check, *checks]
    return hypothesis.settings(chosen, **unset, suppress_health_check=suppressed, phases=phases)


def _on_a_record(claim: Callable[..., object]) -> Test:
    """The claim with a record, `steps_of`, in place of its `before` and `step`."""
    parameters = signature(claim).parameters
    pair = ["before", "step"] if {"before", "step"} <= parameters.keys() else [*parameters][-2:]
    if len(pair) < 2 or "self" in pair:
        raise SetupError(f"{claim.__name__} must take (before, step).")
    others = {name: parameters[name] for name in parameters if name not in pair}

    @wraps(claim)
    def test(*args: object, steps_of: Record, **named: object) -> None:
        named |= zip(others, args, strict=False)
        was_tried = False
        for before, after in pairwise(reversed([*steps_of._backward()])):
            try:
                returned = claim(**named, **{pair[0]: before.state, pair[1]: after._last})
            except hypothesis.errors.UnsatisfiedAssumption:
                continue  # `assume` skips only this step.
            except BaseException:
                print_at_a_failure(after)
                raise
            if returned is not None:
                raise SetupError(f"{claim.__name__} returned {quote(returned)}. Use assert.")
            was_tried = True
        hypothesis.assume(was_tried)

    steps_of = Parameter("steps_of", Parameter.KEYWORD_ONLY)
    vars(test)["__signature__"] = Signature([*others.values(), steps_of])
    return test
