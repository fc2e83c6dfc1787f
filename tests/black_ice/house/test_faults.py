"""A faulty house rule gets an error that names it, when the variant is made or as it is played."""

import pickle
from itertools import repeat
from string import ascii_lowercase

import pytest
from house_kit import rule, start
from house_rules import Portal

from tabletop_rules import SetupError, scenarios
from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import Piece, house
from tabletop_rules.black_ice.house import (
    AddToken,
    Advance,
    Catch,
    Catcher,
    ChangeLane,
    HouseRuleError,
    Mark,
    RemoveToken,
    Swap,
    Token,
)

SMALL, MEDIUM, WRECK = Piece.RED_SMALL, Piece.RED_MEDIUM, Piece.YELLOW_LARGE
GIVEN = "toll at c9; yellow large wrecked"


def fault(faulty, hook, given=GIVEN):
    state = start(faulty, given=given)
    saved = bi.to_json(state)
    with pytest.raises(HouseRuleError) as error:
        bi.step(state, "rolled 3,1,1")
    assert (error.value.rule, error.value.hook) == (faulty.name, hook)
    assert str(error.value).startswith(f"The house rule '{faulty.name}', in {hook} for ")
    assert bi.to_json(state) == saved
    return error.value


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (7, "answered 7, which is not an action."),
        ("jump", "answered 'jump', which is not an action"),
        ([None], "answered None, which is not an action"),
        (Advance, "the class Advance, with no arguments"),
        ({Mark(SMALL), Mark(MEDIUM)}, "which is not an action"),
        (Advance(SMALL, 1.5), "Advance, but its rows must be a whole number from -1000 to 1000, not 1.5"),
        (Advance(SMALL, 1001), "not 1001"),
        (Advance(10, SMALL), "10 is not a Piece"),
        (Swap(SMALL, None), "None is not a Piece"),
        (ChangeLane(SMALL, 7), "for red small at a3, answered ChangeLane, but lane 7 is off the board"),
        (ChangeLane(SMALL, 0), "lane 0 is off the board"),
        (ChangeLane(SMALL, 2, locked="yes"), "locked must be True, False or None"),
        (Mark(SMALL, -1), "count must be a whole number from 0"),
        (Mark(SMALL, "shield"), "not 'shield'"),
        (Catch(SMALL), "only a Catcher can catch"),
        (RemoveToken("a44"), "there is no block 'a44': they run a0 to f43"),
        (AddToken([], "toll"), "there is no block []"),
        (AddToken("a1", "tol"), "there is no token 'tol'. Did you mean 'toll'?"),
        (AddToken("a1", None), "there is no token None."),
        (AddToken("a0", "toll"), "a0 is an end block or has a token"),
        (AddToken("c9", "toll"), "c9 is an end block or has a token"),
        ([AddToken("a1", "ice")] * 2, "a1 is an end block or has a token"),
        (repeat(Mark(SMALL)), "loops: one event has come to over 10,000 actions"),
    ],
    ids=range(23),
)  # fmt: skip
def test_nonsense(answer, cause):
    message = str(fault(rule(on_stop=lambda race, piece: answer), "on_stop"))
    assert cause in message
    assert message.endswith("?" if "Did you mean" in cause else ".")


@pytest.mark.parametrize("answer", [None, 2.0, True, "3", -1001, [Advance(SMALL, 1)]])
def test_a_distance_is_a_whole_number(answer):
    error = fault(rule(distance=lambda race, piece, rows: answer), "distance")
    assert str(error).endswith("not a whole number from -1000 to 1000.")


def test_lets_go_answers_yes_or_no():
    mud = rule("mud", Catcher, lets_go=lambda race, piece: None)
    assert "None, not True or False" in str(fault(mud, "lets_go", "mud at f9; yellow small at f9"))


@pytest.mark.parametrize("answer", [Catch(MEDIUM), [Advance(SMALL, 1), Catch(SMALL)]])
def test_a_catcher_catches_only_the_piece_on_it(answer):
    mud = rule("mud", Catcher, table=[1] * 6, on_stop=lambda race, piece: answer)
    assert "only the piece that has just stopped on it" in str(fault(mud, "on_stop", "mud at a3"))


def test_there_is_no_swapping_in_a_crash():
    swap = rule(on_crash=lambda race, piece, other: Swap(piece, MEDIUM))
    assert "middle of a crash" in str(fault(swap, "on_crash", "yellow small at a3"))


def late(race, subject, *others):
    yield Mark(SMALL)
    raise KeyError("late")


@pytest.mark.parametrize("hook", ["on_stop", "on_crash", "on_turn_end"])
def test_a_hook_that_raises(hook):
    error = fault(rule(**{hook: late}), hook, "yellow small at a3")
    line = late.__code__.co_firstlineno + 2
    assert str(error).endswith(f"raised KeyError: 'late' ({__file__}, line {line}).")
    assert isinstance(error.__cause__, KeyError)
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), copy.rule, copy.hook) == (str(error), "test", hook)


@pytest.mark.parametrize(
    ("hook", "cause"),
    [
        (lambda race: None, "raised TypeError"),
        (lambda race, piece: race.move(piece, "a9", "die"), "has no attribute 'move'"),
        (lambda race, piece: race.effects.clear(), "has no attribute 'effects'"),
        (lambda race, piece: race.progress(WRECK), "Yellow large is wrecked"),
        (lambda race, piece: race.lane(WRECK), "Yellow large is wrecked"),
        (lambda race, piece: race.lead(WRECK, piece), "Yellow large is wrecked"),
        (lambda race, piece: race.lead(piece, WRECK), "Yellow large is wrecked"),
        (lambda race, piece: race.ahead_of(WRECK, 1), "Yellow large is wrecked"),
        (lambda race, piece: ChangeLane(piece, 5 if race.lane(piece) == 4 else 4), "loops"),
    ],
    ids=range(9),
)
def test_a_slip_in_a_hook(hook, cause):
    assert cause in str(fault(rule(on_stop=hook), "on_stop"))


