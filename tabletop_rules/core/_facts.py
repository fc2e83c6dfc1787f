"""The part of the fact language that both games share. A line has one fact or several."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple

from ._messages import FORMS, MAX_FAULTS, NotationError, listed, quote
from ._text import ARTICLES, Words, scan

# The words that can follow a subject, and whether each denies what comes next.
_LINKS = {"is": False, "are": False, "not": True, "isn ' t": True, "aren ' t": True}
_LINKS |= {"is not": True, "are not": True, "is still": False, "are still": False}
_BECAUSE = {"because": True, ", because": True}


class Fact(NamedTuple):
    """A claim that some `topic` (of a `subject`, such as one piece) has a `value`, or is `denied` it.

    A fact that is `asked_only` can be asked of a state, but cannot be given to set a game up.
    """

    topic: str
    subject: Any
    value: Any
    asked_only: bool = False
    denied: bool = False

    def negated(self, negate: bool = True) -> "Fact":
        return self._replace(denied=not self.denied, asked_only=True) if negate else self


class Language(NamedTuple):
    """A game's sides, its reasons for a win, and how to read and judge the facts that only it has.

    The reader gets the side that the fact began with, or "". It gives a fact for each subject, so
    ``toll at a3 and a4`` is two. `forms` has examples, to show when a fact cannot be read.
    """

    sides: Sequence[str]
    reasons: Collection[str]
    read_own: Callable[[Words, str], list[Fact]]
    forms: Sequence[str]
    actual: Callable[[Any, Fact], tuple[object, str]]  # What a topic really is, and that in words.
    progress: Callable[[Any], tuple[Any, Any]]  # A state's prompt and outcome.
    names: Collection[str] = ()  # Of the tokens and house rules.

    def holds(self, state: object, text: str) -> bool:
        return all(self._judge(state, fact)[0] for fact in read_facts(text, self))

    def explain(self, state: object, text: str) -> str:
        """What is true in place of each false fact. If none is false, what is true of them all."""
        judged = [self._judge(state, fact) for fact in read_facts(text, self)]
        false = [truth for is_true, truth in judged if not is_true]
        truths = dict.fromkeys(false or [truth for _, truth in judged])
        return ("; " if any("," in truth for truth in truths) else ", ").join(truths)

    def _judge(self, state: object, fact: Fact) -> tuple[bool, str]:
        if fact.topic in ("turn", "awaiting", "winner", "win", "over"):
            value, truth = _actual_progress(fact.topic, *self.progress(state))
        else:
            value, truth = self.actual(state, fact)
        return (value == fact.value) != fact.denied, truth


def _actual_progress(topic: str, prompt: Any, outcome: Any) -> tuple[object, str]:
    if not outcome:
        turn = f"turn {prompt.side}, " if prompt.side else ""
        value = {"turn": prompt.side, "awaiting": prompt.kind}.get(topic)
        return value, f"no winner, {turn}awaiting {prompt.kind}"
    if topic == "win":
        return (outcome.winner, outcome.reason), f"winner {outcome.winner} because {outcome.reason}"
    return {"winner": outcome.winner, "over": True}.get(topic), f"winner {outcome.winner}"


class DeniedListError(NotationError):
    """A denial of several things, as in ``not toll at a3 and a4``, which is ambiguous.

    Scenarios handle ``not`` for a game that cannot read it, but they must let this error through.
    If the things are just one list of blocks, `parts` has a fact for each.
    """

    parts: tuple[str, ...] = ()


class _Clause(NamedTuple):
    """What one subject, or one list of them, is said to be. `nots` counts each ``not`` before it."""

    nots: int
    facts: list[Fact]


def read_facts(text: str, language: Language) -> list[Fact]:
    try:
        clauses = _read_clauses(scan(text, language.names), language)
    except NotationError as error:
        if error.column:
            error.args = (f"{error} {FORMS}{'; '.join(language.forms)}.",)
        raise
    for clause in clauses:
        nots, (first, *others) = clause
        if (nots and clause is not clauses[-1]) or (others and (nots or first.denied)):
            raise _denied_list(text, clauses)
    *earlier, (nots, last) = clauses
    for _ in range(nots):
        last = [last[0].negated()]
    return [*(fact for clause in earlier for fact in clause.facts), *last]


def _denied_list(text: str, clauses: list[_Clause]) -> DeniedListError:
    facts = clauses[0].facts
    if len(clauses) > 1 or facts[0].topic != "token":
        return DeniedListError(
            f"{quote(text)} could mean none of those, or not all. Deny each on a line of its own."
        )
    error = DeniedListError(
        f"{quote(text)} could mean none of those blocks, or not all. Deny each by itself."
    )
    error.parts = tuple(f"{fact.value or 'nothing'} at {fact.subject}" for fact in facts)
    return error


def _read_clauses(words: Words, language: Language) -> list[_Clause]:
    clauses: list[_Clause] = []
    while not clauses or take_joint(words):
        nots = 0
        while words.take("not"):
            nots += 1
        clauses.append(_Clause(nots, _read_clause(words, language)))
    words.end()
    return clauses


def take_joint(words: Words) -> bool:
    """Consume what separates two facts, or two things in a list."""
    return bool(words.take(",", ";") + words.take("and"))


def take_link(words: Words) -> bool:
    """Consume any ``is``, ``is not`` or the like after a subject. Return whether it denies."""
    return bool(words.phrase(_LINKS))


def _read_clause(words: Words, language: Language) -> list[Fact]:
    words.take(*ARTICLES)
    if words.take("no"):
        if not words.take("winner"):
            raise words.error("'winner' (no other fact starts with 'no': deny one with 'not')")
        return [Fact("winner", None, None, asked_only=True)]
    if words.sees("game") and not words.at_name(language.names):  # A token can be called `game`.
        words.advance()
        denied = take_link(words)
        return [Fact(words.need("over"), None, True, asked_only=True).negated(denied)]
    if topic := words.take("turn", "winner"):
        denied = take_link(words)
        words.take("the")
        side = words.need(*language.sides)
        fact = Fact(topic, None, side) if topic == "turn" else _win(words, side, language)
        return [fact.negated(denied)]
    side = words.take(*language.sides)
    if side and words.take("wins", "win"):
        return [_win(words, side, language)]
    if side and words.take("'"):
        words.take("s")
        return [Fact(words.need("turn"), None, side)]
    return language.read_own(words, side)


def _win(words: Words, side: str, language: Language) -> Fact:
    if reason := read_reason(words, language.reasons):
        return Fact("win", None, (side, reason), asked_only=True)
    return Fact("winner", None, side, asked_only=True)


def read_reason(words: Words, reasons: Collection[str], wanted: str = "") -> str | None:
    """Read what may follow ``winner SIDE``: ``because`` and one of the `reasons`."""
    if not words.phrase(_BECAUSE):
        return None
    for reason in sorted(reasons, key=len, reverse=True):  # One may begin with another.
        if words.take_words(reason) or words.take_words(reason.replace("-", " ")):
            return reason
    raise words.error(wanted or f"a reason, {listed(reasons)},")


# Givens, which are the facts that set a position up

Givens = dict[tuple[str, Any], Any]
"""The given values, by topic and subject."""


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
            facts = read_facts(text, language)
        except NotationError as error:
            faults.append(str(error))
            continue
        if fault := _cannot_give(text, facts, givens, sources):
            faults.append(fault)
            continue
        for fact in facts:
            givens[fact.topic, fact.subject], sources[fact.topic, fact.subject] = fact.value, text
        taken.add(text)
    return givens


def _cannot_give(text: str, facts: list[Fact], givens: Givens, sources: Givens) -> str | None:
    """Why this line's facts cannot join the `givens`, whose own lines are the `sources`."""
    own: Givens = {}
    for fact in facts:
        key = fact.topic, fact.subject
        if fact.asked_only:
            advice = " Say what is so, with no 'not'." if fact.denied else ""
            return f"{quote(text)} can be asked, but not given.{advice}"
        if own.setdefault(key, givens.get(key, fact.value)) != fact.value:
            other = quote(sources[key]) if key in sources else "itself"
            # Name the block, since `quote` may cut a long list short before reaching it.
            where = f", at {fact.subject}" if fact.topic == "token" else ""
            return f"{quote(text)} conflicts with {other}{where}."
    return None
