"""Checking house rules as a variant is made. `referee` checks their answers during play."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Final

import attrs

from ...core._messages import listed, quote, raise_faults
from ...core._text import game_name
from ...core._values import FrozenMap, is_whole
from .._model.board import MAX_STOCK
from .._model.hooks import NAME, Catcher, Hooks, House, Rule, Token
from .._model.options import A_TABLE, is_table
from .._model.vocabulary import MAX_TOKEN_NAME, may_name_rule, may_name_token
from .referee import Checked

MAX_RULES: Final = 50  # A block's token is one byte, so a game has at most 255 kinds of token.
_HOOKS: Final = tuple(attrs.fields_dict(Hooks))


def checked_house(name: str, rules: tuple[Rule, ...]) -> House:
    """Check a variant's name and rules, and wrap each rule so that its answers are checked too."""
    raise_faults(_name_faults(name), _faults(rules))
    wrapped = {rule.name: Checked(rule) for rule in rules}
    tokens = {rule.name: rule for rule in rules if isinstance(rule, Token)}
    tables = {r.name: tuple(r.table) for r in rules if isinstance(r, Catcher) and r.table}
    hooks = {hook: tuple(wrapped[r.name] for r in rules if _has(r, hook)) for hook in _HOOKS}
    hooks["on_stop"] = tuple(rule for rule in hooks["on_stop"] if rule.name not in tokens)
    return House(
        str(name),
        rules,
        names=frozenset(wrapped),
        hooks=Hooks(**hooks),
        tokens=FrozenMap({token: wrapped[token] for token in tokens}),
        stock=FrozenMap({token: tokens[token].count for token in tokens}),
        tables=FrozenMap(tables),
    )


def _has(rule: Rule, hook: str) -> bool:
    """Whether the rule has this hook, other than as an inherited default that does nothing."""
    own = getattr(rule, hook, None)
    defaults = vars(Rule).get(hook), Catcher.lets_go
    return callable(own) and getattr(own, "__func__", own) not in defaults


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
    """Find hooks that would never be called, such as `on_stpo`, and so would quietly do nothing."""
    hooks = (*_HOOKS, "lets_go")
    for name in dir(rule):
        if name not in hooks and name[0] != "_" and callable(getattr(type(rule), name, None)):
            # A helper such as `roll` or `can_roll` is no slip for `on_roll`.
            alike = [hook for hook in hooks if hook != "on_roll" or name.startswith("on_")]
            near = get_close_matches(name.casefold(), alike, n=1, cutoff=0.72)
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
