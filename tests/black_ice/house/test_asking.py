"""House rules that ask the table, and the hook between the roll and the moves."""

from contextlib import suppress
from itertools import count

import pytest
from house_kit import rule, start

from tabletop_rules import SetupError
from tabletop_rules import black_ice as bi
from tabletop_rules.black_ice import Piece, house
from tabletop_rules.black_ice.house import Advance, HouseRuleError, Mark, SetDie, Wreck
from tabletop_rules.testing import LawError, check_laws

SMALL, MEDIUM, LARGE, OTHER, *_ = Piece
ROLLS, FLIPS = [f"rolled {face}" for face in range(1, 7)], ["flipped yes", "flipped no"]


def asking(question, given="test at a3", **options):
    """A token that asks, and marks the piece with the answer, or with 1 for one in words."""

    def on_stop(race, piece):
        answer = question(race)
        yield Mark(piece, int(answer) if isinstance(answer, int) else 1)

    return start(rule(base=house.Token, on_stop=on_stop), given=given, **options)


def blocks(state):
    return [state.piece(piece).block for piece in (SMALL, MEDIUM, LARGE)]


@pytest.mark.parametrize(
    ("question", "sentence", "events", "marks"),
    [
        (lambda r: r.roll_die("red"), "roll one die for red small (test).", ROLLS, [1, 2, 3, 4, 5, 6]),
        (lambda r: r.flip_chip("red"), "flip the chip for red small (test).", FLIPS, [1, 0]),
        (lambda r: r.choose("red", "Pick", range(7, 9)), "Pick. Choose 7 or 8.", ["chose 7", "chose 8"], [7, 8]),
    ],
)  # fmt: skip
def test_the_hook_gets_the_answer(question, sentence, events, marks):
    state = bi.apply(asking(question), "rolled 3,5,1")
    assert bi.status(state) == f"Red: {sentence}"
    assert blocks(state) == ["a3", "b0", "c0"]
    assert [*map(str, bi.legal_events(state))] == events
    by_chance = [] if "chose" in events[0] else events
    assert [(str(e), p * len(events)) for e, p in bi.chances(state)] == [(e, 1) for e in by_chance]
    assert [event for event in events if bi.is_chance(state, event)] == by_chance
    assert [bi.apply(state, e).piece(SMALL).marks.get("test", 0) for e in events] == marks
    assert bi.why_not(state, "play again").rule == "test"


def test_one_option_is_no_question():
    state = bi.apply(asking(lambda race: race.choose("red", "Which?", [4])), "rolled 3,5,1")
    assert (state.piece(SMALL).marks, bi.prompt(state).side) == ({"test": 4}, "yellow")


def test_the_other_team_is_answered_for_by_its_next_roller():
    tax = rule(on_turn_end=lambda race, team: [Mark(SMALL, race.roll_die("yellow"))])
    state = bi.variant("taxes", tax).new_game(players={"yellow": ["Ann", "Bo"]}, given="turn red")
    asked = []
    for _ in range(3):
        state = bi.apply(state, "rolled 1,1,1")
        asked.append((bi.status(state), bi.side_of(state, "rolled 2")))
        assert bi.why_not(state, "red rolled 2").code == "wrong-turn"
        assert bi.narrate(state, "rolled 2").startswith(asked[-1][0].partition(":")[0])
        state = bi.apply(state, "yellow rolled 2")
    # Ann is to roll next, then it is her own turn, and then Bo is to roll next.
    assert asked == [
        (f"Yellow ({n}): roll one die (test).", "yellow") for n in ("Ann", "Ann", "Bo")
    ]


def test_a_crash_can_wait_and_go_either_way():
    duel = rule(on_crash=lambda race, piece, other: [Wreck(other)] * race.flip_chip(piece.team))
    state = bi.apply(start(duel, given="yellow small at a3"), "rolled 3,1,1")
    assert state.piece(SMALL).block == state.piece(OTHER).block == "a3"
    assert bi.holds(bi.apply(state, "flipped yes"), "yellow small wrecked")
    assert bi.holds(bi.apply(state, "flipped no"), "red small wrecked")


