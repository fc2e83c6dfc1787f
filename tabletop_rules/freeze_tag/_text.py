"""The game as text: events, and then facts.

An event is read in two passes: first the words, and then which pennies they mean.
"""

from __future__ import annotations  # So that help() shows the types by their short names.

import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple, cast

from ..core import NotationError
from ..core._facts import Fact, Givens, Language, read_givens, take_joint, take_link
from ..core._messages import SetupError, listed, raise_faults
from ..core._text import ARTICLES, MAX_TEXT, PASSED, Words, first_word, scan
from ..core._values import Names
from . import _state
from ._events import Event, Flick, Happening, Hit, Pass, WentOff
from ._options import NICKEL, SIDES, Coin, Rules, Side, pennies_of
from ._rules import ALL_FROZEN, NICKELS_TURN, OUT_OF_TURNS, PENNIES_TURN, WINS
from ._state import State, checked, flickable, outcome, prompt, side_to_move

_FLICKED = ("flicked", "flicks", "flick")
_MISSED = ("missed", "misses", "miss")
_HIT = ("hit", "hits", "tagged", "tags", "tag", "bumped", "bumps", "bump")
_KNOCKED = ("knocked", "knocks", "knock")
_WENT = ("went", "goes", "go", "fell", "falls", "fall")
_OFF = dict.fromkeys(("off", "off the table", "over the border"), True)
_HIT_NOTHING = {f"{verb} nothing": "missed" for verb in _HIT}

_UNCLEAR = (
    "It is unclear what happened to a coin that has no verb. Give each its own, "
    "or end the list of hits like this: 'hit penny 1 and penny 2, penny 3 went off'."
)

_COIN = "(?:penny [0-9]|nickel)"
_HAPPENING = f"{_COIN} (?:hit {_COIN}|went off)"
_CANONICAL = f"(?:flicked {_COIN}|{_HAPPENING})(?:, {_HAPPENING})*+"

Name = int | str
"""A coin as written: a number, ``nickel``, ``penny``, ``free penny`` or ``frozen penny``."""


class _Clause(NamedTuple):
    subject: Name | None  # None if the clause leaves it out, which means the previous subject.
    struck: Name | None
    off: bool  # Whether a coin went off: the struck coin if there is one, or else the subject.
    listed: bool = False  # The verb is left out too, as in `hit penny 1 and penny 2`.


def parse_event(text: str, state: State) -> Event:
    # Canonical text may exceed MAX_TEXT: a flick can have any number of hits, and must read back.
    if isinstance(text, str) and len(text) > MAX_TEXT and re.fullmatch(_CANONICAL, text):
        return _event(Words(text), state)
    return _event(scan(text), state)


def parse_deed(text: str, state: State) -> list[Flick]:
    """If the text starts with a verb, as ``missed`` does, that flick by each coin that is due."""
    if not isinstance(text, str) or first_word(text)[0] not in (*_MISSED, *_HIT, *_KNOCKED, *_WENT):
        return []
    clauses = _clauses(scan(text), opened=False)
    return [_identify(state, coin, clauses) for coin in flickable(state) or [NICKEL]]


def _event(words: Words, state: State) -> Event:
    if words.take(*PASSED):
        words.end()
        return Pass()
    if words.take(*_FLICKED):
        flicked = _name(words)
        clauses = _clauses(words, opened=True)
    else:
        words.take(*ARTICLES)
        flicked = words.take(Side.PENNIES) or _name(words)
        if flicked in SIDES and words.take(*PASSED):
            words.end()
            return Pass(str(flicked))
        if flicked == Side.PENNIES:  # A side can only pass: a flick names its penny.
            words.need(*PASSED)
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
    """Read all that follows the flicked coin. `opened` means the line began with ``flicked``."""
    if opened and not _joint(words):
        return []
    if words.take(*_MISSED) or words.phrase(_HIT_NOTHING):
        words.end()
        return []
    clauses = [_clause(words, None, may_name_subject=opened)]
    unclosed = False  # Whether a list of struck coins still lacks its closing 'and' or 'then'.
    while joint := _joint(words):
        before, clause = clauses[-1], _clause(words, clauses[-1], may_name_subject=True)
        doubtful = before.listed and joint == "and" and clause.subject not in (None, before.struck)
        if doubtful or (unclosed and not clause.listed):
            raise NotationError(_UNCLEAR)
        unclosed = clause.listed and joint in (",", ";")
        clauses.append(clause)
    if unclosed:
        raise NotationError(_UNCLEAR)
    return clauses


