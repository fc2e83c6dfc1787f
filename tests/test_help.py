"""Whatever is public explains itself in `help()`, and its examples are true."""

import doctest
import inspect
import pickle
import pydoc
import re
import traceback
from abc import ABC
from importlib import import_module
from pkgutil import walk_packages
from typing import get_args, get_type_hints

import attrs
import pytest
from hypothesis.vendor.pretty import pretty
from race_states import EACH_PHASE

import tabletop_rules
from tabletop_rules import black_ice, freeze_tag, testing

FOUND = [each.name for each in walk_packages(tabletop_rules.__path__, "tabletop_rules.")]
MODULES = [tabletop_rules, *(import_module(name) for name in FOUND if "._" not in name)]
TAUGHT = ["Rules", "State", "new_game", "step", "apply", "why_not", "prompt", "outcome", "holds"]


def methods(cls):
    for base in (base for base in cls.__mro__ if base.__module__.startswith("tabletop_rules")):
        for name, member in vars(base).items():
            function = getattr(member, "fget", None) or getattr(member, "__func__", member)
            if inspect.isfunction(function) and not name.startswith("_"):
                yield name, function


def public_things():
    for module in MODULES:
        yield module.__name__, module
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(thing):
                yield from ((f"{path}.{method}", function) for method, function in methods(thing))
            if inspect.isclass(thing) or inspect.isfunction(thing):
                yield path, thing


PUBLIC = dict(public_things())


def test_the_walk_reaches_modules_classes_and_inherited_properties():
    some = {"catalog.find", "testing.strategies.states", "Record.append", "black_ice.Held.rule"}
    assert {f"tabletop_rules.{name}" for name in some} <= PUBLIC.keys()


def test_everything_has_a_docstring_of_its_own():
    assert [path for path, thing in PUBLIC.items() if not thing.__doc__] == []


def test_the_type_hints_resolve():
    for thing in PUBLIC.values():
        hints = get_type_hints(thing)
        assert not inspect.isfunction(thing) or "return" in hints, thing
        if inspect.isclass(thing):
            get_type_hints(thing.__init__)


@pytest.mark.parametrize("game", [black_ice, freeze_tag], ids=["ice", "tag"])
def test_the_main_names_have_examples(game):
    assert [name for name in TAUGHT if ">>>" not in getattr(game, name).__doc__] == []


@pytest.mark.parametrize(
    "path", [p for p, thing in PUBLIC.items() if ">>>" in (thing.__doc__ or "")]
)
def test_an_example_runs_as_it_stands(path):
    example = doctest.DocTestParser().get_doctest(PUBLIC[path].__doc__, {}, path, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0


@pytest.mark.parametrize("module", [tabletop_rules, testing], ids=["top", "testing"])
def test_errors_print_and_pickle_under_their_public_path(module):
    names = [name for name in module.__all__ if name.endswith("Error")]
    assert names
    for name in names:
        kind = getattr(module, name)
        (line,) = traceback.format_exception_only(kind.__new__(kind))
        assert line.startswith(f"{module.__name__}.{name}")
        assert pickle.loads(pickle.dumps(kind)) is kind


def test_a_wrong_type_is_a_public_error():
    with pytest.raises(tabletop_rules.WrongTypeError):
        black_ice.prompt(None)


@pytest.mark.parametrize(
    ("state", "start"),
    [
        (EACH_PHASE["placing"], "<Black Ice, race 1, turn 0, placing by red: red small a0, red medium b0"),
        (EACH_PHASE["troll-flip"], "<Black Ice, race 1, turn 1, troll-flip by red: red small a3"),
        (EACH_PHASE["roll"], "<Black Ice, race 1, turn 1, roll by red: red small wrecked"),
        (EACH_PHASE["lane-roll"], "<Black Ice, race 1, turn 1, lane-roll by yellow: "),
        (EACH_PHASE["tie"], "<Black Ice, race 1, turn 1, tied: "),
        (EACH_PHASE["over"], "<Black Ice, race 1, turn 0, won by red (tree): red small a43"),
        (freeze_tag.new_game(), "<Freeze Tag, opening: all free>"),
        (freeze_tag.new_game(given="penny 2 frozen"), "<Freeze Tag, pennies to flick: penny 2 frozen>"),
        (
            freeze_tag.new_game(given=[f"penny {penny} frozen" for penny in (3, 2, 1)]),
            "<Freeze Tag, won by nickel (all-frozen): penny 1 frozen, penny 2 frozen, penny 3 frozen>",
        ),
    ],
    ids=range(9),
)  # fmt: skip
def test_a_state_prints_its_phase_in_short(state, start):
    assert repr(state).startswith(start)
    assert len(repr(state)) < 180
    assert pretty([state]) == f"[{state!r}]"


def help_text(thing):
    return pydoc.render_doc(thing, renderer=pydoc.plaintext)


def squeezed(text):
    """Without spaces or margins, since a newer Python breaks a long signature into lines."""
    return re.sub(r"[\s|]", "", text)


@pytest.mark.parametrize("cls", [tabletop_rules.Game, tabletop_rules.HostGame])
def test_the_signature_of_a_game_has_every_field(cls):
    assert [*inspect.signature(cls).parameters] == [field.alias for field in attrs.fields(cls)]


@pytest.mark.parametrize(
    "thing",
    [
        black_ice.house,
        black_ice.step,
        black_ice.to_dict,
        black_ice.variant,
        freeze_tag.step,
    ],
    ids=range(5),
)
def test_no_signature_fills_the_screen(thing):
    assert max(map(len, help_text(thing).splitlines())) < 5 * 80


@pytest.mark.parametrize("game", [black_ice, freeze_tag], ids=["ice", "tag"])
def test_a_signature_names_no_private_module(game):
    functions = filter(inspect.isfunction, (getattr(game, name) for name in game.__all__))
    assert [each.__name__ for each in functions if "._" in str(inspect.signature(each))] == []


def test_the_help_for_house_rules_has_each_action():
    text = help_text(black_ice.house)
    for action in get_args(black_ice.house.Action):
        assert f"{action.__name__}({attrs.fields(action)[0].name}" in squeezed(text)
        assert action.__doc__.splitlines()[0] in text


def test_a_users_action_can_have_an_abstract_base():
    class Leap(black_ice.house.Advance, ABC):
        pass

    assert isinstance(Leap("red small", 3), black_ice.house.Action)
