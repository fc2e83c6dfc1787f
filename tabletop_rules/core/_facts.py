"""The part of the fact language that both games share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ._errors import MAX_FAULTS, NotationError
from ._scanner import Words, scan
from ._sentences import quote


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
    return scan(text, lambda words: _read_fact(words, sides, read_own))


def _read_fact(words: Words, sides: Sequence[str], read_own: ReadFact) -> tuple[Fact, bool]:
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


def shared_facts(prompt: Any, outcome: Any) -> str:
    """What is true of the topics ``turn``, ``awaiting`` and ``winner``."""
    if outcome:
        return f"winner {outcome.winner}"
    turn = f"turn {prompt.side}, " if prompt.side else ""
    return f"no winner, {turn}awaiting {prompt.kind}"


def shared_value(fact: Fact, prompt: Any, outcome: Any) -> object:
    """The true value for the topics ``turn``, ``awaiting`` and ``winner``."""
    if fact.topic == "winner":
        return outcome and outcome.winner
    return prompt and (prompt.side if fact.topic == "turn" else prompt.kind)


def read_givens(
    given: object, sides: Sequence[str], read_own: ReadFact, faults: list[str]
) -> Givens:
    """The facts of a set-up. What is unreadable, or contradicts another, goes into `faults`."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        given = [given]
    givens: Givens = {}
    sources: dict[tuple[str, Any], str] = {}
    taken: set[str] = set()
    for text in given:
        if len(faults) >= MAX_FAULTS:
            break
        if not isinstance(text, str):
            faults.append(f"A given is a fact as text, not {quote(text)}.")
            continue
        if text in taken:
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
            taken.add(text)
    return givens