def test_endless_recursion_and_endless_crashes():
    def again(race, piece):
        yield from again(race, piece)

    assert "RecursionError" in str(fault(rule(on_stop=again), "on_stop"))
    hop = rule(on_crash=lambda race, piece, other: [Advance(piece, -1), Advance(piece, 1)])
    assert "loops: one event has come to over 50 crashes" in str(
        fault(hop, "on_crash", "yellow small at a3")
    )


@pytest.mark.parametrize("count", [10_000, 10_001])
def test_the_limit_on_actions_is_exact(count):
    marks = [Mark(SMALL, number + 1) for number in range(count)]
    busy = rule(on_turn_end=lambda race, team: marks)
    if count == 10_000:
        assert bi.apply(start(busy), "rolled 1,1,1").piece(SMALL).marks == {"test": count}
    else:
        assert str(fault(busy, "on_turn_end")).endswith(
            "in on_turn_end for red, loops: one event has come to over 10,000 actions."
        )


def test_the_limit_on_crashes_is_exact():
    def hopper(crashes):
        def on_crash(race, piece, other):
            count = race.marks(piece).get("test", 0) + 1
            yield from (Mark(piece, count), Advance(piece, -1))
            if count < crashes:
                yield Advance(piece, 1)

        return rule(on_crash=on_crash)

    given = "yellow small at a3"
    piece = bi.apply(start(hopper(50), given=given), "rolled 3,1,1").piece(SMALL)
    assert (piece.block, piece.marks) == ("a2", {"test": 50})
    assert "loops: one event has come to over 50" in str(fault(hopper(51), "on_crash", given))


def test_the_old_state_plays_on():
    state = start(rule("trap", Token, on_stop=late), given="trap at a3")
    with pytest.raises(HouseRuleError):
        bi.step(state, "rolled 3,1,1")
    assert bi.apply(state, "rolled 4,1,1").piece(SMALL).block == "a4"


def test_a_scenario_reports_the_fault_even_when_it_cannot_draw():
    game = bi.variant("broken", rule(distance=lambda race, piece, rows: None))
    script = "game: broken\n" + "".join(
        f"scenario: a\ngiven empty board\n{line}\n"
        for line in ("rolled 1,1,1", "expect red small home")
    )
    results = [scenarios.run(each, game) for each in scenarios.parse(script)]
    assert [result.status for result in results] == ["error", "failed"]
    assert all("'test', in distance" in str(result) for result in results)


def nothing(race, piece):
    return None


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ([Portal], r"an instance of the house rule: Portal\(\), not Portal"),
        ([[Portal()]], "A house rule is a house.Rule or a house.Token"),
        ([Portal(), Portal()], "Two house rules are called 'portal'"),
        ([Portal()] * 51, "at most 50"),
        ([house.Rule()], "Rule needs a name.*not None.*needs a hook"),
        *(
            ([rule(name, on_stop=nothing)], "Made needs a name")
            for name in (
                "",
                "Oil",
                "toll",
                "duck",
                "die",
                "end-block",
                "a b c",
                "oil2",
                "x" * 31,
                ["x"],
            )
        ),
        ([rule("red light", Token, on_stop=nothing)], "that the notation does not use"),
        ([rule("pad", Token, on_stop=nothing, count=None)], "needs a count"),
        ([rule(on_stpo=nothing)], "has on_stpo, which is no hook. Call it on_stop, or _on_stpo"),
        ([rule(on_=nothing, on_xxxxxxxxxxxxxxxxxx=nothing)], "Call it distance, on_crash"),
        *(
            ([rule(on_stop=nothing, **{slip: nothing})], f"has {slip}, which is no hook")
            for slip in (
                "distnace",
                "distances",
                "Distance",
                "onCrash",
                "crash",
                "turn_end",
                "let_go",
            )
        ),
        ([rule(on_stop=nothing, count=2)], "has a count, so it must be a Token"),
        ([rule("mud", Catcher)], "must be a Catcher if, and only if"),
        ([rule("mud", Catcher, table=(1, 2))], "needs six whole numbers"),
        ([rule("mud", Token, table=(1,) * 6)], "must be a Catcher if, and only if"),
        (
            [rule("mud", Token, on_stop=nothing, lets_go=nothing)],
            "must be a Catcher if, and only if",
        ),
        ([rule("pad", Token, on_stop=nothing, count=90)], "A stock of 127 tokens does not fit"),
    ],
    ids=range(32),
)
def test_a_variant_that_cannot_be_made(rules, cause):
    with pytest.raises(SetupError, match=cause):
        bi.variant("trial", *rules).new_game()


def test_a_variant_that_can_only_just_be_made():
    """It has 50 rules, a token with no stock, a helper, and a name that only a token cannot have."""
    names = [first + second for first in "qz" for second in ascii_lowercase]
    others = [rule(name, on_stop=nothing) for name in names[:48]]
    rare = rule("rare", Token, count=0, on_stop=nothing, _on_stop=nothing)
    game = bi.variant("trial", rare, rule("red light", on_stop=nothing), *others)
    assert game.new_game().stock_left("red") == bi.Rules().stock


@pytest.mark.parametrize("name", ["", "a#b", " x", "x" * 41, "Black Ice", Portal(), "a\nb"])
def test_a_name_that_a_variant_cannot_have(name):
    with pytest.raises(SetupError, match="A variant"):
        bi.variant(name)
