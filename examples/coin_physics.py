"""Coins sliding on a table, reported to the rules as flicks. `freeze_tag_table.py` draws it.

The physics says what hit what and what fell. What that means is for the library alone.
"""

from collections.abc import Iterator
from itertools import count

import pymunk
from pymunk import Vec2d

from tabletop_rules import IllegalEventError, freeze_tag
from tabletop_rules.freeze_tag import NICKEL, Coin, Flick, Happening, Hit, WentOff

WIDTH, DEPTH = 760, 500
CENTRE = Vec2d(WIDTH / 2, DEPTH / 2)
TICK = 1 / 240  # Any longer, and a fast coin can slip past a glancing hit.
FRICTION = 700  # Speed lost a second.
TOP_SPEED = 1100
PUSH = 1  # The least impulse that is a hit, and not two coins lying side by side.

RADII: dict[Coin, int] = {NICKEL: 22, **dict.fromkeys(range(1, 6), 19)}


class Table:
    def __init__(self, state: freeze_tag.State) -> None:
        self.state = state
        self.flick: Flick | None = None  # The one under way.
        self.news: list[str] = []
        self.bodies: dict[Coin, pymunk.Body] = {}
        self._fell_at: dict[Coin, Vec2d] = {}
        self._pushing: list[Hit] = []
        self._space = pymunk.Space()
        # `begin` misses coins that were already touching, so look at the impulse in `post_solve`.
        self._space.on_collision(post_solve=self._note_push)
        self.put(NICKEL, CENTRE)
        for penny in state.pennies:
            self.put(
                penny, CENTRE + Vec2d(0, -90).rotated_degrees(360 * penny / state.rules.pennies)
            )

    def put(self, coin: Coin, near: Vec2d) -> None:
        """Set a coin down on the nearest clear spot, so that it hits nothing."""
        if coin in self.bodies:
            self._lift(coin)
        body = pymunk.Body(mass=2 if coin == NICKEL else 1, moment=float("inf"))
        body.position = next(spot for spot in _spiral(near) if self._is_clear(coin, spot))
        shape = pymunk.Circle(body, RADII[coin])
        shape.elasticity = 0.9
        self._space.add(body, shape)
        self.bodies[coin] = body

    def shoot(self, coin: Coin, velocity: Vec2d) -> None:
        if self.flick:
            return
        if refusal := freeze_tag.why_not(self.state, Flick(coin)):
            self.news = [refusal.message]
            return
        self.flick, self.news = Flick(coin), []
        self.bodies[coin].velocity = velocity.normalized() * min(velocity.length, TOP_SPEED)

    def pass_turn(self) -> None:
        try:
            if not self.flick:
                self._play(freeze_tag.Pass())
        except IllegalEventError as error:
            self.news = [error.refusal.message]

    def tick(self) -> None:
        """Let one `TICK` go by. When all is still, the flick goes to the rules."""
        if not self.flick:
            return
        pushed_before, self._pushing = self._pushing, []
        self._space.step(TICK)
        new: list[Happening] = [hit for hit in self._pushing if hit not in pushed_before]
        for coin, body in list(self.bodies.items()):
            speed = max(0, body.velocity.length - FRICTION * TICK)
            body.velocity = body.velocity.normalized() * speed
            if not (0 <= body.position.x <= WIDTH and 0 <= body.position.y <= DEPTH):
                self._fell_at[coin] = body.position
                self._lift(coin)
                new.append(WentOff(coin))
        self.flick = Flick(self.flick.coin, (*self.flick.happenings, *new))
        if not any(body.velocity.length for body in self.bodies.values()):
            flick, self.flick, self._pushing = self.flick, None, []
            self._play(flick)

    def tails_up(self) -> set[int]:
        """The frozen pennies as they should look right now, even in the middle of a flick."""
        frozen = set(self.state.frozen)
        for effect in freeze_tag.preview(self.state, self.flick) if self.flick else ():
            if isinstance(effect, freeze_tag.Frozen):
                frozen.add(effect.penny)
            elif isinstance(effect, freeze_tag.Thawed):
                frozen.remove(effect.penny)
        return frozen

    def _play(self, event: freeze_tag.Event) -> None:
        self.state, _, effects = freeze_tag.step(self.state, event)
        self.news = [f"{str(event).capitalize()}.", *map(str, effects)]
        for effect in effects:
            if isinstance(effect, freeze_tag.Returned):
                self.put(effect.coin, CENTRE if effect.to_centre else self._fell_at[effect.coin])

    def _note_push(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: object) -> None:
        """pymunk swallows what a callback raises, so this only takes a note."""
        if arbiter.total_impulse.length > PUSH:
            a, b = (coin for coin, body in self.bodies.items() if body in arbiter.bodies)
            self._pushing.append(Hit(a, b))

    def _lift(self, coin: Coin) -> None:
        body = self.bodies.pop(coin)
        self._space.remove(*body.shapes, body)

    def _is_clear(self, coin: Coin, spot: Vec2d) -> bool:
        radius = RADII[coin]
        return (
            radius <= spot.x <= WIDTH - radius
            and radius <= spot.y <= DEPTH - radius
            and all((spot - b.position).length >= radius + RADII[c] for c, b in self.bodies.items())
        )


def _spiral(middle: Vec2d) -> Iterator[Vec2d]:
    for distance in count(0, 2):
        for degrees in range(0, 360, 15):
            yield middle + Vec2d(distance, 0).rotated_degrees(degrees)