def _joint(words: Words) -> str:
    """Consume the separator between two clauses. If there is none, the line must end here."""
    joint = words.take(",", ";") + words.take("and") + words.take("then")
    if not joint:
        words.end()
    return joint


def _clause(words: Words, before: _Clause | None, *, may_name_subject: bool) -> _Clause:
    subject = None
    verb = words.take(*_HIT, *_KNOCKED, *_WENT)
    if not verb and may_name_subject:
        subject = _name(words)
        verb = words.take(*_HIT, *_KNOCKED, *_WENT)
    if not verb and before and not before.off and words.peek() in ("", ",", ";", "and", "then"):
        return _Clause(None, subject, off=False, listed=True)
    if verb in _HIT:
        words.take("into")
        return _Clause(subject, _name(words), off=False)
    if not verb:
        later = "(a miss stands alone)"
        miss = later if may_name_subject else "or 'missed'"
        raise words.error(f"'hit', 'knocked', 'went off' {miss}")
    off_first = verb in _KNOCKED and words.take("off")  # As in `knocked off the nickel`.
    struck = _name(words) if verb in _KNOCKED else None
    if not off_first and not words.phrase(_OFF):
        raise words.error("'off'")
    return _Clause(subject, struck, off=True)


def _identify(state: State, flicked_name: Name, clauses: list[_Clause]) -> Flick:
    """Build the flick. The state before it decides which penny an unnumbered ``penny`` means."""
    names = {flicked_name, *(name for clause in clauses for name in clause[:2])}
    unused: list[Coin] = [penny for penny in state.pennies if penny not in names]

    def pick(name: Name, candidates: list[Coin]) -> Coin:
        if isinstance(name, str) and name != NICKEL:
            for coin in candidates:
                condition = "frozen penny" if coin in state.frozen else "free penny"
                if coin in state.pennies and name in ("penny", condition):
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


# Facts: setting a position up, asking about it, and writing it down

_FORMS = (
    *("penny 1 is frozen", "pennies 1 and 2 are free", "all pennies frozen", "nickel's turn"),
    *("nickel wins", "no winner", "game over", "awaiting opening flick", "nickel turns 2"),
    "not FACT",
)


def language(rules: Rules) -> Language:
    return Language(
        SIDES, WINS, partial(_read_own, rules), _FORMS, _actual, lambda s: (prompt(s), outcome(s))
    )


def _read_own(rules: Rules, words: Words, side: str) -> list[Fact]:
    if side == NICKEL:
        if not words.take("turns"):
            raise words.error('"nickel wins", "nickel\'s turn" or "nickel turns"')
        return [Fact("turns", None, _read_turns(rules, words))]
    if not side and words.take("awaiting"):
        opening = words.take("opening")
        words.need("flick")
        return [Fact("awaiting", None, "opening flick" if opening else "flick", not opening)]
    pennies = _read_pennies(rules, words, side)
    denied = take_link(words)
    frozen = words.need("frozen", "free", "unfrozen") == "frozen"
    return [Fact("frozen", penny, frozen).negated(denied) for penny in pennies]


def _read_pennies(rules: Rules, words: Words, side: str) -> Sequence[int]:
    """``penny 1``, ``penny 1 and penny 2``, ``pennies 1, 2 and 3`` or ``all pennies``."""
    if not side and words.take("all"):
        words.take("the")
        words.need(Side.PENNIES)
        return pennies_of(rules)
    if not (side or words.take("penny")):
        raise words.error("a fact")
    if side and not (words.at_number() or words.peek() == "#"):
        raise words.error('"pennies win", "pennies\' turn" or their numbers')
    pennies = [_read_number(rules, words)]
    while take_joint(words):
        words.take("penny")
        pennies.append(_read_number(rules, words))
    return pennies


def _read_number(rules: Rules, words: Words) -> int:
    words.take("#")
    pennies = pennies_of(rules)
    penny = words.number(f"a penny's number, {listed(pennies)},")
    if penny not in pennies:
        raise words.error(listed(pennies), back=1)
    return penny


