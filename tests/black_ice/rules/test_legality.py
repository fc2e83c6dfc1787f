import traceback

import pytest
from race_states import AT_TREE, HOME, ON_ROADKILL, RACING, TIED, TROLL, WON

from tabletop_rules import IllegalEventError, scenarios
from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import Flip, Pass, Place, PlayAgain, Roll

PLACING = bi.new_game(bi.Rules(alternate_placement=True), given=["awaiting placement", "ice at a1"])
SPENT = bi.apply(bi.new_game(bi.Rules(stock={"ice": 1})), "placed ice at a1")


@pytest.mark.parametrize(
    ("state", "event", "code", "rule", "advice"),
    [
        (WON, PlayAgain(), "game-over", "BI17", "Winner: red"),
        (bi.new_game(given=[*HOME, "yellow small wrecked"]), Pass(), "game-over", "BI15", "with more pieces left"),
        (PLACING, "rolled 3,5,1", "not-awaited", "BI3", "'placed toll at c17'"),
        (PLACING, "rolled 3,5,1", "not-awaited", "BI3", "Say, for example, 'placed toll at c17'."),
        (RACING, Flip(True, "yellow"), "not-awaited", "BI4", "'rolled 3,5,1'"),
        (bi.new_game(given=TROLL), Pass(), "not-awaited", "BI8", "'flipped yes'"),
        (AT_TREE, Roll(2), "not-awaited", "BI17", "not what the game is waiting for. Red: flip the chip"),
        (TIED, Roll(2), "not-awaited", "BI16", "'play again'"),
        (RACING, Roll(9, "yellow"), "wrong-turn", "BI1", "not yellow's turn. Red: roll"),
        (RACING, Pass("blue"), "wrong-turn", "BI1", "no team 'blue'"),
        (PLACING, Place("toll", "z9", "yellow"), "wrong-turn", "BI3", "not yellow's turn. Red: place"),
        (PLACING, Place("toll", "a2", "blue"), "wrong-turn", "BI3", "no team 'blue'"),
        (RACING, Pass(), "cannot-pass", "BI4", "only if no piece can move. Red: roll"),
        (RACING, Roll((3, 5)), "bad-dice", "BI4", "three dice, not 2"),
        (RACING, Roll(4), "bad-dice", "BI4", "three dice, not 1."),
        (RACING, Roll(([3, 5], 1)), "bad-dice", "BI4", "three dice, not 2."),
        (RACING, Roll({6, 1, 3}), "bad-dice", "BI4", "not {1, 3, 6}: give a list or tuple."),
        (RACING, Roll((3, 5, 7)), "bad-dice", "BI4", "1 to 6, not 7"),
        (RACING, Roll((True, 5, 1)), "bad-dice", "BI4", "not True"),
        (RACING, Roll((3.0, 5, 1)), "bad-dice", "BI4", "not 3.0"),
        (RACING, Roll("351"), "bad-dice", "BI4", "three dice"),
        (ON_ROADKILL, Roll((3, 5, 1)), "bad-dice", "BI13", "one die, not 3"),
        (ON_ROADKILL, Roll(None), "bad-dice", "BI13", "not None"),
        (bi.apply(AT_TREE, "flipped no"), Roll(0), "bad-dice", "BI17", "'rolled 4'"),
        (AT_TREE, Flip("no"), "bad-dice", "BI17", "True or False, not 'no'"),
        (PLACING, Place("toll", "a44"), "no-such-block", "BI2", "'a44': use a0 to f43"),
        (PLACING, Place("toll", ["a", 4]), "no-such-block", "BI2", "a0 to f43"),
        (PLACING, Place("toll", "f0"), "end-block", "BI3", "rows 1 to 42"),
        (bi.apply(TIED, PlayAgain()), Place("toll", "d1"), "own-lanes-only", "BI16", "red places only in lanes a to c"),
        (bi.apply(TIED, PlayAgain()), Place("toll", "c1", "yellow"), "own-lanes-only", "BI16", "lanes d to f"),
        (PLACING, Place("toll", "a1"), "block-taken", "BI3", "a1 already has a token (ice)"),
        (PLACING, Place("", "a2"), "out-of-stock", "BI3", "finger 5 and finger 6"),
        (PLACING, Place([], "a2"), "out-of-stock", "BI3", "toll, troll"),
        (SPENT, Place("ice", "a2", "red"), "out-of-stock", "BI3", "Red has no 'ice' left. It still has nothing."),
    ],
)  # fmt: skip
def test_refusals_cite_a_rule_and_give_advice(state, event, code, rule, advice):
    refusal = bi.why_not(state, event)
    assert (refusal.code, refusal.rule) == (code, rule)
    assert advice in refusal.message


def test_advice_for_programmers_is_in_tracebacks_and_scripts_but_not_for_the_player():
    with pytest.raises(IllegalEventError) as error:
        bi.step(PLACING, "rolled 3,5,1")
    assert str(error.value).endswith("'placed toll at c17'. [not-awaited, BI3]")
    assert "new_game(given='empty board')" in "".join(traceback.format_exception(error.value))
    [script] = scenarios.parse("game: black ice\nrolled 3,5,1")
    assert "'given empty board'" in scenarios.run(script, bi.GAME).message
