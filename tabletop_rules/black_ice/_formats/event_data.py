"""An event from its data. Only its shape is checked here: the rules judge the rest."""

from ...core._data.reading import Node
from .._model.board import TEAMS, Team
from .._model.events import EVENT_KINDS, Choose, Event, Flip, Pass, Place, PlayAgain, Roll


def event_from_dict(data: object) -> Event:
    node = Node(data)
    match node["kind"].choice(EVENT_KINDS):
        case Place.kind:
            team = _team(node, "token", "block")
            return Place(node["token"].text(), node["block"].text(), team)
        case Roll.kind:
            team = _team(node, "dice")
            return Roll([die.number("a die's number") for die in node["dice"]], team)
        case Flip.kind:
            team = _team(node, "yes")
            return Flip(node["yes"].flag(), team)
        case Choose.kind:
            team, option = _team(node, "option"), node["option"]
            is_text = isinstance(option.value, str)
            return Choose(option.text() if is_text else option.number("text or a number"), team)
        case Pass.kind:
            return Pass(_team(node))
        case PlayAgain.kind:
            node.only("kind", "text")
            return PlayAgain()
        case _:
            raise NotImplementedError  # A new event needs a case here.


def _team(node: Node, *other_keys: str) -> Team | None:
    team = node.only("kind", "text", "team", *other_keys).get("team")
    return team.choice(TEAMS) if team else None