def _read_turns(rules: Rules, words: Words) -> int:
    if rules.turn_limit is None:
        raise words.error("another fact, as turns are counted only under a turn_limit,", back=1)
    wanted = f"a number from 0 to {rules.turn_limit}"
    if (turns := words.number(wanted)) > rules.turn_limit:
        raise words.error(wanted, back=1)
    return turns


def new_game(rules: Rules, players: tuple[Names, ...], given: object, faults: list[str]) -> State:
    givens = read_givens(given, language(rules), faults)
    phase = PENNIES_TURN.phase if givens else _state.Opening(frozenset(pennies_of(rules)))
    return _made_true(_state.make_state(rules, players, frozenset(), phase, 0), givens, faults)


def amend(state: State, facts: str | Iterable[str]) -> State:
    """The state with these facts made true, and all else as it was. The rules then apply.

    It takes what can be given. Raises a `SetupError` that says why, if the position is impossible
    or the game is over.

    >>> from tabletop_rules import freeze_tag
    >>> freeze_tag.amend(freeze_tag.new_game(given="pennies 1 and 2 frozen"), "penny 2 is free")
    <Freeze Tag, pennies to flick: penny 1 frozen>
    """
    if outcome(state):
        raise SetupError("The game is over. Undo its last event, and then amend.")
    faults: list[str] = []
    return _made_true(state, read_givens(facts, language(state.rules), faults), faults)


def _made_true(state: State, givens: Givens, faults: list[str]) -> State:
    rules, pennies, phase = state.rules, frozenset(state.pennies), state._phase
    frozen = frozenset(p for p in pennies if givens.get(("frozen", p), p in state.frozen))
    side, turns = givens.get(("turn", None)), givens.get(("turns", None), state._nickel_turns)
    if ("awaiting", None) in givens:
        phase = phase if isinstance(phase, _state.Opening) else _state.Opening(pennies)
        if side == NICKEL:
            faults.append("The opening is the pennies' turn, so it conflicts with 'turn nickel'.")
    elif side not in (None, side_to_move(state)):
        phase = _state.Turn(Side(side))
    if isinstance(phase, _state.Opening) and turns:
        faults.append(f"The opening comes first, so it conflicts with 'nickel turns {turns}'.")
    raise_faults(faults)
    if frozen == pennies:  # FT7
        phase = ALL_FROZEN.phase
    elif turns == rules.turn_limit:  # FT14
        phase = OUT_OF_TURNS.phase
    elif isinstance(phase, _state.Opening) and phase.unflicked <= frozen:  # FT2
        phase = NICKELS_TURN.phase
    return _state.make_state(rules, state._players, frozen, phase, turns)


def explain_fact(state: State, text: str) -> str:
    return language(state.rules).explain(state, text)


def _actual(state: State, fact: Fact) -> tuple[object, str]:
    if fact.topic == "frozen":
        return fact.subject in state.frozen, _penny_fact(state, fact.subject)
    return state.nickel_turns, f"nickel turns {state.nickel_turns}"


def _penny_fact(state: State, penny: int) -> str:
    return f"penny {penny} {'frozen' if penny in state.frozen else 'free'}"


def facts(state: State) -> tuple[str, ...]:
    """The givens that make this very state again, under the same rules and players.

    They leave out what is as at the start. Raises `SetupError` in mid-opening and after the end.

    >>> from tabletop_rules import freeze_tag
    >>> freeze_tag.facts(freeze_tag.new_game(given="penny 2 frozen"))
    ('turn pennies', 'penny 2 frozen')
    """
    phase, side = checked(state)._phase, side_to_move(state)
    if side is None:
        raise SetupError("Givens cannot describe a game that is over.")
    if isinstance(phase, _state.Opening) and len(phase.unflicked) < state.rules.pennies:
        raise SetupError("Givens cannot describe the middle of the opening.")
    return (
        "awaiting opening flick" if isinstance(phase, _state.Opening) else f"turn {side}",
        *(_penny_fact(state, penny) for penny in sorted(state.frozen)),
        *([f"nickel turns {state.nickel_turns}"] if state.nickel_turns else []),
    )
