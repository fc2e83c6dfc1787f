"""False claims about Freeze Tag, in the shapes that `race_claims` describes."""

from race_claims import has, reports

from tabletop_rules import freeze_tag


def rebound(before, step):
    """No penny is frozen and then thawed in one flick."""
    return any(
        first.kind == "frozen" and any(map(has("thawed", penny=first.penny), step.effects[at:]))
        for at, first in enumerate(step.effects)
    )


def own_goal(before, step):
    """The nickel never wins on the pennies' flick."""
    won = any(map(has("won", reason="all-frozen"), step.effects))
    return won and before.rules.pennies >= 3 and step.event.coin != "nickel"


def double_rescue(before, step):
    """A flick never rescues two pennies."""
    return sum(map(has("thawed", rule="FT6"), step.effects)) >= 2


def two_coins_off(before, step):
    """With borders, a flick never sends two coins off."""
    return before.rules.limited_borders and sum(map(has("returned"), step.effects)) >= 2


STEPS = [
    reports("No penny freezes by going off.", "frozen", rule="FT9"),
    reports("No penny thaws by going off.", "thawed", rule="FT10"),
    reports("The nickel's going off thaws nobody.", "thawed", rule="FT11"),
    reports("Without borders, no coin comes back.", "returned", rule="FT13"),
    reports("The pennies never knock the nickel off.", "won", reason="nickel-off"),
    reports("The nickel never runs out of turns.", "won", reason="turn-limit"),
    rebound,
    own_goal,
    double_rescue,
    two_coins_off,
]


def last_of_five(state):
    """Five pennies never come down to one that is free."""
    return state.rules.pennies == 5 and len(state.frozen) == 4


def frozen_in_the_opening(state):
    """No penny is frozen while the opening goes on."""
    return bool(state.frozen) and freeze_tag.holds(state, "awaiting opening flick")


def beaten_with_frozen(state):
    """The pennies never win with one of them frozen."""
    return bool(state.frozen) and freeze_tag.holds(state, "winner pennies")


STATES = [last_of_five, frozen_in_the_opening, beaten_with_frozen]
