"""Reading *givens*: the facts that set a position up."""

from collections.abc import Iterable
from typing import Any

from .._errors import MAX_FAULTS, NotationError
from .._sentences import quote
from .facts import Fact, Language, read_facts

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
            return f"{quote(text)} can be asked, but not given. {fact.advice}".strip()
        if own.setdefault(key, givens.get(key, fact.value)) != fact.value:
            other = quote(sources[key]) if key in sources else "itself"
            # Name the block, since `quote` may cut a long list short before reaching it.
            where = f", at {fact.subject}" if fact.topic == "token" else ""
            return f"{quote(text)} conflicts with {other}{where}."
    return None
