"""A game's name and its house rules, checked and sorted by hook. The standard game has none."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Final

import attrs

from ...core._checks import is_whole
from ...core._description import Rulebook
from ...core._errors import raise_faults
from ...core._frozen_map import FrozenMap
from ...core._sentences import listed, quote
from ...core._text.typed import game_name
from .board import FACES, MAX_DISTANCE, MAX_STOCK
from .hooks import Catcher, Rule, Token
from .tokens import token_named
from .vocabulary import MAX_TOKEN_NAME, may_name_rule, may_name_token

NAME: Final = "black-ice"
RULEBOOK: Final = Rulebook("tabletop_rules.black_ice")
MAX_RULES: Final = 50  # A board keeps one byte a block, for their tokens and those of `distances`.
_HOOKS: Final = ("distance", "on_crash", "on_stop", "on_turn_end")


@attrs.frozen
class House:
    """Each hook's field has the rules to call, in order. A token's `on_stop` goes by its block."""

    name: str
    rules: tuple[Rule, ...] = attrs.field(hash=False, repr=False)

    names: frozenset[str] = attrs.field(eq=False, repr=False)
    tokens: Mapping[str, Token] = attrs.field(eq=False, repr=False)
    tables: Mapping[str, tuple[int, ...]] = attrs.field(eq=False, repr=False)
    distance: tuple[Rule, ...] = attrs.field(eq=False, repr=False)
    on_crash: tuple[Rule, ...] = attrs.field(eq=False, repr=False)
    on_stop: tuple[Rule, ...] = attrs.field(eq=False, repr=False)
    on_turn_end: tuple[Rule, ...] = attrs.field(eq=False, repr=False)

    def token_named(self, name: str) -> Token:
        return self.tokens.get(name) or token_named(name)


def _house(name: str, rules: tuple[Rule, ...]) -> House:
    tokens = {rule.name: rule for rule in rules if isinstance(rule, Token)}
    tables = {r.name: tuple(r.table) for r in rules if isinstance(r, Catcher) and r.table}
    by_hook = {hook: tuple(rule for rule in rules if _has(rule, hook)) for hook in _HOOKS}
    by_hook["on_stop"] = tuple(rule for rule in by_hook["on_stop"] if rule.name not in tokens)
    names = frozenset(rule.name for rule in rules)
    return House(name, rules, names, FrozenMap(tokens), FrozenMap(tables), **by_hook)


def _has(rule: Rule, hook: str) -> bool:
    """Whether the rule has this hook, and it is not the one that does nothing."""
    own = getattr(rule, hook, None)
    return getattr(own, "__func__", own) not in (None, vars(Rule).get(hook), Catcher.lets_go)


STANDARD: Final = _house(NAME, ())


def checked_house(name: str, rules: tuple[Rule, ...]) -> House:
    raise_faults(_name_faults(name), _faults(rules))
    return _house(str(name), rules)


def _name_faults(name: object) -> Iterator[str]:
    if not isinstance(name, str) or not re.fullmatch(r"[^\W_]([\w -]{0,38}[^\W_])?", name):
        yield f"A variant's name is up to 40 letters, digits, hyphens or spaces, not {quote(name)}."
    elif game_name(name) == NAME:
        yield f"A variant cannot be called {quote(name)}: that is the standard game."


def _faults(rules: Sequence[object]) -> Iterator[str]:
    if len(rules) > MAX_RULES:
        yield f"A variant has at most {MAX_RULES} house rules."
    names = []
    for rule in rules:
        if isinstance(rule, type) and issubclass(rule, Rule):
            yield f"Give an instance of the house rule: {rule.__name__}(), not {rule.__name__}."
        elif not isinstance(rule, Rule):
            yield f"A house rule is a house.Rule or a house.Token, not {quote(rule)}."
        else:
            name = getattr(rule, "name", None)
            if name and name in names:
                yield f"Two house rules are called {quote(name)}."
            names.append(name)
            wants = (*_attribute_faults(rule, name), *_hook_faults(rule))
            yield from (f"{type(rule).__name__} {want}" for want in wants)


def _attribute_faults(rule: Rule, name: object) -> Iterator[str]:
    if not (may_name_token if isinstance(rule, Token) else may_name_rule)(name):
        yield (
            f"needs a name of one or two lower-case words, up to {MAX_TOKEN_NAME} letters, that "
            f"the notation does not use; not {quote(name)}."
        )
    count = getattr(rule, "count", None)
    if isinstance(rule, Token) and not is_whole(count, 0, MAX_STOCK):
        yield f"needs a count, for each team's stock, from 0 to {MAX_STOCK}; not {quote(count)}."
    if isinstance(rule, Catcher) and rule.table is not None and not is_table(rule.table):
        yield f"needs {A_TABLE} as its table, not {quote(rule.table)}."


def _hook_faults(rule: Rule) -> Iterator[str]:
    """A hook that would never be called is a slip, and would pass for a rule with no effect."""
    from difflib import get_close_matches  # Only variants pay for the import.

    hooks = (*_HOOKS, "lets_go")
    for name in dir(rule):
        if name not in hooks and name[0] != "_" and callable(getattr(type(rule), name, None)):
            near = get_close_matches(name.casefold(), hooks, n=1, cutoff=0.72)
            if near or name.startswith("on_"):
                meant = listed(near or _HOOKS)
                yield f"has {name}, which is no hook. Call it {meant}, or _{name} if it is a helper."
    catches = getattr(rule, "table", None) is not None or _has(rule, "lets_go")
    if isinstance(rule, Catcher) != catches:
        yield "must be a Catcher if, and only if, it has a table or lets_go."
    elif not any(_has(rule, hook) for hook in _HOOKS):
        yield f"needs a hook: {listed(_HOOKS)}."
    if hasattr(rule, "count") and not isinstance(rule, Token):
        yield "has a count, so it must be a Token. A plain Rule acts on every block."


A_TABLE: Final = f"six whole numbers from -{MAX_DISTANCE} to {MAX_DISTANCE}"


def is_table(row: object) -> bool:
    return (
        isinstance(row, tuple | list)
        and len(row) == len(FACES)
        and all(is_whole(distance, -MAX_DISTANCE, MAX_DISTANCE) for distance in row)
    )