def test_each_team_in_a_crash_rolls_for_its_own_piece():
    duel = rule(on_crash=lambda race, *pair: [Mark(p, race.roll_die(p.team)) for p in pair])
    state = bi.apply(start(duel, given="yellow small at a3"), "rolled 3,1,1")
    assert bi.status(state) == "Red: roll one die for red small (test)."
    assert bi.status(bi.apply(state, "rolled 2")) == "Yellow: roll one die for yellow small (test)."


class Greedy(house.Rule):
    name = "test"

    def distance(self, race, piece, rows):
        return race.roll_die(piece.team)


def test_a_broken_law_quotes_the_rules_fault():
    game = bi.variant("trial", Greedy())
    with pytest.raises(LawError, match=r"'test', in distance .* asked the table"):
        check_laws(game, game.new_game(given="empty board"))


def test_a_third_piece_in_a_crash_is_lost_with_no_choice():
    def on_crash(race, piece, other):
        return [Advance(LARGE, 2)] if piece is SMALL else []

    given = "red small at b2; red medium at b5; red large at b3"
    state = start(rule(on_crash=on_crash), given=given, rear_ending="chosen", dice_order="piece")
    state = bi.apply(state, "rolled 3,1,1")
    assert (blocks(state), bi.prompt(state).options) == (["b5", "b5", None], (SMALL, MEDIUM))


@pytest.mark.parametrize("caught", [Exception, BaseException])
def test_a_hook_cannot_swallow_its_question_or_its_fault(caught):
    def careful(team):
        def question(race):
            with suppress(caught):
                return race.roll_die(team)
            return race.choose("red", "And now?", [8, 9])

        return asking(question)

    state = bi.apply(careful("red"), "rolled 3,1,1")
    assert bi.prompt(state).kind == "house roll"
    assert bi.apply(state, "rolled 2").piece(SMALL).marks == {"test": 2}
    with pytest.raises(HouseRuleError, match="'blue', which is not a team"):
        bi.step(careful("blue"), "rolled 3,1,1")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((SMALL, "Which?", [1, 2]), "asked 'red small', which is not a team"),
        (("red", "Which?", []), "offered no options"),
        (("red", "Which?", [1, 2, 1]), "offered 1 and 1, which read as the same option"),
        (("red", "Which?", ["left", "Left"]), "'left' and 'Left', which read as the same"),
        (("red", "Which?", [2, "two"]), "2 and 'two', which read as the same"),
        (("red", "Which?", {1, 2}), "not a list or tuple of options"),
        (("red", "Which?", "ab"), "offered 'ab', not a list or tuple"),
        (("red", "Which?", None), "offered None, not a list or tuple"),
        (("red", "Which?", count()), "offered over 2,000 options"),
        *(
            (("red", "Which?", ["fine", option]), "which an event cannot spell")
            for option in (None, True, 1.5, 10**15, "", " a", "a, b", "a # b", "a\nb", "<b>", "x" * 41)
        ),
        *((("red", text, [1, 2]), "not a question of 1 to 100") for text in (7, " ", "?" * 101)),
    ],
)  # fmt: skip
def test_a_bad_choice_names_the_rule(arguments, cause):
    with pytest.raises(HouseRuleError) as error:
        bi.step(asking(lambda race: race.choose(*arguments)), "rolled 3,1,1")
    assert (error.value.rule, error.value.hook) == ("test", "on_stop")
    assert str(error.value).startswith("The house rule 'test', in on_stop for red small at a3, ")
    assert cause in str(error.value)


@pytest.mark.parametrize("ask", [lambda r: r.roll_die("red"), lambda r: r.choose("red", "?", [1])])
def test_distance_and_lets_go_cannot_ask(ask):
    state = start(rule(distance=lambda race, piece, rows: ask(race)))
    holds = rule(base=house.Catcher, lets_go=lambda race, piece: ask(race) == 6)
    for hook, act in [
        ("distance", lambda: bi.prompt(state)),
        ("distance", lambda: bi.step(state, "rolled 1,1,1")),
        ("lets_go", lambda: start(holds, given="test at a3; red small at a3")),
    ]:
        with pytest.raises(HouseRuleError, match=f"'test', in {hook} .* asked the table, which"):
            act()


