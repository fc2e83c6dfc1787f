"""Reading an event from text: first the words, then which pennies they mean."""

from typing import NamedTuple, cast

from ..core._scanner import ARTICLES, PASSED, Words
from ._events import Event, Flick, Happening, Hit, Pass, WentOff
from ._options import NICKEL, PENNIES, Coin, Side
from ._prompts import flickable
from ._state import State

_FLICKED = ("flicked", "flicks", "flick")
_MISSED = ("missed", "misses", "miss")
_HIT = ("hit", "hits", "tagged", "tags", "tag", "bumped", "bumps", "bump")
_KNOCKED = ("knocked", "knocks", "knock")
_WENT = ("went", "goes", "go", "fell", "falls", "fall")

Name = int | str
"""A coin as written: a number, ``nickel``, ``penny``, ``free penny`` or ``frozen penny``."""


class _Clause(NamedTuple):
    subject: Name | None  # None where it is left out: the same as before.
    struck: Name | None
    off: bool  # Of the struck coin if there is one, or else of the subject.


def parse_event(text: str, state: State) -> Event:
    words = Words(text)
    if words.take(*PASSED):
        words.end()
        return Pass()
    if words.take(*_FLICKED):
        flicked = _name(words)
        clauses = _clauses(words, opened=True)
    else:
        words.take(*ARTICLES)
        flicked = words.take(Side.PENNIES) or _name(words)
        if flicked == Side.PENNIES or (flicked == NICKEL and words.peek() in PASSED):
            words.need(*PASSED)
            words.end()
            return Pass(str(flicked))
        clauses = _clauses(words, opened=False)
    return _identify(state, flicked, clauses)


def _name(words: Words) -> Name:
    words.take(*ARTICLES)
    if adjective := words.take("free", "frozen"):
        return f"{adjective} {words.need('penny')}"
    if words.need("penny", NICKEL) == NICKEL:
        return NICKEL
    return words.number("a penny's number") if words.take("#") or words.at_number() else "penny"


def _clauses(words: Words, *, opened: bool) -> list[_Clause]:
    """All that follows the flicked coin, which is `opened` if the line began with ``flicked``."""
    if opened and not _joint(words):
        return []
    if words.take(*_MISSED):
        words.end()
        return []
    clauses = [_clause(words, may_name_subject=opened)]
    while _joint(words):
        clauses.append(_clause(words, may_name_subject=True))
    return clauses


def _joint(words: Words) -> bool:
    """Consume what stands between two clauses; or, at the end of the line, say so."""
    if any([words.take(",", ";"), words.take("and"), words.take("then")]):
        return True
    words.end()
    return False


def _clause(words: Words, *, may_name_subject: bool) -> _Clause:
    subject = None
    verb = words.take(*_HIT, *_KNOCKED, *_WENT)
    if not verb and may_name_subject:
        subject = _name(words)
        verb = words.take(*_HIT, *_KNOCKED, *_WENT)
    if verb in _HIT:
        words.take("into")
        return _Clause(subject, _name(words), off=False)
    if verb in _WENT:
        words.need("off")
        return _Clause(subject, None, off=True)
    if not verb:
        later = "(each clause needs its own verb, and a miss stands alone)"
        miss = later if may_name_subject else "or 'missed'"
        raise words.error(f"'hit', 'knocked', 'went off' {miss}")
    off_first = words.take("off")
    struck = _name(words)
    if not off_first:
        words.need("off")
    return _Clause(subject, struck, off=True)


def _identify(state: State, flicked_name: Name, clauses: list[_Clause]) -> Flick:
    """Give each bare penny its number, judged by the state before the flick."""
    names = {flicked_name, *(name for clause in clauses for name in clause[:2])}
    unused: list[Coin] = [penny for penny in PENNIES if penny not in names]

    def pick(name: Name, candidates: list[Coin]) -> Coin:
        if isinstance(name, str) and name != NICKEL:
            for coin in candidates:
                condition = "frozen penny" if coin in state.frozen else "free penny"
                if coin in PENNIES and name in ("penny", condition):
                    if coin in unused:
                        unused.remove(coin)
                    return coin
        return cast("Coin", name)  # If no penny fits, the words stay, and the rules refuse them.

    subject = flicked = pick(flicked_name, [coin for coin in flickable(state) if coin in unused])
    pennies_named: list[Coin] = []
    happenings: list[Happening] = []
    for clause in clauses:
        if clause.subject is not None:
            subject = pick(clause.subject, pennies_named[-1:] if flicked == NICKEL else [flicked])
            pennies_named += [subject] if subject != NICKEL else []
        last = subject
        if clause.struck is not None:
            preferred = state.free if subject == NICKEL else state.frozen
            last = pick(clause.struck, sorted(unused, key=preferred.__contains__, reverse=True))
            pennies_named += [last] if last != NICKEL else []
            happenings.append(Hit(subject, last))
        if clause.off:
            happenings.append(WentOff(last))
    return Flick(flicked, happenings)
