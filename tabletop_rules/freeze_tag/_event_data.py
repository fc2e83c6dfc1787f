"""An event from its data. Only its shape is checked here: the rules judge the rest."""

from ..core._json import Node
from ._events import EVENT_KINDS, Event, Flick, Happening, Hit, Pass, WentOff
from ._options import NICKEL, SIDES, Coin


def event_from_dict(data: object) -> Event:
    node = Node(data)
    if node["kind"].choice(EVENT_KINDS) == Pass.kind:
        side = node.only("kind", "text", "side").get("side")
        return Pass(side.choice(SIDES) if side else None)
    happenings = node.only("kind", "text", "coin", "happenings").get("happenings")
    return Flick(_coin(node["coin"]), [_happening(each) for each in happenings or ()])


def _happening(node: Node) -> Happening:
    if node["kind"].choice((Hit.kind, WentOff.kind)) == Hit.kind:
        return Hit(_coin(node.only("kind", "a", "b")["a"]), _coin(node["b"]))
    return WentOff(_coin(node.only("kind", "coin")["coin"]))


def _coin(node: Node) -> Coin:
    is_nickel = isinstance(node.value, str) and node.value == NICKEL
    return NICKEL if is_nickel else node.number("a penny's number or 'nickel'")
