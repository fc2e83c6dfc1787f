"""`any`, `expect chance`, `undo` and `rematch`."""

from collections import Counter
from fractions import Fraction
from itertools import product

import attrs
import pig
import pytest
from house_kit import rule
from hypothesis import given
from hypothesis import strategies as st
from scripts import played
from typed import wide

from tabletop_rules import IllegalEventError, NotationError, Refusal, Step, black_ice, freeze_tag
from tabletop_rules.black_ice import house

TOLLS = "given toll at a3 and a4"
ALONE = "|".join(f"given {t} {s} home" for t in ("red", "yellow") for s in ("medium", "large"))
# A loaded die, as a host's own game might have it: a 1 half the time.
ODDS = [(roll, Fraction(1, 2 if roll == "rolled 1" else 10)) for roll in pig.ROLLS]
LOADED = attrs.evolve(
    pig.GAME,
    chances=lambda state: ODDS,
    holds=lambda state, fact: state.total == int(fact.removeprefix("total ")),
)


@pytest.mark.parametrize(
    ("line", "share"),
    [
        *((line, "1/3") for line in ("any", "Any!", "rolled any,any,any", "rolled any,1,1")),
        *((line, "1/3") for line in ("2. Red rolls [ANY-one-any].", wide("rolled any 2 2"))),
        ("rolled 3,any,any", "1"),
        ("rolled 5, any and 1", "0"),
    ],
)
def test_any_is_every_event_that_matches(line, share):
    assert played(f"{TOLLS}|{line}|expect chance {share} red small on toll").message == ""


@pytest.mark.parametrize(
    "share", ["1/2", "108/216", "1 / 2", "1 in 2", "0.5", ".5", "50%", "50 %", "½"]
)
def test_a_chance_as_people_write_it(share):
    assert played(f"given toll at a1, a2, a3|any|expect chance {share} red small on toll")


def test_a_failure_names_the_rolls_and_shows_the_first():
    result = played(f"{TOLLS}|rolled any,1,1|expect not red small on toll")
    assert (result.status, result.line) == ("failed", 4)
    assert result.message.splitlines() == [
        "expected: not red small on toll",
        "instead:  red small at a3, caught by the toll",
        "It fails in 2 of 6 branches. The position is that of the first:",
        "  rolled 3,1,1",
        "  rolled 4,1,1",
    ]
    assert result.record.events == (black_ice.Roll((3, 1, 1)),)
    assert "$S>" in str(result)


def test_merged_branches_are_all_counted_and_the_first_few_named():
    result = played(f"{ALONE}|given toll at a2|any|any|expect red small clear")
    assert result.message.splitlines()[2:] == [
        f"It fails in {36 * 216:,} of {216 * 216:,} branches. The position is that of the first:",
        *(f"  rolled 2,1,{die}, then rolled 1,1,1" for die in range(1, 7)),
        f"  and {36 * 216 - 6:,} more",
    ]


@pytest.mark.parametrize(
    ("claim", "instead", "count"),
    [
        ("chance 1/2 red small on toll", "chance 1/3", "It holds in 2 of 6"),
        ("chance 0.33 red small on toll", "chance 1/3", "It holds in 2 of 6"),
        ("chance 0 not effect caught", "chance 2/3", "It holds in 4 of 6"),
        (
            "chance 1/6 red small home",
            "chance 0. In one branch: red small at a1, clear",
            "It fails in 6 of 6",
        ),
    ],
)
def test_a_wrong_chance_shows_the_true_one(claim, instead, count):
    result = played(f"{TOLLS}|rolled any,1,1|expect {claim}")
    assert result.status == "failed"
    assert result.message.startswith(f"expected: {claim}\ninstead:  {instead}\n{count} branches")


@pytest.mark.parametrize(
    ("lines", "report"),
    [
        (
            "rolled any,1,1|rolled 1,1,1",
            "1 of 6 branches. The position is that of the first:\n  rolled 2,1,1",
        ),
        (
            "rolled any,1,1|refuse rolled 4",
            "1 of 6 branches. The position is that of the first:\n  rolled 2,",
        ),
        ("rolled any,1,1|refuse passed because cannot-pass", "[not-awaited, BI13]\nIt fails in 1 "),
        ("yellow rolled any,1,1", "[wrong-turn, BI1]\nIt fails in 6 of 6"),
        ("refuse rolled any,any,1", "it is legal\nIt fails in 36 of 36"),
    ],
)
def test_events_and_refusals_apply_to_every_branch(lines, report):
    result = played(f"given roadkill at a2|{lines}")
    assert result.status == "failed"
    assert report in result.message


