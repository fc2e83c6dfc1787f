"""House rules for the tests: the ones that the next designer might write, and made-to-order ones."""

from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import house


class Tailwind(house.Rule):
    """The last piece of each team drives two rows further."""

    name = "tailwind"

    def distance(self, race, piece, rows):
        last = min(race.racing(piece.team), key=race.progress)
        return rows + 2 if piece == last else rows


class OilSlick(house.Token):
    """A piece slides one lane to its right, if there is one."""

    name, count = "oil slick", 2

    def on_stop(self, race, piece):
        yield house.ChangeLane(piece, min(race.lane(piece) + 1, 6))


class Deer(house.Token):
    """After each turn of red's, every deer walks one row up the road, if it can."""

    name, count = "deer", 1

    def on_turn_end(self, race, team):
        for block, token in race.tokens().items():
            ahead = f"{block.lane}{block.row + 1}"
            if team == "red" and token == self.name and race.is_free(ahead):
                yield house.RemoveToken(block)
                yield house.AddToken(ahead, token)


class Mud(house.Catcher):
    """A piece waits until a team-mate has passed it, or none is racing."""

    name, count = "mud", 2

    def lets_go(self, race, piece):
        leads = [race.lead(mate, piece) for mate in race.mates(piece)]
        return max(leads, default=1) > 0


class Gravel(house.Catcher):
    name, count, table = "loose gravel", 2, (0, 0, 1, 1, 2, 2)


def rule(name="test", base=house.Rule, **members):
    """A rule with these hooks, which take no `self`, and attributes."""
    members = {key: staticmethod(each) if callable(each) else each for key, each in members.items()}
    count = {"count": 1} if issubclass(base, house.Token) else {}
    return type("Made", (base,), {"name": name} | count | members)()


def start(*rules, given="empty board", **options):
    """A state of a variant with these rules. `black_ice.step` plays by a state's own rules."""
    game = bi.variant("trial", *rules)
    facts = [fact for fact in given.split(";") if fact.strip()]
    return game.new_game(game.read_options(options), given=facts)
