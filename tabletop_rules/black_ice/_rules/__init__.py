"""How a race is played. Start at `machine`, which hands each event to the rules that await it:

placing   BI3, BI16
turn      BI4, the flips of BI8 and the extra die of BI13
movement  BI5, BI6, BI13's chains, BI14, BI19, and the actions that rules ask for; `turn` calls it
ending    BI15 to BI18

A rule can stop in the middle of an event, to ask for a die, the chip or a choice: see `asking`.

`turn` and `movement` call the tokens (BI7 to BI13, in `_model.tokens`) and a variant's house rules
in the same way. Each house rule was wrapped in `referee.Checked` when its variant was made.
"""