def test_a_refusal_can_cover_every_roll_and_does_not_branch():
    lines = "refuse yellow rolled any,any,any because wrong-turn|expect chance 1 turn red"
    assert len(played(f"{TOLLS}|{lines}").record) == 0
    assert played(f"{TOLLS}|{lines}")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("any", "'any' matches nothing: chance decides nothing here. Red: place a token"),
        (f"{ALONE}|given red small home|given yellow small wrecked|any", "here. Winner: red"),
        (f"{TOLLS}|refuse yelow rolled any,any,any", "here. Did you mean 'yellow'?"),
        ("placed any at a3", "matches nothing"),
        *(
            (f"{TOLLS}|{line}", "matches nothing: chance gives events such as 'rolled 1,1,1'")
            for line in ("rolled any", "rolled any,1,7", "rolld any,1,1", "flipped any", "any any")
        ),
        (f"{TOLLS}|refuse flipped any", "matches nothing"),
        (f"{TOLLS}|rolled {'any,' * 2000}", "matches nothing"),
        (f"{TOLLS}|rolled {'any,' * 3000}", "the limit is 10,000"),
        ("given roadkill at a2|rolled any,1,1|rolled any,1,1", "The branch is: rolled 2,1,1."),
        (f"{ALONE}|given red small at a40|given yellow small wrecked|any|any", "is: rolled 3,1,1."),
        (f"{TOLLS}|any|rolld 1,1,1", "Did you mean 'rolled'?"),
        *((f"expect chance {p} turn red", "from 0 to 1") for p in ("7/6", "1/0", "1.2.3", "101%")),
        (f"expect chance 1/{'6' * 5000} turn red", "from 0 to 1"),
        *((f"expect {claim} turn red", "Odds read") for claim in ("chance of", "not chance 1/2")),
        *((f"expect not red small on {t}", "ever has a hold") for t in ("roadkill", "finger 4")),
        ("expect chance 0 red small on tol", "Did you mean 'toll'?"),
        (f"{TOLLS}|any|expect chance 0 effect crashd", "Did you mean 'crashed'?"),
        ("undo", "Cannot undo 1 of 0 events."),
        (f"{TOLLS}|any|undo 2", "Cannot undo 2 of 1 events."),
        *((f"{TOLLS}|any|undo {more}", "Cannot read") for more in ("0", "-1", "all", "1 1")),
        (f"{TOLLS}|any|undo|expect not effect crashed", "no event yet"),
        (f"{TOLLS}|any|refuse undo", "Cannot read"),
        ("udno", "Did you mean 'undo'?"),
        *((line, "There is no rematch in black-ice.") for line in ("rematch", "refuse rematch")),
    ],
    ids=lambda value: value[-30:],
)
def test_no_line_passes_by_accident(lines, cause):
    result = played(lines)
    assert (result.status, result.line) == ("error", 2 + lines.count("|"))
    assert cause in result.message


@pytest.mark.parametrize(("undo", "left"), [("undo", 2), ("Undo 2.", 1), ("- undo three", 0)])
def test_undo_takes_events_back(undo, left):
    result = played(f"{TOLLS}|rolled 1,1,1|expect turn yellow|rolled 2,2,2|rolled 3,3,3|{undo}")
    assert (bool(result), len(result.record)) == (True, left)


@pytest.mark.parametrize("detour", ["", "|rolled 1,1,1|any|undo 2"])
def test_branches_with_one_state_keep_their_own_effects_and_past(detour):
    """A 1 then a 2 ends where a 2 then a 1 does."""
    assert played(
        f"{ALONE}|rolled any,1,1|rolled 1,1,1|rolled any,1,1{detour}"
        "|expect chance 1/18 red small at a3|expect chance 1/36 effect moved with from=a1, to=a3"
        "|undo|expect chance 1/6 red small at a2|undo 2|expect red small at a0"
    )


