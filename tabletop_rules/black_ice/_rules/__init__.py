"""How a race is played. Start at `machine`, which hands each event to one of these:

placing   BI3, BI16
turn      BI1, BI4
movement  BI5, BI6, BI14, and what the tokens ask for (BI7 to BI13, in `_model.tokens`)
ending    BI15 to BI18

They call tokens and house rules through `referee`.
"""
