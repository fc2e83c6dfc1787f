"""The part of the fact language that both games share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ._errors import NotationError
from ._wording import quote
from ._words import Words


class Fact(NamedTuple):
    """A claim that some `topic` (of a `subject`, such as one piece) has a `value`."""

    topic: str
    subject: Any
    value: Any
    asked_only: bool = False


ReadFact = Callable[[Words], Fact]
Givens = dict[tuple[str, Any], Any]
"""The given values, by topic and subject."""


def read_fact(text: str, sides: Sequence[str], read_own: ReadFact) -> tuple[Fact, bool]:
    """The fact, and whether it is asserted rather than denied. `read_own` is the game's part."""
    words = Words(text)
    denials = 0
    while words.take("not"):
        denials += 1
    if topic := words.take("turn", "winner"):
        words.take("the")
        fact = Fact(topic, None, words.need(*sides), asked_only=topic == "winner")
    elif words.take("no"):
        fact = Fact(words.need("winner"), None, None, asked_only=True)
    else:
        fact = read_own(words)
    words.end()
    return (fact._replace(asked_only=True) if denials else fact), denials % 2 == 0


def read_givens(
    given: object, sides: Sequence[str], read_own: ReadFact, faults: list[str]
) -> Givens:
    """The facts of a set-up. What is unreadable, or contradicts another, goes into `faults`."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        given = [given]
    givens: Givens = {}
    sources: dict[tuple[str, Any], str] = {}
    for text in given:
        if not isinstance(text, str):
            faults.append(f"A given is a fact as text, not {quote(text)}.")
            continue
        try:
            fact, _ = read_fact(text, sides, read_own)
        except NotationError as error:
            faults.append(str(error))
            continue
        key = fact.topic, fact.subject
        if fact.asked_only:
            faults.append(f"{quote(text)} can be asked, but not given.")
        elif givens.setdefault(key, fact.value) != fact.value:
            faults.append(f"{quote(text)} conflicts with {quote(sources[key])}.")
        else:
            sources[key] = text
    return givens