def test_two_rolls_that_end_alike_keep_their_own_effects():
    assert played(
        "given roadkill at a3|given finger 3 at b3|rolled 3,1,1|any"
        "|expect chance 1/3 red small at c3|expect chance 1/6 effect moved with cause=finger 3"
    )


def test_a_scenario_that_ends_in_branches_gives_the_play_before_them():
    assert played(f"{TOLLS}|rolled 1,2,3|any").record.events == (black_ice.Roll((1, 2, 3)),)


def test_rematch_switches_the_roles_and_can_be_taken_back():
    won = "players: pennies = Ann; nickel = Bo|rules: pennies=1|penny hit nickel"
    result = played(f"{won}|Rematch!|penny missed", freeze_tag.GAME)
    assert result.record.start.players == {"pennies": ("Bo",), "nickel": ("Ann",)}
    assert played(f"{won}|rematch|undo|expect winner nickel", freeze_tag.GAME)
    assert "it is legal" in played(f"{won}|refuse rematch", freeze_tag.GAME).message
    early = played("rematch", freeze_tag.GAME)
    assert (early.status, early.message[-15:]) == ("failed", "[not-over, FT8]")


def counting(game):
    steps = []
    step = lambda state, event: steps.append(event) or game.step(state, event)  # noqa: E731
    return attrs.evolve(game, step=step), steps


def test_equal_branches_merge():
    game, steps = counting(black_ice.GAME)
    assert played(f"{ALONE}|any|any|any|any|expect chance 1/6 red small at a7", game)
    # The positions before each line, and one try of the game's own reading for each.
    assert len(steps) == 216 * (1 + 6 + 6 * 6 + 11 * 6) + 4


def test_too_many_branches_are_refused_before_they_are_played():
    game, steps = counting(black_ice.GAME)
    result = played(f"{TOLLS}|any|rolled any,1,1|any|any", game)
    assert (result.status, result.line) == ("error", 5)
    assert "past 100,000 branches" in result.message
    assert len(steps) < 2000


def test_branches_that_are_kept_for_undo_count_until_they_are_undone(monkeypatch):
    monkeypatch.setattr("tabletop_rules.scenarios._branches.MAX_BRANCHES", 12)
    assert played(f"{TOLLS}" + "|rolled 1,1,1" * 13)
    assert played(f"{TOLLS}" + "|rolled any,1,1|rolled 1,1,1|undo 2" * 3)
    assert played(f"{TOLLS}|rolled any,1,1|rolled 1,1,1|rolled 1,1,1").line == 5


