"""The rules in words, for hosts to show. A test holds them to ``docs/freeze-tag.md``."""

from ..core import RuleText
from ..core._frozen_map import FrozenMap

GOAL = (
    "The nickel wins by freezing every penny with hits; the pennies can win only if an option is "
    "set, by knocking it off (limited_borders) or by outlasting it (turn_limit)."
)

_RULES = {
    "FT1": RuleText(
        "Set-up",
        """
        One player takes the 'pennies' and the other the 'nickel'. Put the nickel in the middle,
        ringed by the pennies. A penny showing heads is free, and one showing tails is frozen. All
        start free, and the pennies go first.

        Ruling: the engine holds no positions. Tables, screens and physics differ, so the host
        reports what hit what.
        """,
    ),
    "FT2": RuleText(
        "Opening",
        """
        The pennies' first turn is three flicks, one for each penny.

        Ruling: they come in any order, none may be passed, and every other rule applies to them.

        Ruling: the opening lasts while some free penny has not been flicked. So a penny frozen
        early loses its flick, unless it is thawed in time. Insisting on all three would leave no
        legal move.
        """,
    ),
    "FT3": RuleText(
        "Turns",
        """
        After that the sides alternate, starting with the nickel. A turn is one flick: of the
        nickel, or of any free penny.

        Ruling: a side can pass, because the text permits a flick and does not demand one.
        """,
    ),
    "FT4": RuleText(
        "A flick",
        """
        A player flicks one coin, and play waits until all the coins are still. The rest of this
        rule is our ruling.

        One event carries the flicked coin and everything that followed, in order, until all was
        still. Order matters to FT6, and the end cannot be judged while coins are moving.

        A hit is a push. Coins that merely touch have not hit, and it does not matter which pushed
        which.

        The host judges the physics. It can omit hits that change nothing, and report one between
        any two coins. The engine refuses only a coin hitting itself, or taking part after it has
        gone off.

        A coin that comes back goes on the nearest clear spot, so putting it back never causes a
        hit.
        """,
    ),
    "FT5": RuleText(
        "Freezing",
        """
        Any hit between the nickel and a penny freezes the penny, whoever's turn it is and whichever
        coin was flicked.
        """,
    ),
    "FT6": RuleText(
        "Thawing",
        """
        During the pennies' turn, the flicked penny frees any frozen penny that it hits.

        Ruling: nothing thaws by a hit on the nickel's turn, since the text gives thawing to the
        pennies'.

        Ruling: hits count one by one, so a single flick can thaw a penny and freeze it again.

        With 'rescuer=flicked', the flicked penny can thaw even after the nickel has frozen it in
        this flick. That is the text, to the letter.

        With 'rescuer=flicked_while_free', it can thaw only while it is free, as a frozen player
        tags nobody.

        With 'rescuer=any_free', any penny that is free at that moment can. That is the game's
        stated object.
        """,
    ),
    "FT7": RuleText(
        "End",
        """
        Three frozen pennies end the game.

        Ruling: the nickel then wins ('all-frozen'), as that was its aim.

        Ruling: this is judged after each flick, when the coins are still and any border rule has
        been applied. Until then a rebound can still save the pennies.
        """,
    ),
    "FT8": RuleText(
        "Play again",
        """
        The players swap sides for the next game: 'rematch(state)'. Without Limited Borders or a
        'turn_limit' (FT14), only the nickel can win, so the players win by turns.
        """,
    ),
    "FT9": RuleText(
        "A penny over the border, on the pennies' turn",
        """
        With Limited Borders, a penny that the pennies send over the agreed border comes back where
        it left, frozen.

        Ruling: the flicked penny is no exception, as the text makes none.
        """,
    ),
    "FT10": RuleText(
        "A penny over the border, on the nickel's turn",
        """
        With Limited Borders, a penny that the nickel sends over the border comes back where it
        left, free.
        """,
    ),
    "FT11": RuleText(
        "The nickel over the border, on its own turn",
        """
        With Limited Borders, a nickel that sends itself over the border comes back to the centre,
        and all pennies thaw.
        """,
    ),
    "FT12": RuleText(
        "The nickel over the border, on the pennies' turn",
        """
        With Limited Borders, the pennies win ('nickel-off') if they send the nickel over the
        border.

        Ruling: they win even if the flick froze the last of them. Any penny that hits the nickel
        freezes, so otherwise the last penny could never win this way.
        """,
    ),
    "FT13": RuleText(
        "No border",
        """
        Ruling: without Limited Borders, a coin that falls off is put back and that is all. Coins do
        fall off tables, and a host should be able to say so.
        """,
    ),
    "FT14": RuleText(
        "Pennies and turns",
        """
        These two options are ours, not the designer's.

        'pennies' sets how many there are, numbered from 1. Where a rule says three, it means all of
        them.

        'turn_limit' gives the pennies something to play for. They win ('turn-limit') as soon as the
        nickel has had that many turns without winning. A pass is a turn. Only under a limit does a
        state count them, as 'nickel_turns'.
        """,
    ),
}
RULEBOOK = FrozenMap(_RULES)
