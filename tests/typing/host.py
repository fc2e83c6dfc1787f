"""Checked by mypy, never run. Under --strict, an ignore that silences nothing is itself an error."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import assert_type

from hypothesis.strategies import SearchStrategy

from tabletop_rules import (
    Game,
    HostGame,
    Outcome,
    Record,
    Refusal,
    Step,
    black_ice,
    catalog,
    freeze_tag,
)
from tabletop_rules.black_ice import strategies
from tabletop_rules.simulation import Simulation
from tabletop_rules.testing import find_step_violation, find_violation

Race = Record[black_ice.State, black_ice.Event, black_ice.Effect]

rules = black_ice.Rules(traffic="parallel", stock={"oil": 1}, distances={"oil": [1] * 6})
race = black_ice.new_game(rules, players={black_ice.Team.RED: ["Ann"]}, given="empty board")
tag = freeze_tag.new_game(freeze_tag.Rules(rescuer="any_free"), players={"nickel": "Bo"})
step = black_ice.step(race, black_ice.Roll([3, 5, 1], "red"))
record = Record(black_ice.GAME, race).append("rolled 3,5,1")

assert_type(rules.traffic, black_ice.Traffic)
assert_type(step.state, black_ice.State)
assert_type(step.effects, tuple[black_ice.Effect, ...])
assert_type(race.piece("red small").block, black_ice.Block | None)
assert_type(black_ice.outcome(race), Outcome[black_ice.Team] | None)
assert_type(black_ice.chances(race), Sequence[tuple[black_ice.Event, Fraction]])
assert_type(
    freeze_tag.why_not(tag, freeze_tag.Flick(1, [freeze_tag.Hit(1, "nickel")])), Refusal | None
)
assert_type(freeze_tag.random_event(tag, Random()), freeze_tag.Event)
assert_type(freeze_tag.GAME.apply(tag, "passed"), freeze_tag.State)
assert_type(record, Race)
assert_type(Record.from_json(black_ice.GAME, "{}"), Race)
assert_type(Simulation(black_ice.GAME, race).record(0), Race)
assert_type(find_violation(black_ice.GAME, race, lambda state: state.turn < 9), Race | None)
assert_type(find_step_violation(black_ice.GAME, race, lambda s, t: s != t.state), Race | None)
assert_type(strategies.records(rules), SearchStrategy[Race])
assert_type(
    strategies.steps(given="empty board"),
    SearchStrategy[
        tuple[black_ice.State, Step[black_ice.State, black_ice.Event, black_ice.Effect]]
    ],
)

for effect in step.effects:
    assert_type(effect.rule, str)
    if isinstance(effect, black_ice.Moved):
        assert_type(effect.to_block.row, int)

for effect in step.effects:
    if effect.kind == "moved":
        assert_type(effect, black_ice.Moved)
    elif effect.kind in ("held", "released"):
        assert_type(effect, black_ice.Held | black_ice.Released)
for other in freeze_tag.step(tag, "passed").effects:
    if other.kind == "frozen":
        assert_type(other, freeze_tag.Frozen)
if step.event.kind == "roll":
    assert_type(step.event, black_ice.Roll)

prompt = black_ice.GAME.prompt(race)
assert_type(prompt, black_ice.Prompt | None)
if prompt and prompt.kind == "lane roll":
    assert_type(prompt, black_ice.LaneRollPrompt)
assert_type(freeze_tag.GAME.prompt(tag), freeze_tag.Prompt | None)
assert_type(black_ice.variant("same").prompt(race), black_ice.Prompt | None)
assert_type(black_ice.GAME.side_of(race, "passed"), black_ice.Team | None)
assert_type(black_ice.GAME.outcome(race), Outcome[black_ice.Team] | None)
assert_type(freeze_tag.GAME.event_from_dict({}), freeze_tag.Event)
assert_type(catalog.find("black-ice").render_svg(race, id_prefix="a", captions=False), str)
game: Game[black_ice.Rules, black_ice.State, black_ice.Event, black_ice.Effect] = black_ice.GAME
hosted: list[HostGame] = [freeze_tag.GAME, black_ice.variant("same"), *catalog.GAMES.values()]
assert_type(hosted[0].narrate(tag, "passed", cite=True), str)
assert_type(freeze_tag.GAME.read_answer(tag, "missed", Random()), freeze_tag.Event)

freeze_tag.GAME.status(race)  # type: ignore[arg-type]
tag.frozen = frozenset()  # type: ignore[misc]
race.turn = 3  # type: ignore[misc]
rules.track_length = 3  # type: ignore[misc]
record.state = race  # type: ignore[misc]
black_ice.step(race, freeze_tag.Pass())  # type: ignore[arg-type]
freeze_tag.step(tag, black_ice.Pass())  # type: ignore[arg-type]
freeze_tag.prompt(race)  # type: ignore[arg-type]
freeze_tag.GAME.prompt(race)  # type: ignore[arg-type]
print(step.effects[0].kind == "mvoed")  # type: ignore[comparison-overlap]
record.append(freeze_tag.Pass())  # type: ignore[arg-type]
freeze_tag.Flick("dime")  # type: ignore[arg-type]
black_ice.Rules(track_length="42")  # type: ignore[arg-type]
black_ice.State(rules)  # type: ignore[arg-type]
