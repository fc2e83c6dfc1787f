"""Freeze Tag on a table: ``python examples/freeze_tag_table.py``. Needs the `table` extra.

Pull back from a coin and let go to flick it.
"""

import argparse

import pygame
from coin_physics import DEPTH, RADII, TICK, WIDTH, Table
from pymunk import Vec2d

from tabletop_rules import IllegalEventError, SetupError, freeze_tag

CORNER = Vec2d(50, 80)
WINDOW = WIDTH + 100, DEPTH + 170
FRAMES = 60
STRENGTH = 6  # Speed for each pixel of pull.


class App:
    def __init__(self, rules: freeze_tag.Rules) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption("Tabletop Freeze Tag")
        self.screen = pygame.display.set_mode(WINDOW)
        self.font = pygame.Font(None, 24)
        self.table = Table(freeze_tag.new_game(rules))
        self.held: freeze_tag.Coin | None = None
        self.pull = Vec2d(0, 0)

    def handle(self, event: pygame.Event) -> None:
        table = self.table
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and not table.flick:
            self.held, self.pull = self.coin_at(Vec2d(*event.pos) - CORNER), Vec2d(0, 0)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP) and self.held:
            self.pull = table.bodies[self.held].position + CORNER - Vec2d(*event.pos)
            if event.type == pygame.MOUSEBUTTONUP and event.button == 1:  # The wheel is 4 and 5.
                if self.pull.length > RADII[self.held]:  # Letting go on the coin cancels.
                    table.shoot(self.held, self.pull * STRENGTH)
                self.held = None
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_p:
            table.pass_turn()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_r:
            try:
                self.table, self.held = Table(freeze_tag.rematch(table.state)), None
            except IllegalEventError as error:
                table.news = [error.refusal.message]

    def coin_at(self, point: Vec2d) -> freeze_tag.Coin | None:
        bodies = self.table.bodies.items()
        return next((c for c, body in bodies if (body.position - point).length <= RADII[c]), None)

    def frame(self) -> None:
        for _ in range(round(1 / FRAMES / TICK)):
            self.table.tick()
        state, screen = self.table.state, self.screen
        prompt = freeze_tag.prompt(state)
        screen.fill("#20242a")
        pygame.draw.rect(screen, "#2f6b4a", (*CORNER, WIDTH, DEPTH))
        ready = prompt.coins if prompt and not self.table.flick else ()
        tails = self.table.tails_up()
        for coin, body in self.table.bodies.items():
            self.draw_coin(coin, body.position + CORNER, tails=coin in tails, ready=coin in ready)
        if self.held:
            start = self.table.bodies[self.held].position + CORNER
            pygame.draw.line(screen, "white", start, start + self.pull, 2)
        roles = "    ".join(f"{side}: {names[0]}" for side, names in state.players.items())
        self.write(f"{roles}        Pull back to flick. P passes. R is a rematch.", 16)
        limit = state.rules.turn_limit
        turns = f"    Nickel turns: {state.nickel_turns} of {limit}." if limit else ""
        self.write(f"{prompt or freeze_tag.outcome(state)}{turns}", 46)
        self.write(" ".join(self.table.news), DEPTH + 95)
        pygame.display.flip()

    def draw_coin(self, coin: freeze_tag.Coin, at: Vec2d, *, tails: bool, ready: bool) -> None:
        if coin == freeze_tag.NICKEL:
            colour, mark = "#cfd3d6", "N"
        elif tails:
            colour, mark = "#a9dcf7", f"T{coin}"
        else:
            colour, mark = "#e3a06d", f"H{coin}"
        pygame.draw.aacircle(self.screen, colour, at, RADII[coin])
        if ready:
            pygame.draw.aacircle(self.screen, "white", at, RADII[coin] + 5, 2)
        text = self.font.render(mark, True, "black")
        self.screen.blit(text, text.get_rect(center=at))

    def write(self, text: str, top: int) -> None:
        self.screen.blit(self.font.render(text, True, "white", wraplength=WIDTH), (CORNER.x, top))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-borders", action="store_true", help="play without Limited Borders")
    parser.add_argument("--pennies", type=int, default=3, metavar="N", help="1 to 5 (default: 3)")
    parser.add_argument("--turn-limit", type=int, metavar="N", help="the turns that the nickel has")
    flags = parser.parse_args()
    try:
        rules = freeze_tag.Rules(
            limited_borders=not flags.no_borders, pennies=flags.pennies, turn_limit=flags.turn_limit
        )
    except SetupError as error:
        parser.error(str(error))
    app = App(rules)
    clock = pygame.Clock()
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            app.handle(event)
        app.frame()
        clock.tick(FRAMES)


if __name__ == "__main__":
    main()
