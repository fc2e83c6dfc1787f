"""The lines that play, or try to: events, ``any``, ``amend``, ``rematch``, ``undo``, ``refuse``."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import attrs

from .._tools import amended, is_own_fact
from ..core import Game, HostGame, IllegalEventError, NotationError, Refusal, TabletopError
from ..core._messages import quote, suggestion
from ..core._text import Words, first_word, normalise_line, scan
from ..records import Record
from ._branches import ANY, CERTAIN, Branch, Moment, Odds, Pattern, UnmetError, merged, path_text
from ._checks import known_word
from ._script import KEYWORDS, read_leniently

_BECAUSE = re.compile(r"\bbecause\b", re.IGNORECASE)
_UNDO = re.compile(r"undo(?![^\W\d])", re.IGNORECASE)
_REMATCH = re.compile("rematch", re.IGNORECASE)
_NOT_OUR_WORDS = {  # Other tools' scripts start lines with these.
    "when": "Write the event by itself.",
    "then": "Write 'expect FACT' for a check, and an event by itself.",
    "and": "Write 'given' or 'expect' on each line that has a fact, and an event by itself.",
}


class _Meaning(NamedTuple):
    """The events that a line stands for in a state, how to play each, and whether they branch."""

    odds: Callable[[object], Odds]
    play: Callable[[Record, object], Record] = Record.append
    fork: bool = False


class _Try(NamedTuple):
    """One event in one branch, and what came of it."""

    branch: Branch
    result: Record | Refusal


def play(moment: Moment, text: str) -> Moment:
    """The branches after an event, an ``any``, an ``amend``, a ``rematch`` or an ``undo``."""
    keyword = _keyword(moment.record, text)
    if keyword == "undo":
        return moment.undo(_read_undo(scan(text)))
    meaning = _meaning(moment.record.game, text, keyword)
    played: list[Branch] = []
    refused: list[_Try] = []
    try:
        for tries in _try_all(moment, meaning):
            legal = [b._replace(record=r) for b, r in tries if isinstance(r, Record)]
            # Branches with different effects stay apart, since `expect` can ask about effects.
            played += merged(legal, lambda record: record.effects)
            refused += [each for each in tries if isinstance(each.result, Refusal)]
    except NotationError as error:
        game, state = moment.record.game, moment.record.state
        # Another game's `holds` has not been checked yet, and may answer to any text.
        if isinstance(game, HostGame) and is_own_fact(game, state, text):
            raise NotationError(
                f"{quote(text)} is a fact, not an event. Put 'expect' before it to check it, "
                "or 'given' to start with it."
            ) from None
        word = first_word(text)[0]
        if advice := _NOT_OUR_WORDS.get(word):
            raise NotationError(f"No line starts with {quote(word)}. {advice}") from None
        hint = suggestion(word, {*KEYWORDS, "amend", "any", "rematch", "undo"} - {keyword})
        raise NotationError(f"{error}{'' if error.suggestion else hint}") from None
    if refused:
        some, instead = [branch for branch, _ in refused], _verdict(refused[0])
        raise UnmetError(f"{quote(text)} is legal", instead, some, [*played, *some])
    return moment.then(played, fork=meaning.fork)


def refuse(moment: Moment, text: str) -> Refusal:
    """Check that every branch refuses the event, with any code named. Return the first refusal."""
    event, *because = _BECAUSE.split(text, maxsplit=1)
    event, game = event.rstrip().removesuffix(","), moment.record.game
    code = known_word(because[0], game.refusal_codes, "refusal code") if because else None
    meaning = _meaning(game, event, _keyword(moment.record, event, refusing=True))
    tries = [each for some in _try_all(moment, meaning) for each in some]
    wrong = [t for t in tries if isinstance(t.result, Record) or code not in (None, t.result.code)]
    if wrong:
        expected = f"{quote(event)} is refused" + (f" because {code}" if code else "")
        some, among = ([branch for branch, _ in each] for each in (wrong, tries))
        raise UnmetError(expected, _verdict(wrong[0]), some, among)
    refusals = [each.result for each in tries if isinstance(each.result, Refusal)]
    for refusal in refusals:
        if (refusal.code, refusal.details["reason"]) == ("not-an-option", "no-such-option"):
            _check_spelling(refusal.details, is_meant=code is not None)
    return refusals[0]


def _check_spelling(details: Mapping[str, Any], *, is_meant: bool) -> None:
    """A house rule can offer any words, so a misspelt option is refused like one not on offer."""
    from difflib import get_close_matches  # Only such a line pays for the import.

    words, options = str(details["given"]), [*map(str, details["prompt"].options)]
    if near := get_close_matches(words, options, n=1, cutoff=0.8):
        raise NotationError(f"There is no option {quote(words)}. Did you mean {quote(near[0])}?")
    if not is_meant:
        raise NotationError(
            f"There is no option {quote(words)}. {details['prompt']} "
            "If that is the point of this line, add 'because not-an-option'."
        )


def _verdict(attempt: _Try) -> str:
    result = attempt.result
    return f"it is refused: {result}" if isinstance(result, Refusal) else "it is legal"


def _read_undo(words: Words) -> int:
    words.need("undo")
    count = words.number("a number of events") if words.peek() else 1
    if not count:
        raise words.error("a number from 1", back=1)
    words.end()
    return count


def _meaning(game: Game, text: str, keyword: str) -> _Meaning:
    if keyword == "any":
        return _Meaning(Pattern(game, normalise_line(text)).odds, fork=True)
    as_it_is = _Meaning(lambda _: [(text, CERTAIN)])
    if keyword == "amend":
        return as_it_is._replace(play=_amend)
    if keyword != "rematch":
        return as_it_is
    if (rematch := game.rematch) is None:
        raise TabletopError(f"There is no rematch in {game.name}.")
    return as_it_is._replace(play=lambda record, _: Record(game, rematch(record.state)))


def _amend(record: Record, line: object) -> Record:
    game, facts = record.game, first_word(str(line))[1]
    if isinstance(game, HostGame):
        game.holds(record.state, facts)  # So that a misspelt fact is a line that cannot be read.
    return Record(game, amended(game, record.state, facts))


def _keyword(record: Record, text: str, *, refusing: bool = False) -> str:
    """``undo``, ``amend``, ``any``, ``rematch`` or nothing.

    A game's own reading comes first: it may have an event `undo`, or a token `any`.
    """
    plain = normalise_line(text)
    if _UNDO.match(plain) and not refusing:
        keyword = "undo"
    elif first_word(text)[0] == "amend":
        keyword = "amend"
    elif ANY.search(plain):
        keyword = "any"
    elif _REMATCH.fullmatch(plain):
        keyword = "rematch"
    else:
        return ""
    try:
        read_leniently(partial(_read_own, record, refusing), text)
    except NotationError:
        return keyword
    return ""


def _read_own(record: Record, refusing: bool, text: str) -> None:
    """Raise `NotationError` unless the game itself reads the text as an event.

    A game can refuse text without reading it, as when the game is over. So refused text is also
    parsed, except on a ``refuse`` line, where the refusal is enough.
    """
    if record.game.why_not(record.state, text) and not refusing:
        with suppress(IllegalEventError):
            record.game.parse_event(text, record.state)


def _try_all(moment: Moment, meaning: _Meaning) -> Iterator[list[_Try]]:
    """Try the line's events in each position. Count them first, so as to fail fast if too many."""
    work, count = [], 0
    for branch in merged(moment.branches, lambda _: None):
        try:
            odds = meaning.odds(branch.record.state)
        except TabletopError as error:
            raise _in_branch(branch, error) from None
        count += len(odds)
        moment.check_room(count)
        work.append((branch, odds))
    for branch, odds in work:
        yield [
            _try(branch.fork(event, chance) if meaning.fork else branch, meaning, event)
            for event, chance in odds
        ]


def _try(branch: Branch, meaning: _Meaning, event: object) -> _Try:
    try:
        return _Try(branch, meaning.play(branch.record, event))
    except IllegalEventError as error:  # Show the error's notes to the script's author too.
        message = " ".join([error.refusal.message, *getattr(error, "__notes__", ())])
        return _Try(branch, attrs.evolve(error.refusal, message=message))
    except TabletopError as error:  # Unreadable text, or a faulty house rule.
        raise _in_branch(branch, error) from None


def _in_branch(branch: Branch, error: TabletopError) -> TabletopError:
    """Name the branch, since an error other than a `NotationError` may arise only there."""
    if isinstance(error, NotationError) or not branch.paths[0]:
        return error
    return TabletopError(f"{error} The branch is: {path_text(branch.paths[0])}.")
