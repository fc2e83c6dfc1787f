"""Every state of one race on small boards, by every legal event. `pytest -s` prints the counts."""

from collections import defaultdict
from functools import partial

import attrs
import pytest
from race_laws import check_mirrored, check_transition, mirrored_rules, mirrored_text

from tabletop_rules import black_ice as bi
from tabletop_rules.testing import reachable

pytestmark = pytest.mark.exhaustive

TWO_EACH = "red large home; yellow large home; "
BOARDS = {
    "placing": ({"track_length": 1, "stock": {"toll": 1}}, "race 2; awaiting placement"),
    "holders": ({"track_length": 1}, "toll at a1; troll at b1; senior at c1; senior at d1; senior at e1; ducks at f1"),
    "swerves": ({"track_length": 1}, "roadkill at a1; finger 4 at b1; finger 5 at d1; ice at e1"),
    "other readings": (
        {
            "track_length": 2, "traffic": "parallel", "dice_order": "piece", "finger_lock": True,
            "crash_on": "passing", "tree_chip": "once", "small_piece": "free", "senior_gap": 1,
        },
        TWO_EACH + "finger 6 at a1; roadkill at f2; senior at b1; ducks at e2",
    ),
    "no chains": (
        {"track_length": 2, "chain_tokens": False, "first_team": "yellow", "troll_holds": "team"},
        TWO_EACH + "finger 5 at b1; troll at e1; finger 6 at f2; ducks at a2",
    ),
}  # fmt: skip


position = bi.GAME.position_key


def has_ended(state):
    return bi.prompt(state) is None or bi.prompt(state).kind == "play again"


@pytest.mark.parametrize("board", BOARDS)
def test_a_small_board(board):
    options, given = BOARDS[board]
    rules, facts = bi.Rules(**{"stock": {}, "turn_limit": None} | options), given.split(";")
    start = bi.new_game(rules, given=facts)
    mirror = bi.new_game(mirrored_rules(rules), given=[mirrored_text(start, f) for f in facts])
    sources, steps = defaultdict(set), []

    def checked_step(state, event):
        step = bi.step(state, event)
        if position(state) not in sources[position(step.state)]:
            check_transition(state, step.state)
            sources[position(step.state)].add(position(state))
        steps.append(None)
        return step

    # `check_transition` reads the turn, so the search must take the key on trust.
    checked = attrs.evolve(bi.GAME, step=checked_step)
    records = list(reachable(checked, start, key=partial(position), until="tied"))
    for record in records:
        assert bi.from_json(bi.to_json(record.state)) == record.state
        events = [mirrored_text(start, str(event)) for event in record.events]
        check_mirrored(record.state, bi.apply(mirror, *events))

    can_end = {position(record.state) for record in records if has_ended(record.state)}
    frontier = set(can_end)
    while frontier := {source for each in frontier for source in sources[each]} - can_end:
        can_end |= frontier
    assert len(can_end) == len(records)
    print(f"\n{board}: {len(records)} states, {len(steps)} steps")
