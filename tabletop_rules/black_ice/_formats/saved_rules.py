"""The options in a save. A server loads the same ones at every message, so good ones are kept."""

from functools import partial

from ...core._data.reading import TOO_DEEP, Node, load_rules
from .._model.house_rules import House
from .._model.options import Rules, rules_under

_MOST_KEPT, _LONGEST_KEPT = 100, 5000  # Sets of options, and the characters in one.
_KEPT: dict[tuple[str, str], Rules] = {}


def saved_rules(node: Node, house: House) -> Rules:
    try:
        text = repr(node.value)  # Unlike ``==``, this tells ``true`` from ``1``.
    except RecursionError:
        raise node.error(TOO_DEEP) from None
    rules = _KEPT.get((house.name, text))
    if rules is None or rules._house is not house:  # Two variants can have one name.
        rules = load_rules(node, Rules, partial(rules_under, house))
        if len(_KEPT) >= _MOST_KEPT:
            _KEPT.clear()
        if len(text) <= _LONGEST_KEPT:
            _KEPT[house.name, text] = rules
    return rules
