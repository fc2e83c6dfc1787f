"""Running a short script."""

from tabletop_rules import black_ice
from tabletop_rules.scenarios import parse, run


def played(lines, game=black_ice.GAME):
    """The result of these lines, which `|` can separate. The first is line 2."""
    [scenario] = parse(f"game: {game.name}\n" + lines.replace("|", "\n"))
    return run(scenario, game)


def effect_line(data):
    """The check for an effect's data, with every field that can be checked."""
    fields = [f"{k}={v}" for k, v in data.items() if k not in ("kind", "text", "blocks")]
    return f"expect effect {data['kind']} with {', '.join(fields)}"
