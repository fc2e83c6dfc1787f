"""The laws must be able to fail."""

import subprocess
import sys
from fractions import Fraction
from itertools import count

import attrs
import pig
import pytest

from tabletop_rules import IllegalEventError, Refusal, SetupError, Step, black_ice, scenarios
from tabletop_rules.testing import LawError, check_laws

TICKS = count()


@attrs.define(unsafe_hash=True)
class Thawed:
    rules: pig.Rules


def refuses_sixes(state, event):
    if event == "rolled 6":
        raise IllegalEventError(Refusal("no", "P1", "No."))
    return pig.step(state, event)


def reads_a_clock(state, event):
    return Step(state._replace(total=next(TICKS)), event, ())


@pytest.mark.parametrize(
    ("flaw", "law"),
    [
        ({"new_game": lambda rules, **_: pig.State(rules, [0, 0])}, "hashes alike"),
        ({"new_game": lambda rules, **_: Thawed(rules), "outcome": lambda _: None}, "is frozen"),
        ({"write_options": lambda _: {"goal": "5"}}, "options read back"),
        ({"legal_events": lambda state: () if state.total else pig.ROLLS}, "until, the end"),
        ({"prompt": lambda _: None}, "there is a prompt"),
        ({"chances": lambda _: [(roll, Fraction(1, 7)) for roll in pig.ROLLS]}, "sum to 1"),
        ({"chances": lambda _: [("rolled 7", Fraction(1))]}, "of legal events"),
        ({"facts": lambda _: ["x"], "holds": lambda *_: False}, "facts hold"),
        ({"to_json": lambda _: "{}", "from_json": lambda _: None}, "state's JSON"),
        ({"step": refuses_sixes}, "'rolled 6' is accepted"),
        ({"step": lambda *given: tuple(pig.step(*given))}, "gives a Step"),
        ({"outcome": lambda _: "north"}, "None or an Outcome"),
        ({"step": reads_a_clock}, "same result"),
        ({"parse_event": lambda *_: "held"}, "reads back"),
        ({"effect_kinds": ("raised",)}, "listed kind"),
        ({"to_dict": lambda _: {"a": (1,)}}, "JSON-ready"),
        ({"random_event": lambda *_: "held"}, "random event is legal"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_law_can_be_broken(flaw, law):
    with pytest.raises(LawError, match=law):
        check_laws(attrs.evolve(pig.GAME, **flaw))


def test_the_facts_of_one_of_our_games_must_make_the_very_state():
    def facts(state):
        return [fact for fact in black_ice.facts(state) if "turns" not in fact]

    with pytest.raises(LawError, match="a new game with a state's facts equals it"):
        check_laws(attrs.evolve(black_ice.GAME, facts=facts), black_ice.new_game(given="race 1"))


def test_a_broken_law_comes_with_a_scenario():
    game = attrs.evolve(pig.GAME, legal_events=lambda state: pig.ROLLS * (state.total < 5))
    with pytest.raises(LawError) as error:
        check_laws(game)
    (scenario,) = scenarios.parse(str(error.value).split("\n", 1)[1])
    assert scenarios.run(scenario, pig.GAME).record.state.total >= 5


def test_checking_no_games_is_no_check():
    with pytest.raises(SetupError):
        check_laws(pig.GAME, games=0)


def test_the_library_imports_neither_hypothesis_nor_pytest():
    code = (
        "import sys, tabletop_rules.cli, tabletop_rules.testing;"
        "print([name for name in ('hypothesis', 'pytest') if name in sys.modules]);"
        "sys.modules['hypothesis'] = None; import tabletop_rules.black_ice.strategies"
    )
    done = subprocess.run(
        [sys.executable, "-P", "-c", code], capture_output=True, text=True, check=False
    )
    assert done.stdout == "[]\n"
    assert "'testing' extra" in done.stderr


def test_the_chances_of_a_repeated_event_add_up():
    def game(share):
        rolls = "rolled 2", "rolled 2", "rolled 3"
        return attrs.evolve(pig.GAME, chances=lambda s: [(roll, share) for roll in rolls])

    check_laws(game(Fraction(1, 3)), games=1, max_events=3)
    with pytest.raises(LawError, match="sum to 1"):
        check_laws(game(Fraction(1, 2)))