def test_an_event_can_have_a_hundred_questions_and_no_more():
    def until_six(race):
        return next(tries for tries in count(1) if race.roll_die("red") == 6)

    state = bi.apply(asking(until_six), "rolled 3,1,1", *["rolled 1"] * 99)
    assert bi.apply(state, "rolled 6").piece(SMALL).marks == {"test": 100}
    with pytest.raises(HouseRuleError, match=r"'test', in on_stop .* over 100 questions"):
        bi.step(state, "rolled 1")


def test_a_rule_that_does_otherwise_when_played_again_is_found_out():
    calls = count()
    fickle = asking(lambda race: race.flip_chip("red") if next(calls) else race.roll_die("red"))
    restless = start(
        rule("first", on_stop=lambda race, piece: [Mark(piece, next(calls))]),
        rule(on_stop=lambda race, piece: [Mark(piece, race.roll_die("red"))]),
    )
    for state in (fickle, restless):
        with pytest.raises(HouseRuleError, match="give 'test' its answer, and a house rule, which"):
            bi.apply(state, "rolled 3,1,1", "rolled 2")


def test_on_roll_sees_the_dice_in_order_and_as_earlier_rules_left_them():
    seen = []
    loaded = rule("loaded", on_roll=lambda race, team, dice: [SetDie(LARGE, 6)])
    spy = rule(on_roll=lambda race, team, dice: seen.append((team, [*dice.items()], dice.clear())))
    state = start(loaded, spy, given="red small at e1; red medium wrecked")
    assert blocks(bi.apply(state, "rolled 1,2,3")) == ["e3", None, "c6"]
    assert seen == [("red", [(LARGE, 6), (SMALL, 2), (MEDIUM, 3)], None)]


def test_a_die_that_changes_is_reported_under_its_rule():
    state = start(rule(on_roll=lambda race, team, dice: [SetDie(SMALL, 6), SetDie(MEDIUM, 2)]))
    assert bi.narrate(state, "rolled 1,2,3").startswith(
        "Red rolls 1, 2, 3. Red small now has a 6 on its die (test). Red small drives from a0 to a6."
    )


def test_on_roll_can_decide_the_race_before_any_move():
    doom = rule(on_roll=lambda race, team, dice: [*map(Wreck, dice)])
    effects = bi.step(start(doom), "rolled 1,2,3").effects
    assert [effect.kind for effect in effects] == ["wrecked"] * 3 + ["won"]


def test_a_team_cannot_pass_a_roll_that_a_rule_acts_on():
    given = "red small home; red medium home; toll at c3; red large at c3"
    state = start(rule(on_roll=lambda race, team, dice: ()), given=given)
    assert not bi.prompt(state).may_pass
    assert bi.why_not(state, "passed").message.startswith("A house rule acts on every roll")


@pytest.mark.parametrize(
    ("hook", "action", "cause"),
    [
        ("on_roll", SetDie(SMALL, 7), "a die shows 1 to 6, not 7"),
        ("on_roll", SetDie(OTHER, 1), "only for a piece of the team that has rolled"),
        ("on_turn_end", SetDie(SMALL, 1), "only on_roll can set a die"),
    ],
)
def test_a_die_that_cannot_be_set(hook, action, cause):
    with pytest.raises(HouseRuleError, match=cause):
        bi.step(start(rule(**{hook: lambda *_: [action]})), "rolled 1,1,1")


def test_a_helper_or_a_number_is_not_taken_for_a_hook():
    helpers = dict.fromkeys(("roll", "can_roll"), lambda: None)
    jump = rule(on_stop=lambda race, piece: [Mark(piece)], on_roll=6, distance=10, **helpers)
    assert blocks(bi.apply(start(jump), "rolled 1,2,3")) == ["a1", "b2", "c3"]
    with pytest.raises(SetupError, match=r"has on_rol, which is no hook\. Call it on_roll"):
        start(rule(on_rol=lambda *_: ()))
