"""The part of the fact language that both games share."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple

from .._errors import MAX_FAULTS, NotationError
from .._sentences import listed, quote
from .scanner import Words, scan


class Fact(NamedTuple):
    """A claim that some `topic` (of a `subject`, such as one piece) has a `value`.

    `more` holds any further subjects, as in ``toll at a3, a4 and b7``. A fact that is `asked_only`
    can be asked of a state, but cannot be given to set a game up.
    """

    topic: str
    subject: Any
    value: Any
    asked_only: bool = False
    more: tuple[Any, ...] = ()

    @property
    def subjects(self) -> tuple[Any, ...]:
        return self.subject, *self.more


class Language(NamedTuple):
    """A game's sides, its reasons for a win, and a reader for the facts that only this game has."""

    sides: Sequence[str]
    reasons: Collection[str]
    read_own: Callable[[Words], Fact]


class DeniedListError(NotationError):
    """``not`` stands before a list, as in ``not toll at a3 and a4``, which is ambiguous.

    Scenarios handle ``not`` for a game that cannot read it, but they must let this error through.
    `parts` has a fact for each block of the list.
    """

    parts: tuple[str, ...] = ()


Givens = dict[tuple[str, Any], Any]
"""The given values, by topic and subject."""


def read_fact(text: str, language: Language) -> tuple[Fact, bool]:
    """The fact, and whether it is asserted rather than denied."""
    fact, denials = scan(text, lambda words: _read_fact(words, language))
    if denials and fact.more:
        error = DeniedListError(
            f"{quote(text)} could mean none of those blocks, or not all. Deny each by itself."
        )
        error.parts = tuple(f"{fact.value or 'nothing'} at {block}" for block in fact.subjects)
        raise error
    return (fact._replace(asked_only=True) if denials else fact), denials % 2 == 0


def _read_fact(words: Words, language: Language) -> tuple[Fact, int]:
    denials = 0
    while words.take("not"):
        denials += 1
    if topic := words.take("turn", "winner"):
        words.take("the")
        fact = Fact(topic, None, words.need(*language.sides), asked_only=topic == "winner")
        if topic == "winner" and (reason := read_reason(words, language.reasons)):
            fact = fact._replace(topic="win", value=(fact.value, reason))
    elif words.take("no"):
        fact = Fact(words.need("winner"), None, None, asked_only=True)
    else:
        fact = language.read_own(words)
    words.end()
    return fact, denials


def read_reason(words: Words, reasons: Collection[str], wanted: str = "") -> str | None:
    """Read what follows ``winner SIDE``: nothing, or ``because`` and one of the `reasons`."""
    if not words.peek():
        return None
    words.take(",")
    words.need("because")
    for reason in reasons:
        if words.take_rest(reason) or words.take_rest(reason.replace("-", " ")):
            return reason
    raise words.error(wanted or f"a reason, {listed(reasons)},")


def shared_facts(fact: Fact, prompt: Any, outcome: Any) -> str:
    """The true facts, as text, for a fact about ``turn``, ``awaiting``, ``winner`` or ``win``."""
    if outcome:
        because = f" because {outcome.reason}" if fact.topic == "win" else ""
        return f"winner {outcome.winner}{because}"
    turn = f"turn {prompt.side}, " if prompt.side else ""
    return f"no winner, {turn}awaiting {prompt.kind}"


def shared_value(fact: Fact, prompt: Any, outcome: Any) -> object:
    """The true value for a fact about ``turn``, ``awaiting``, ``winner`` or ``win``."""
    if fact.topic == "winner":
        return outcome and outcome.winner
    if fact.topic == "win":
        return outcome and (outcome.winner, outcome.reason)
    return prompt and (prompt.side if fact.topic == "turn" else prompt.kind)


def read_givens(given: object, language: Language, faults: list[str]) -> Givens:
    """Read the facts of a set-up. Each unreadable or conflicting fact is reported in `faults`."""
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
            fact, _ = read_fact(text, language)
        except NotationError as error:
            faults.append(str(error))
            continue
        keys = [(fact.topic, subject) for subject in fact.subjects]
        clash = next((key for key in keys if givens.get(key, fact.value) != fact.value), None)
        if fact.asked_only:
            faults.append(f"{quote(text)} can be asked, but not given.")
        elif clash:
            # Name the block, since `quote` may cut a long list short before reaching it.
            where = f", at {clash[1]}" if fact.topic == "token" else ""
            faults.append(f"{quote(text)} conflicts with {quote(sources[clash])}{where}.")
        else:
            givens |= dict.fromkeys(keys, fact.value)
            sources |= dict.fromkeys(keys, text)
            taken.add(text)
    return givens
