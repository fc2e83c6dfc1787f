"""The rules in words, for hosts to show. A test holds them to ``docs/black-ice.md``."""

from ..core import RuleText
from ..core._frozen_map import FrozenMap

GOAL = (
    "Be the first team to drive its three pieces home and stack them into a tree; "
    "or, once any piece has crashed, end the race with more pieces left."
)

_RULES = {
    "BI1": RuleText(
        "Teams",
        """
        Each of two teams has one to three players, and races three pieces: 'small', 'medium' and
        'large'. The teams alternate, and within a team the dice go round. The shyest player starts.

        Ruling: the teams are 'red' and 'yellow', the designer's example colours, and need not be
        the same size.

        Ruling: an engine cannot tell who is shyest, so it is the first player named on
        'first_team'. Each turn of a team goes to its next player, the roller. Its first player is
        the one asked to place.
        """,
    ),
    "BI2": RuleText(
        "Board",
        """
        The road has six lanes, each a start block, 42 racing blocks ('track_length') and a finish
        block. A team counts the lanes 1 to 6 from its own left, and owns the first three.

        Ruling: so that both teams can mean the same block, each has a fixed name from 'a0' to
        'f43'. Red counts 'a' to 'f' as 1 to 6, and yellow counts 'f' to 'a'. Red drives from row 0
        to row 43.

        Ruling: small, medium and large start in lanes 1, 2 and 3. A piece never turns round,
        whatever lane it is in.

        With 'traffic=oncoming', yellow drives from row 43 to row 0. The text speaks of oncoming
        traffic, puts each team's lanes on its own left, and mentions rear-ending only for
        team-mates.

        With 'traffic=parallel', yellow drives the same way as red. The text also calls the tracks
        parallel, and lets a piece arrive in the other team's finish. The lane numbers do not
        change.
        """,
    ),
    "BI3": RuleText(
        "Placing",
        """
        Before the race, each team puts down all its tokens, in any lanes, and cannot move them
        afterwards. Its stock is 5 'toll', 5 'troll', 5 'senior', 5 'ducks', 7 'ice', 4 'roadkill'
        and six fingers.

        Ruling: the fingers are 'finger 1' to 'finger 6', one of each.

        Ruling: a token needs a racing block to itself. It stays for the whole race and treats both
        teams alike, since the text neither removes tokens nor marks their owners.

        Ruling: the text gives no order, so either team may place at any time. The one that is asked
        has more tokens left, or is 'first_team' if they have as many. 'alternate_placement' makes
        that binding.

        'stock' replaces the whole list. It has to fit in three lanes, because of BI16.
        """,
    ),
    "BI4": RuleText(
        "A turn",
        """
        Roll three dice. From left to right, they drive the team's pieces from left to right.

        Ruling on the order, since one piece's move can change another's. First seniors let go
        (BI9). Then the chip is flipped for each piece on a troll, in dice order (BI8). Then the
        dice are rolled, and each piece completes its move, lane changes and all, before the next
        one starts.

        Ruling: if no roll could move any piece, the team can pass and save the trouble.

        A piece is racing while it is neither home (BI6) nor wrecked (BI14).

        With 'dice_order=position', "left to right" is where the pieces stand as the turn starts: by
        the team's lane numbers, and the leader first within a lane. Wrecks are left out, and the
        spare dice on the right are ignored. A piece that is home, or that a token keeps still,
        takes a die too.

        With 'dice_order=piece', the dice always belong to small, medium and large, in that order.

        For example, say that red's small piece has swerved to 'e4', with medium at 'b2' and large
        at 'b9'. By position, 'rolled 3,5,1' moves large 3, medium 5 and small 1.
        """,
    ),
    "BI5": RuleText(
        "Stopping",
        """
        Driving over a token does nothing. A piece has to stop on it.

        Ruling: a stop is a stop, backward too, and the token acts once for it. A crash is checked
        first, because a wreck is no longer there to be acted on.
        """,
    ),
    "BI6": RuleText(
        "End blocks",
        """
        A piece that arrives in the other team's finish goes to an open block of its own.

        Ruling: the text asks for no exact roll, so a piece stops at its finish row and is home for
        good. Going backward, it stops at its start row.

        Ruling: on both end rows, a piece in a foreign lane or on a taken block goes to the first
        open one of its lanes 1, 2 and 3. There always is one, so nothing crashes there.

        The text can also be read as letting the player pick the open block. That has no option,
        since it would need a player's choice in the middle of a move.
        """,
    ),
    "BI7": RuleText("Toll", "The piece misses its team's next turn."),
    "BI8": RuleText(
        "Troll",
        """
        Flip the chip, a kind of coin, before each of the piece's turns. It moves on 'yes', and
        waits on 'no'.

        With 'troll_holds=piece', its team-mates move either way, as the troll has stopped only one
        piece.

        With 'troll_holds=team', a 'no' ends the team's turn on the spot: no more flips, and no
        roll. The turn still counts. Pieces that were let go stay free, and tolls, ducks and ice
        wait for the next roll.
        """,
    ),
    "BI9": RuleText(
        "Senior citizen",
        """
        The piece waits until the other two lead it by 8 rows or more ('senior_gap').

        Ruling: the other two are its team-mates. This is judged when the team's turn starts, and a
        piece that is let go moves that turn.

        Ruling: a team-mate that is home or wrecked counts as far enough ahead.

        Ruling: if seniors still hold all of a team's racing pieces, the leader is let go; of two
        that are level, the one in the lower lane number. Without these two rulings, pieces would
        wait for ever.
        """,
    ),
    "BI10": RuleText("Ducks", "Next turn, the piece's die takes it backward."),
    "BI11": RuleText(
        "Black ice",
        """
        Next turn, the piece's die is multiplied: 1 by 6, 2 by 5, 3 by 4, 4 by 3, 5 by 2 and 6 by 6.
        """,
    ),
    "BI12": RuleText(
        "Pointing finger",
        """
        The piece goes straight across to the lane with the finger's number, as its own team counts.
        It can be sent across again later, by RoadKill or, unless 'finger_lock' is set, by another
        finger.

        Ruling: a finger for the lane that the piece is in does nothing.

        Ruling: the text allows such a piece no further change of lane but by RoadKill. By default,
        that just rules out changing lanes by choice. With 'finger_lock' it is taken literally: once
        a finger has moved a piece, fingers have no hold on it until RoadKill moves it.
        """,
    ),
    "BI13": RuleText(
        "RoadKill",
        """
        Roll one die, and go straight across to that lane, as the team counts. Roll again if it is
        the lane that the piece is in.

        Ruling: such a roll is legal and changes nothing, so a host can report every die as it
        falls.

        Ruling: here and in BI12, the piece stops in its new lane. It can crash there, and a token
        there acts. With 'chain_tokens' off it can crash, but the token does not act. Lanes in
        between are ignored.

        Ruling: a finger or RoadKill acts only once in a move, and a piece sent back to it stays.
        Two fingers could otherwise bounce it for ever.
        """,
    ),
    "BI14": RuleText(
        "Crash",
        """
        A piece that runs into another is wrecked and taken off, with suitable noises. The other
        drives on unhurt. That goes for team-mates too.

        Ruling: the moving piece is always the one lost, as it did the crashing.

        Between team-mates, the text can also be read as letting the team pick which one to lose.
        That has no option either, as it too would need a player's choice.

        With 'crash_on=landing', it has to stop on the other piece's block, just as with tokens.
        With 'passing', it also crashes at the first piece that it would drive through, in either
        direction.
        """,
    ),
    "BI15": RuleText(
        "Most pieces",
        """
        After any wreck, the team with more pieces left wins ('most-pieces').

        Ruling: nobody builds a tree, and the race runs only until the result is certain. After each
        piece's move, a team that has pieces wins if the other has none, or if it has more home than
        the other has left. Any remaining dice are dropped.

        Ruling: until then, a team with nothing racing is skipped.
        """,
    ),
    "BI16": RuleText(
        "Tie",
        """
        With equal numbers left, the teams race again, and each places only in its own lanes.

        Ruling: it is a tie when there is a wreck, nothing is racing, and the numbers are equal.

        Ruling: a tie does not end the game, which waits for 'play again'. That clears the board and
        returns to BI3, with the rollers and the turn count as at the first race. The limit on lanes
        stays for all later races.
        """,
    ),
    "BI17": RuleText(
        "The tree",
        """
        With no wreck, the winner is the first team to bring all three pieces home and stack them
        ('tree'). To put medium on large, flip the chip. This time 'no' is the good side, and earns
        a roll of one die. An even number stacks the piece.

        Ruling: an attempt is a whole turn, from the turn after the last piece gets home. The other
        team keeps racing, and can build too.

        With 'tree_chip=every_attempt', every attempt needs its own 'no'. With 'once', the team's
        first 'no' lasts for the rest of its tree.

        The text stops before it reaches the small piece. With 'small_piece=tested' it is stacked in
        the same way, from the next turn. With 'free' it goes on together with the medium.
        """,
    ),
    "BI18": RuleText(
        "Turn limit",
        """
        Ruling: six ducks in a row can close a lane for good, so a race is called after 'turn_limit'
        turns. Both teams' turns count, as do tree attempts; skipped turns do not. More pieces left
        wins ('turn-limit'), and equal numbers tie (BI16). Under extreme options every race can be a
        tie, so a program that plays by itself needs its own cap.
        """,
    ),
    "BI19": RuleText(
        "Distance tables",
        """
        Toll, ducks and ice all work alike: on the piece's next turn, a table turns its die into a
        distance. A distance of 0 is not a new stop, so the piece is then clear: no token has a hold
        on it.

        For dice 1 to 6, the toll's table is '0 0 0 0 0 0', the ducks' is '-1 -2 -3 -4 -5 -6', and
        the ice's is '6 10 12 12 10 36'.

        'distances' replaces a table, or adds a token. A new name is one word of up to 30 letters
        that the notation does not use. There can be 100 tables, these three included, with
        distances from -1000 to 1000. For a token that does anything else, write a house rule.
        """,
    ),
}
RULEBOOK = FrozenMap(_RULES)
