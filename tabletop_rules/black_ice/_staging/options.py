"""Reading a valid set of options from a tape."""

from collections import Counter
from collections.abc import Iterable
from math import ceil
from typing import Any

from ...testing._hypothesis import option_values
from ...testing._tape import Tape
from .._model.board import FACES, OWN_LANES
from .._model.house_rules import House
from .._model.options import Rules, rules_under
from .._model.token_options import usual_stock

_VALUES = option_values(Rules)
_VALUES["track_length"][:0] = [Rules().track_length] * 4  # Most other lengths on offer are tiny.
RULES_SIZE = len(_VALUES) + 12  # The tables take four bytes, and the stock eight.


def read_rules(tape: Tape, house: House, fixed: dict[str, Any]) -> Rules:
    options = {name: tape.pick(values) for name, values in _VALUES.items()}
    options = options | {"distances": _distances(tape, house)} | fixed
    if "track_length" not in fixed:
        shortest = ceil(sum(options.get("stock", {}).values()) / len(OWN_LANES))
        options["track_length"] = max(options["track_length"], shortest)
    if "stock" not in fixed:
        room = len(OWN_LANES) * options["track_length"]
        options["stock"] = _stock(tape, usual_stock(house), options["distances"], room)
    return rules_under(house, **options)


def _stock(tape: Tape, usual: dict[str, int], tables: Iterable[str], room: int) -> dict[str, int]:
    """Pick a stock that fits in `room`: the usual stock, one of each token, or a few at random."""
    one_each = dict.fromkeys([*usual, *tables], 1)
    picked = [tape.maybe([*one_each]) for _ in range(6)][: min(room, tape.pick(range(6, 0, -1)))]
    stocks = [usual, usual, usual, one_each, one_each, Counter(filter(None, picked))]
    return tape.pick([stock for stock in stocks if sum(stock.values()) <= room])


def _distances(tape: Tape, house: House) -> dict[str, list[int]]:
    """Up to two tables. Each adds a new token, or replaces the table of a built-in token."""
    names = [name for name in ("oil", "toll", "ice") if name not in house.names]
    chosen, rng = [tape.pick([None] * 6 + names) for _ in range(2)], tape.random()
    return {name: rng.choices(range(-3, 9), k=len(FACES)) for name in chosen if name}