def test_a_long_chain_of_chances_is_reported_or_refused():
    game = attrs.evolve(LOADED, step=lambda s, e: Step(s._replace(total=int(e[-1]) // 6), e, ()))
    game = attrs.evolve(game, step=lambda s, e, step=game.step: step(s, pig.parse_event(e, s)))
    assert "at most 1,000 'any' lines" in played("any|" * 1001, game).message
    assert "in 1.42e+778 of 1.42e+778" in played("any|" * 1000 + "expect total 7", game).message
    never_a_six = attrs.evolve(
        game, step=lambda s, e: game.step(s, e)._replace(state=s) if s.total else game.step(s, e)
    )
    result = played("any|" * 100 + "expect chance 0 total 0", never_a_six)
    assert f"chance about {0.9**100:.6g}" in result.message


def test_a_hosts_own_odds_weigh_the_branches():
    assert played("any|rolled any|expect chance 1/2 total 0|expect chance 1/100 total 12", LOADED)
    assert "needs pig to have chances" in played("any", pig.GAME).message
    assert "chance decides nothing" in played("any", freeze_tag.GAME).message


@pytest.mark.parametrize("odds", [[(roll, 1 / 6) for roll in pig.ROLLS], dict(ODDS), pig.ROLLS])
def test_odds_that_are_not_exact_pairs_are_an_error(odds):
    result = played("any", attrs.evolve(LOADED, chances=lambda state: odds))
    assert "pairs of an event and a Fraction" in result.message


def test_any_can_stand_for_a_word_with_a_sign():
    def parse_event(text, state):
        if text not in ("drew -1", "drew 1"):
            raise NotationError("No such card.")
        return text

    game = attrs.evolve(
        LOADED,
        parse_event=parse_event,
        chances=lambda state: [(f"drew {card}", Fraction(1, 2)) for card in (-1, 1)],
        step=lambda s, e: Step(s._replace(total=int(parse_event(e, s)[5:])), e, ()),
    )
    assert played("drew any|expect chance 1/2 total -1", game)


@pytest.mark.parametrize("word", ["any", "undo", "rematch", "chance", "with"])
def test_a_house_token_can_have_a_keywords_name(word):
    assert played(
        f"rules: distances.{word}=0 0 0 0 0 0, stock.{word}=1|placed {word} at a3"
        f"|refuse placed {word} at a3 because block-taken|placed {word} at a4|rolled any,1,1"
        f"|expect {word} at a3, a4|expect chance 1/3 red small on {word}"
        f"|expect chance 1/3 effect caught with token={word}"
    )


def test_a_games_own_events_and_facts_come_first():
    def parse_event(text, state):
        if text not in ("any", "undo", "rematch", "undo 9"):
            raise NotationError("No such event.")
        return text

    def step(state, text):
        if parse_event(text, state) == "undo 9":
            raise IllegalEventError(Refusal("too-far", "P1", "No."))
        return Step(state, text, ())

    holds = lambda state, fact: {"chance 3 left": True}[fact]  # noqa: E731
    game = attrs.evolve(LOADED, parse_event=parse_event, step=step, holds=holds)
    result = played("any|undo!|rematch|refuse undo 9|expect chance 3 left|undo 9", game)
    assert (result.status, result.line) == ("failed", 7)
    assert result.record.events == ("any", "undo", "rematch")


def test_a_refusal_of_unread_text_hides_no_keyword():
    def step(state, text):
        if pig.outcome(state):
            raise IllegalEventError(Refusal("game-over", "P3", "The game is over."))
        return pig.step(state, text)

    game = attrs.evolve(pig.GAME, step=step)
    assert played("rules: goal=5|rolled 6|held|refuse take any|undo|expect no winner", game)


def test_a_variant_branches_and_its_fault_names_the_branch():
    jump = rule("portal", house.Token, on_stop=lambda race, piece: [house.Advance(piece, 10)])
    game = black_ice.variant("portals", jump, rule("mine", house.Token, on_stop=lambda *_: 1 / 0))
    assert played(
        "given portal at a1, a2|any|expect chance 1/3 effect moved with cause=portal", game
    )
    result = played("given mine at b5|any", game)
    assert result.status == "error"
    assert result.message.endswith("The branch is: rolled 1,5,1.")


@given(st.dictionaries(st.integers(1, 12), st.sampled_from(["toll", "ice", "ducks", "finger 2"])))
def test_the_chances_are_those_of_playing_every_roll(tokens):
    facts = [f"{token} at a{row}" for row, token in tokens.items()] or ["empty board"]
    start = black_ice.new_game(black_ice.Rules(dice_order="piece"), given=facts)
    ends = Counter(
        black_ice.apply(start, f"rolled {a},1,1", "rolled 1,1,1", f"rolled {b},1,1")
        .piece("red small")
        .block
        for a, b in product(range(1, 7), repeat=2)
    )
    claims = [
        f"expect chance {count}/36 red small {f'at {block}' if block else 'wrecked'}"
        for block, count in ends.items()
    ]
    set_up = ["rules: dice_order=piece", *(f"given {fact}" for fact in facts)]
    result = played("|".join([*set_up, "rolled any,1,1|rolled 1,1,1|rolled any,1,1", *claims]))
    assert result.message == ""


@pytest.mark.parametrize(
    ("board", "fact", "status"),
    [
        ("toll at a3", "toll at a3, a4", "error"),
        ("toll at a4", "nothing at a3 and a4", "error"),
        ("toll at a3, a4", "toll at a3, a4", "failed"),
        ("ice at a3", "toll at a3, a4", "passed"),  # None of them, and so not all of them.
    ],
)
def test_no_chance_of_a_list_passes_only_if_no_block_of_it_fits(board, fact, status):
    result = played(f"given {board}|rolled any,1,1|expect chance 0 {fact}")
    assert (result.status, "none of those" in result.message) == (status, status == "error")
