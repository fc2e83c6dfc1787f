import os
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from optional import need

from tabletop_rules import freeze_tag as ft

os.environ["SDL_VIDEODRIVER"] = "dummy"
physics = need("coin_physics", "table")
window = need("freeze_tag_table", "table")
pygame, Vec2d = window.pygame, physics.Vec2d

BORDERS = ft.Rules(limited_borders=True)


def table_with(given, **spots):
    table = physics.Table(ft.new_game(BORDERS, given=given))
    for coin, spot in zip(
        (ft.NICKEL, 1, 2, 3), [(380, 250), (60, 60), (60, 440), (700, 440)], strict=True
    ):
        table.put(coin, Vec2d(*spots.get(f"p{coin}", spot)))
    return table


def settle(table):
    for _ in range(2400):
        table.tick()
        if not table.flick:
            return
    raise AssertionError("The coins are still moving after ten seconds.")


@pytest.mark.parametrize("borders", [True, False])
def test_whole_games_in_which_nothing_is_refused(borders):
    rng, seen = Random(0), Counter()
    for _ in range(6):
        table = physics.Table(ft.new_game(ft.Rules(limited_borders=borders)))
        for _ in range(500):
            coin = rng.choice(ft.prompt(table.state).coins)
            target = rng.choice([other for other in table.bodies if other != coin])
            aim = table.bodies[target].position - table.bodies[coin].position
            table.shoot(coin, aim.normalized().rotated(rng.gauss(0, 0.15)) * rng.uniform(200, 1000))
            assert table.flick
            settle(table)  # A refused flick would raise here.
            seen.update(
                word for word in ("frozen", "thawed", "back") if word in " ".join(table.news)
            )
            if ft.outcome(table.state):
                break
            assert len(table.bodies) == 4
            for (a, one), (b, two) in combinations(table.bodies.items(), 2):
                assert (one.position - two.position).length > physics.RADII[a] + physics.RADII[
                    b
                ] - 3
        assert ft.outcome(table.state)
    assert len(seen) == 3


def test_a_penny_turns_over_while_the_coins_still_move():
    table = table_with("turn nickel", p1=(480, 250))
    table.shoot(ft.NICKEL, Vec2d(500, 0))
    while not table.tails_up():
        assert table.flick
        table.tick()
    assert (table.tails_up(), table.state.frozen) == ({1}, set())


@pytest.mark.parametrize(("speed", "frozen"), [(200, {1}), (-200, set())])
def test_touching_coins_hit_only_if_one_pushes(speed, frozen):
    table = table_with("turn pennies")
    table.bodies[1].position = 380 + 22 + 19 - 0.05, 250
    table.shoot(2, Vec2d(50, 0))
    settle(table)
    assert not table.state.frozen
    table.shoot(ft.NICKEL, Vec2d(speed, 0))
    settle(table)
    assert table.state.frozen == frozen


def test_a_glancing_hit_at_top_speed_counts():
    table = table_with("turn nickel", p1=(480, 250 + 22 + 19 - 1))
    table.shoot(ft.NICKEL, Vec2d(physics.TOP_SPEED, 0))
    settle(table)
    assert table.news[0].startswith("Nickel hit penny 1")


def test_coins_come_back_where_the_rules_say():
    table = table_with("turn pennies")
    table.shoot(1, Vec2d(0, -600))
    settle(table)
    assert table.state.frozen == {1}
    assert tuple(table.bodies[1].position) == pytest.approx((60, 19), abs=6)
    table.shoot(ft.NICKEL, Vec2d(0, 1000))
    settle(table)
    assert (table.state.frozen, table.bodies[ft.NICKEL].position) == (set(), physics.CENTRE)


def test_the_window_from_drag_to_rematch(tmp_path):
    app = window.App(BORDERS)

    def drag(coin, pull):
        at = app.table.bodies[coin].position + window.CORNER
        app.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=tuple(at), button=1))
        app.handle(pygame.Event(pygame.MOUSEMOTION, pos=tuple(at + pull)))
        app.frame()
        pygame.image.save(app.screen, tmp_path / f"aiming-{coin}.png")
        app.handle(pygame.Event(pygame.MOUSEBUTTONUP, pos=tuple(at + pull), button=1))
        while app.table.flick:
            app.frame()

    drag(ft.NICKEL, Vec2d(50, 0))
    assert "other side's turn" in app.table.news[0]
    for key, advice in ((pygame.K_p, "no passing"), (pygame.K_r, "Finish this game")):
        app.handle(pygame.Event(pygame.KEYDOWN, key=key))
        assert advice in app.table.news[0]
    drag(1, (app.table.bodies[1].position - physics.CENTRE) * 0.7)
    assert app.table.state.frozen == {1}
    app.table.put(ft.NICKEL, Vec2d(700, 100))
    app.table.put(3, Vec2d(600, 100))
    drag(3, Vec2d(-120, 0))
    assert ft.outcome(app.table.state).winner == "pennies"
    app.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_r))
    assert app.table.state.players == {"pennies": ("Player 2",), "nickel": ("Player 1",)}


@pytest.mark.parametrize("button", [2, 3, 4, 5])
def test_only_letting_go_of_the_left_button_flicks(button):
    app = window.App(BORDERS)
    at = app.table.bodies[1].position + window.CORNER
    pulled = tuple(at + Vec2d(60, 0))
    app.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=tuple(at), button=1))
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        app.handle(pygame.Event(kind, pos=pulled, button=button))
    assert (app.table.flick, app.held) == (None, 1)
    app.handle(pygame.Event(pygame.MOUSEBUTTONUP, pos=pulled, button=1))
    assert app.table.flick.coin == 1


def test_five_pennies_ring_the_nickel_and_the_limit_ends_the_game():
    app = window.App(ft.Rules(pennies=5, turn_limit=1))
    table = app.table
    away = {penny: table.bodies[penny].position - physics.CENTRE for penny in (1, 2, 3, 4, 5)}
    assert [each.length for each in away.values()] == pytest.approx([90] * 5)
    for penny, direction in away.items():
        table.shoot(penny, direction)
        settle(table)
    app.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_p))
    app.frame()
    assert ft.outcome(table.state).reason == "turn-limit"
